// The log of a party. It keeps what happened and not the words, so that it can be read in either language.

/** @import { Schemas } from "../frame/types.js" */
/** @typedef {Schemas["KnownEvent"]} Event */
/** @typedef {Schemas["PartyGame"]} Game */
/** @typedef {"coins" | "cell"} Stake What a duel is for. */

/**
 * An event, or something that a player needs to be told and that has no event of its own.
 * @typedef {Event | { type: "missed_star" | "timed_out" | "left", player: number }
 *   | { type: "duel_started", participants: number[], stake: Stake }} Fact
 */
/** @typedef {Fact | { type?: undefined, text: string }} Line An earlier release saved only the words. */
/** @typedef {{ event?: Event, fact: Fact | null }} Step Something that happened. It has no fact if it needs no words. */

const KEPT_LINES = 300;

/** @param {Event[]} events @param {Game} game As they left it. @returns {Step[]} */
export function stepsOf(events, game) {
  return events.map((event, index) => ({ event, fact: factAt(events, index, game) }));
}

/** @param {Event[]} events @param {number} index @param {Game} game @returns {Fact | null} */
function factAt(events, index, game) {
  const [cause, event] = [events[index - 1], events[index]];
  switch (event.type) {
    case "moved": {
      // The star stood wherever it was next bought.
      const later = events.slice(index + 1);
      const star = later.find((other) => other.type === "star_bought")?.cell ?? game.star;
      const isMissed = event.path.includes(star) && later[0]?.type !== "star_bought";
      return isMissed ? { type: "missed_star", player: event.player } : null;
    }
    case "minigame_started": {
      if (event.game !== "rock_paper_scissors") return event;
      // A tie is played again for the same stake.
      if (cause?.type === "minigame_scored") return null;
      const stake = cause?.type === "card_drawn" && cause.card === "duel" ? "coins" : "cell";
      return { type: "duel_started", participants: event.participants, stake };
    }
    case "answered":
    case "phrase_revealed":
      return null;
    default:
      return event;
  }
}

/** @param {Line[]} log @param {Step[]} steps @returns {Line[]} */
export function extended(log, steps) {
  return [...log, ...steps.flatMap(({ fact }) => fact ?? [])].slice(-KEPT_LINES);
}

/** What has changed a seat's coins, stars or place since it last rolled. @param {Line[]} log @param {number} seat */
export function newsFor(log, seat) {
  const rolled = log.findLastIndex((line) => line.type === "rolled" && line.player === seat);
  // A roll that a bot made for the seat is news too.
  const since = log.slice(log[rolled - 1]?.type === "timed_out" ? rolled - 1 : rolled + 1);
  return since.filter((line) => seatsAffected(line).includes(seat));
}

/** @param {Line} line @returns {number[]} */
function seatsAffected(line) {
  if (line.type === "minigame_scored") return line.participants.filter((_, index) => line.coins[index] !== 0);
  if (line.type === "swapped") return [line.player, line.rival];
  if ("giver" in line) return [line.giver, line.receiver];
  return "player" in line ? [line.player] : [];
}

/** What the latest duel is for. @param {Line[]} log */
export function stakeOf(log) {
  return log.findLast((line) => line.type === "duel_started")?.stake;
}
