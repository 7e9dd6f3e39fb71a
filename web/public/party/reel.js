// Plays a reply's events back one at a time. The game is already saved, so this is only for the eye.

import { after } from "../frame/tasks.js";
import { narrate } from "./narration.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Event, Fact, Game } from "./log.js" */
/** @typedef {{ players: Schemas["Player"][], star: number, fact: Fact | null, ms: number }} Frame */

const STEP_MS = 130;
const LINE_MS = 700;
const READING_MS_A_LETTER = 22;

/** @param {Game | null | undefined} before @param {Event[]} events @param {(Fact | null)[]} facts @returns {Frame[]} */
export function framesOf(before, events, facts) {
  if (!before) return [];
  /** @type {Frame[]} */
  const frames = [];
  /** @type {Omit<Frame, "ms">} */
  const scene = { players: structuredClone(before.players), star: before.star, fact: null };
  for (const [index, event] of events.entries()) {
    if (event.type === "moved") {
      for (const cell of event.path) {
        scene.players[event.player].cell = cell;
        frames.push({ ...structuredClone(scene), ms: STEP_MS });
      }
    }
    apply(scene, event);
    const fact = facts[index];
    if (!fact) continue;
    scene.fact = fact;
    frames.push({ ...structuredClone(scene), ms: LINE_MS + READING_MS_A_LETTER * narrate(fact, before).length });
  }
  return frames;
}

/** @param {Pick<Frame, "players" | "star">} scene @param {Event} event */
function apply(scene, event) {
  const { players } = scene;
  switch (event.type) {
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

/** It waits while a score is up. @template {{ reel: Frame[], go: { stage: string } }} State @param {State} state */
export function reelTask({ reel, go }) {
  return (
    reel.length > 0 &&
    go.stage !== "stopped" &&
    after("reel", reel[0].ms, (/** @type {State} */ state) => ({ ...state, reel: state.reel.slice(1) }))
  );
}
