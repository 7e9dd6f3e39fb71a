// The state of a hosted match as one seat, or a watcher, sees it.

import { motionBetween, NOTHING_PICKED, putDown } from "../checkers/picking.js";
import { variantOf } from "../checkers/variants.js";
import { extended, factsOf } from "../party/log.js";
import { NEW_GO, nextGo } from "../party/minigame.js";
import { NOTHING_TO_TELL, tell } from "../party/reel.js";

/** @import { Schemas } from "../frame/types.js" */

/**
 * @typedef {object} Own
 * @property {string | null} notice
 * @property {import("./tickets.js").Ticket | null} ticket Null for a watcher.
 * @property {Schemas["VariantDescription"][] | null} variants
 * @property {Schemas["Match"] | null} match
 * @property {boolean} isLost Whether the server has no such match.
 * @property {number} heardAt When `match` came, by this device's clock.
 * @property {number} now
 * @property {Schemas["MatchActionRequest"] | null} action It is sent until the server has it.
 * @property {number} answeredTurn The last turn whose decision the server has taken from us.
 * @property {import("../checkers/picking.js").Motion | null} motion
 * @property {number} goTurn The turn that `go` is for.
 * @property {boolean} isFlipped
 * @property {boolean} isResigning
 */
/** @typedef {Own & import("../checkers/picking.js").Picking & import("../party/table.js").Seated} State */

/** Someone who comes back to more events than this is shown where things stand, and not how they got there. */
const MAX_REPLAYED_EVENTS = 25;
const MAX_WAITING_FRAMES = 150;
const DECISIONS = ["move", "roll", "answer"];

/** @param {State["ticket"]} ticket @returns {State} */
export function fresh(ticket) {
  return {
    notice: null,
    ticket,
    variants: null,
    match: null,
    isLost: false,
    heardAt: 0,
    now: 0,
    action: null,
    answeredTurn: -1,
    ...NOTHING_PICKED,
    motion: null,
    isFlipped: false,
    isResigning: false,
    log: [],
    ...NOTHING_TO_TELL,
    go: NEW_GO,
    goTurn: -1,
    seenPhrase: null,
  };
}

/** Null for a watcher, and for a host with no seat. @param {State} state */
export function ownSeat({ ticket }) {
  return ticket?.seat ?? null;
}

/** Our seat, if its decision is due. @param {State} state */
export function seatOf(state) {
  const [{ match, action, answeredTurn }, seat] = [state, ownSeat(state)];
  return seat !== null && !action && match?.waiting_for.includes(seat) && match.turn > answeredTurn ? seat : null;
}

/** @param {State} state @param {Omit<Schemas["MatchActionRequest"], "turn">} action @returns {State} */
export function send(state, action) {
  return state.action ? state : { ...state, isResigning: false, action: { ...action, turn: state.match?.turn } };
}

/** The match itself comes by following it, so that no entry of its log is missed. @param {State} state @returns {State} */
export function accepted(state) {
  const { action, answeredTurn } = state;
  return {
    ...state,
    action: null,
    answeredTurn: action && DECISIONS.includes(action.action) ? (action.turn ?? 0) : answeredTurn,
  };
}

/** Null unless we are to move in checkers. @param {State} state @returns {import("../checkers/picking.js").Turn<State> | null} */
export function ourTurn(state) {
  if (!state.match?.checkers || !state.variants || seatOf(state) === null) return null;
  const { variant, fen, moves, position } = state.match.checkers;
  /** @type {(state: State, move: Schemas["CheckersMove"]) => State} */
  const play = (state, { move }) => send(state, { action: "move", move });
  return { variant: variantOf(state, variant), position, game: { variant, fen, moves }, play };
}

/** @param {State} state @param {Schemas["MatchReply"]} reply @param {number} now @returns {State} */
export function heard(state, { match, entries, reload }, now) {
  // After a failover, the match that was shown may never have happened.
  const before = reload ? null : state.match;
  const next = { ...state, match, heardAt: now, now };
  const isSameTurn = match.turn === before?.turn && match.status === before.status;
  if (match.checkers) {
    if (isSameTurn) return next;
    const isOneMoveOn = match.checkers.moves.length - 1 === before?.checkers?.moves.length;
    const motion = isOneMoveOn
      ? motionBetween(before?.checkers?.position, match.checkers.position, state.picked)
      : null;
    return { ...putDown(next), motion };
  }
  if (!match.party) return next;
  const events = entries.flatMap((entry) => entry.events);
  const facts = factsOf(events, match.party);
  const logged = { ...next, log: extended(state.log, facts) };
  const isHere = (/** @type {number} */ seat) => !state.ticket || state.ticket.seat === seat;
  const isFarBehind = events.length > MAX_REPLAYED_EVENTS || state.reel.length > MAX_WAITING_FRAMES;
  const told =
    before?.party && !isFarBehind
      ? tell(logged, before.party, { events, facts }, isHere)
      : { ...logged, ...NOTHING_TO_TELL };
  return match.turn === state.goTurn ? told : nextGo({ ...told, goTurn: match.turn });
}

/** A time from the server, run on to the present. @param {State} state @param {number} ms */
export function timeLeft({ now, heardAt }, ms) {
  return Math.max(0, ms - (now - heardAt));
}
