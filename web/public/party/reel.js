// Plays a reply's events back one at a time. The game is already saved, so this is only for the eye.

import { after } from "../frame/tasks.js";
import { isSame } from "../frame/values.js";
import { narrate } from "./narration.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Event, Fact, Game, Step } from "./log.js" */
/** @typedef {{ players: Schemas["Player"][], star: number, round: number, fact: Fact | null }} Scene */
/** @typedef {Scene & { ms: number, hasCard?: boolean }} Frame */

/**
 * The part of a game's state that this module keeps.
 * @typedef {object} Telling
 * @property {Frame[]} reel
 * @property {{ scored: Schemas["MinigameScoredEvent"], round: number }[]} results Each has a card, which is shown
 *   when the reel gets there, and stays until it is dismissed.
 */

const STEP_MS = 130;
const LINE_MS = 700;
const READING_MS_A_LETTER = 22;

/** @type {Telling} */
export const NOTHING_TO_TELL = { reel: [], results: [] };

/**
 * Adds what has just happened.
 * @template {Telling} State
 * @param {State} state
 * @param {Game} before
 * @param {Step[]} steps
 * @param {(seat: number) => boolean} isHere Whether this device wants the card of a minigame that the seat played.
 * @returns {State}
 */
export function tell(state, before, steps, isHere) {
  const [reel, results] = [[...state.reel], [...state.results]];
  /** @type {Scene} */
  const scene = { players: structuredClone(before.players), star: before.star, round: before.round, fact: null };
  for (const { event, fact } of steps) {
    if (event?.type === "moved") {
      for (const cell of event.path) {
        scene.players[event.player].cell = cell;
        reel.push({ ...structuredClone(scene), ms: STEP_MS });
      }
    }
    if (event) apply(scene, event);
    if (!fact) continue;
    scene.fact = fact;
    const hasCard = fact.type === "minigame_scored" && fact.participants.some(isHere);
    // Another window may have saved this result first.
    const result = hasCard && { scored: fact, round: scene.round };
    if (result && !results.some((other) => isSame(other, result))) results.push(result);
    reel.push({ ...structuredClone(scene), hasCard, ms: LINE_MS + READING_MS_A_LETTER * narrate(fact, before).length });
  }
  return { ...state, reel, results };
}

/** @param {Scene} scene @param {Event} event */
function apply(scene, event) {
  const { players } = scene;
  switch (event.type) {
    case "round_started":
      scene.round = event.round;
      break;
    case "star_bought":
      players[event.player].stars += 1;
      players[event.player].coins -= event.price;
      scene.star = event.star;
      break;
    case "coins_won":
      players[event.player].coins += event.coins;
      break;
    case "coins_lost":
      players[event.player].coins -= event.coins;
      break;
    case "coins_passed":
      players[event.giver].coins -= event.coins;
      players[event.receiver].coins += event.coins;
      break;
    case "stars_won":
      players[event.player].stars += event.stars;
      break;
    case "stars_passed":
      players[event.giver].stars -= event.stars;
      players[event.receiver].stars += event.stars;
      break;
    case "teleported":
    case "pushed_back":
      players[event.player].cell = event.to;
      break;
    case "swapped":
      [players[event.player].cell, players[event.rival].cell] = [event.player_to, event.rival_to];
      break;
    case "minigame_scored":
      for (const [index, seat] of event.participants.entries()) players[seat].coins += event.coins[index];
      break;
  }
}

/** @param {Telling} state */
export function isTelling({ reel, results }) {
  return reel.length > 0 || results.length > 0;
}

/** The result whose card is up. After a reload there is no reel, and each is up in turn. @param {Telling} state */
export function resultOf({ reel, results }) {
  const toCome = reel.slice(1).filter(({ hasCard }) => hasCard).length;
  return results.length > toCome ? results[0] : null;
}

/** @template {Telling} State @param {State} state @returns {State} */
export function dismissResult(state) {
  return { ...state, results: state.results.slice(1), reel: state.reel.slice(state.reel[0]?.hasCard ? 1 : 0) };
}

/** It goes only as far as the next card. @template {Telling} State @param {State} state @returns {State} */
export function skipReel(state) {
  const next = state.reel.findIndex(({ hasCard }) => hasCard);
  return { ...state, reel: next < 0 ? [] : state.reel.slice(next) };
}

/** It waits while a score or a card is up. @template {Telling & { go: { stage: string } }} State @param {State} state */
export function reelTask(state) {
  if (state.reel.length === 0 || state.go.stage === "stopped" || resultOf(state)) return null;
  return after("reel", state.reel[0].ms, (/** @type {State} */ state) => ({ ...state, reel: state.reel.slice(1) }));
}
