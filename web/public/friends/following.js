// What changes when the server sends the latest of a match.

import { motionBetween, putDown } from "../checkers/picking.js";
import { isSame } from "../frame/values.js";
import { extended, stepsOf } from "../party/log.js";
import { nextGo } from "../party/minigame.js";
import { NOTHING_TO_TELL, tell } from "../party/reel.js";
import { ownSeat } from "./state.js";
import { isDeparture, isVoided } from "./tickets.js";
import { withShortBotNames } from "./words.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Step } from "../party/log.js" */
/** @import { Entry, State } from "./state.js" */

/** Someone who comes back to more events than this is shown where things stand, and not how they got there. */
const MAX_REPLAYED_EVENTS = 25;
const MAX_WAITING_FRAMES = 150;
const ANSWERS = ["decline_draw", "decline_takeback", "accept_takeback"];

/** @param {State} state @param {Schemas["MatchReply"]} reply @param {number} now @returns {State} */
export function heard(state, reply, now) {
  const [{ entries, reload }, match] = [reply, withShortBotNames(reply.match)];
  // After a failover, the match that was shown may never have happened.
  const before = reload ? null : state.match;
  const hasGone = state.ticket !== null && isVoided(state.ticket, entries);
  const next = {
    ...state,
    match,
    // Nothing that was being asked can be done once the match is over.
    ...(match.result && { question: undefined }),
    heardAt: now,
    now,
    isUnseated: state.isUnseated || hasGone,
    lastEntry: entries.at(-1) ?? state.lastEntry,
  };
  if (match.checkers) return heardCheckers(next, before, match.checkers, entries);
  if (match.party) return heardParty(next, before, match, match.party, entries);
  return withRaceLevels(next);
}

/** @param {State} state @param {Schemas["Match"] | null} before @param {Schemas["MatchCheckers"]} checkers @param {Entry[]} entries @returns {State} */
function heardCheckers(state, before, { moves, position }, entries) {
  const moved = entries.filter(({ action }) => action === "move").map(({ seat }) => seat);
  const movers = [...new Set([...state.movers, ...moved])];
  const next = { ...state, movers, answer: lastAnswer(state.answer, before?.checkers?.draw_offer ?? null, entries) };
  if (state.match?.turn === before?.turn && state.match?.status === before?.status) return next;
  const isOneMoveOn = moves.length - 1 === before?.checkers?.moves.length;
  return {
    ...putDown(next),
    motion: isOneMoveOn ? motionBetween(before?.checkers?.position, position, state.picked) : null,
  };
}

/**
 * The answer to an offer, if nothing has happened since.
 * @param {State["answer"]} known @param {number | null} standingOffer The seat whose offer of a draw stood. @param {Entry[]} entries
 */
function lastAnswer(known, standingOffer, entries) {
  let [answer, offerer] = [known, standingOffer];
  for (const { action, seat } of entries) {
    // A move by the other side declines a draw.
    const meaning = action === "move" && offerer !== null && offerer !== seat ? "decline_draw" : action;
    if (meaning === "offer_draw") offerer = seat;
    if (meaning === "decline_draw") offerer = null;
    answer = ANSWERS.includes(meaning) ? { action: meaning, seat } : null;
  }
  return answer;
}

/** @param {State} state @param {Schemas["Match"] | null} before @param {Schemas["Match"]} match @param {Schemas["PartyGame"]} game @param {Entry[]} entries @returns {State} */
function heardParty(state, before, match, game, entries) {
  const steps = stepsOfEntries(entries, match, game, Boolean(before?.party));
  const logged = { ...state, log: extended(state.log, steps) };
  const isHere = (/** @type {number} */ seat) => [null, seat].includes(ownSeat(state));
  // A watcher keeps up with the players, who may skip what is being told.
  const isOvertaken = ownSeat(state) === null && entries.some(({ by, action }) => by === "seat" && action === "roll");
  const isFarBehind = isOvertaken || state.reel.length > MAX_WAITING_FRAMES;
  const caughtUp = isFarBehind ? { ...logged, ...NOTHING_TO_TELL } : logged;
  const told =
    before?.party && steps.length <= MAX_REPLAYED_EVENTS
      ? tell(caughtUp, before.party, steps, isHere)
      : { ...caughtUp, reel: [] };
  return match.turn === state.goTurn ? told : nextGo({ ...told, goTurn: match.turn });
}

/** The events, with a word wherever a bot stood in for a person. @param {Entry[]} entries @param {Schemas["Match"]} match @param {Schemas["PartyGame"]} game @param {boolean} wasUnderWay @returns {Step[]} */
function stepsOfEntries(entries, { seats }, game, wasUnderWay) {
  const steps = stepsOf(
    entries.flatMap(({ events }) => events),
    game,
  );
  // A seat that was left before the start only opened again.
  let isUnderWay = wasUnderWay;
  return entries.flatMap(({ seat: player, by_bot, action, events }) => {
    const own = steps.splice(0, events.length);
    isUnderWay ||= events.length > 0;
    if (isDeparture({ action }) && isUnderWay) return [{ fact: { type: "left", player } }, ...own];
    return by_bot && seats[player].bot === null ? [{ fact: { type: "timed_out", player } }, ...own] : own;
  });
}

/** The levels of a race, with each lesson known as one. @param {State} state @returns {State} */
export function withRaceLevels(state) {
  const levels = state.match?.robozzle?.levels ?? [];
  const lessonFor = (/** @type {Schemas["TileLevel"]} */ level) =>
    state.campaign?.find((lesson) =>
      Object.entries(level).every(([key, value]) => isSame(Reflect.get(lesson, key), value)),
    );
  return { ...state, own: levels.map((level) => lessonFor(level) ?? level) };
}
