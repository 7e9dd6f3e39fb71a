// The state of a party on this device, and every way that it changes.

import { tidied } from "../frame/shelf.js";
import { t } from "../text/index.js";
import { extended, stepsOf } from "./log.js";
import { NEW_GO, nextGo } from "./minigame.js";
import { NOTHING_TO_TELL, tell } from "./reel.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Game, Line } from "./log.js" */
/** @import { Decision } from "./table.js" */

/**
 * A game that another replaced. An earlier release saved a `title` in place of the `summary`.
 * @typedef {{ state: string, bots: number[], log: Line[], decision?: Decision | null }
 *   & Partial<import("./minigame.js").Playing & import("./reel.js").Telling>
 *   & { summary?: { names: string, round: number, rounds: number }, title?: string, isOver?: boolean }} Shelved
 */

/**
 * @typedef {object} Own
 * @property {string | null} notice
 * @property {string} state The server's, which is the whole game. Empty before the first.
 * @property {number[]} bots
 * @property {{ state: string, game: Game } | null} shown
 * @property {Decision | null} decision
 * @property {Shelved[]} earlier Games that another replaced, latest first.
 * @property {import("./setup.js").Setup} setup
 * @property {{ request: Schemas["PartyNewRequest"], bots: number[] } | null} starting
 * @property {"setup" | "confirm" | null} dialog
 */
/** @typedef {Own & import("./table.js").Seated} State */

/** @returns {State} */
export function fresh() {
  const seats = [t("party.player"), "Ada", "Blas", "Cleo"].map((name, seat) => ({
    name,
    role: ["person", "bot", "bot", "nobody"][seat],
  }));
  return {
    notice: null,
    state: "",
    bots: [],
    log: [],
    shown: null,
    decision: null,
    ...NOTHING_TO_TELL,
    go: NEW_GO,
    seenPhrase: null,
    earlier: [],
    setup: { seats, rounds: "5", seed: "", problem: null },
    starting: null,
    dialog: null,
  };
}

/** @param {State} state */
export function gameOf({ state, shown }) {
  return shown?.state === state ? shown.game : null;
}

/** The person who is to decide now. @param {State} state */
export function seatOf(state) {
  const pending = gameOf(state)?.pending;
  return !pending || pending.type === "over" || state.decision || state.bots.includes(pending.player)
    ? null
    : pending.player;
}

/** @param {State} state @param {Decision} decision @returns {State} */
export function decide(state, decision) {
  return seatOf(state) === null ? state : { ...state, decision };
}

/** @param {State} state @param {{ state: string, game: Game }} reply @returns {State} */
export function viewed(state, { game }) {
  // A log may also have been saved as plain strings.
  const log = state.log.map((line) => (typeof line === "string" ? { text: line } : line));
  return { ...state, log, shown: { state: state.state, game } };
}

/** @param {State} before @param {Pick<Schemas["PartyEventsReply"], "state" | "game" | "events">} reply @returns {State} */
export function advanced(before, { state, game, events }) {
  const steps = stepsOf(events, game);
  const told = tell(before, gameOf(before) ?? game, steps, (seat) => !before.bots.includes(seat));
  return nextGo({ ...told, state, shown: { state, game }, log: extended(before.log, steps), decision: null });
}

/** @param {State} before @param {Schemas["PartyRollReply"]} reply @returns {State} */
export function rolled(before, { state, game, dice }) {
  if (!state || game?.pending.type !== "move") return before;
  // The status shows the dice, so there is nothing to wait for.
  return {
    ...advanced(before, { state, game, events: [{ type: "rolled", player: game.pending.player, dice }] }),
    reel: [],
  };
}

/** The game with all that its players have done, even what the server has yet to hear. @param {State} current @returns {Shelved} */
function shelved(current) {
  const { state, bots, log, results, decision, go, seenPhrase } = current;
  const game = current.shown?.game;
  const summary = game && {
    names: game.players.map(({ name }) => name).join(", "),
    round: game.round,
    rounds: game.rounds,
  };
  return { state, bots, log, results, decision, go, seenPhrase, summary, isOver: game?.pending.type === "over" };
}

/** @param {State} before @param {Shelved} next @returns {State} */
export function switchTo(before, next) {
  const { summary, title, isOver, ...game } = next;
  const others = before.earlier.filter((other) => other !== next);
  const earlier = tidied(before.state ? [shelved(before), ...others] : others, ({ isOver }) => isOver === true);
  return { ...fresh(), ...game, setup: before.setup, earlier };
}

/** @param {State} before @param {Schemas["PartyNewReply"]} reply @returns {State} */
export function started(before, reply) {
  return viewed(switchTo(before, { state: reply.state, bots: before.starting?.bots ?? [], log: [] }), reply);
}
