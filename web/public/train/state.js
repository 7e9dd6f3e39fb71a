// The train's state, and every way that it changes.

import { tidied } from "../frame/shelf.js";
import { t } from "../text/index.js";
import { boardOf } from "./mazes.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Layout } from "./mazes.js" */

/**
 * @typedef {object} Game
 * @property {string[]} board
 * @property {number[][]} train
 * @property {number | null} seed
 * @property {Schemas["TrainStatus"] | "trapped"} status
 * @property {number} steps
 * @property {boolean} [wrap] Whether the train may leave by one edge and enter at the opposite one.
 * @property {Exclude<Layout, number>} [maze]
 */

/**
 * @typedef {object} State
 * @property {string | null} notice
 * @property {Game | null} game
 * @property {Game[]} earlier Games that a new one replaced, latest first.
 * @property {(Schemas["TrainNewRequest"] & Pick<Game, "wrap" | "maze">) | null} starting
 * @property {string} keys The player's steps that are still to be played.
 * @property {{ route: string, isSafe: boolean | null } | null} pilot
 * @property {number} stepMs
 */

const FIRST_SIDE = 10;
/** A key that is held down while the server is away would otherwise drive on for ever. */
const MAX_KEYS = 12;

/** @param {number} seed @returns {State} */
export function fresh(seed) {
  const starting = { ...boardOf(FIRST_SIDE), seed };
  return { notice: null, game: null, earlier: [], starting, keys: "", pilot: null, stepMs: 60 };
}

/** @param {Game} game @returns {Layout} */
export function layoutOf({ board, maze }) {
  return maze ?? board.length;
}

/** The choices of the game that is being made, or else of `game`. @param {State} state @param {Game} game @returns {[Layout, boolean]} */
export function choicesOf({ starting }, game) {
  if (starting) return [starting.maze ?? starting.rows ?? FIRST_SIDE, starting.wrap ?? false];
  return [layoutOf(game), game.wrap ?? false];
}

/** @param {State} state @param {Layout} layout @param {boolean} wrap @param {number} seed @returns {State} */
export function askForGame(state, layout, wrap, seed) {
  const maze = typeof layout === "number" ? undefined : layout;
  return { ...state, starting: { ...boardOf(layout), wrap, seed, maze }, keys: "", pilot: null };
}

/** @param {State} state @param {Game} game @returns {State} */
function switchTo(state, game) {
  const others = state.earlier.filter((other) => other !== game);
  const earlier = tidied(state.game?.steps ? [state.game, ...others] : others, ({ status }) => status !== "playing");
  return { ...state, game, earlier, starting: null, pilot: null };
}

/** Keys that are still to be played were meant for the other game. @param {State} state @param {Game} game */
export function reopen(state, game) {
  return switchTo({ ...state, keys: "" }, game);
}

/** @param {State} state @param {Schemas["TrainNewReply"]} reply */
export function started(state, { board, train, seed, status }) {
  const { wrap, maze } = state.starting ?? {};
  return switchTo(state, { board, train, seed, status, steps: 0, wrap, maze });
}

/** @param {State} state @param {string} heading @returns {State} */
export function steer(state, heading) {
  if (!state.starting && state.game?.status !== "playing") return state;
  return { ...state, pilot: null, keys: (state.keys + heading).slice(0, MAX_KEYS) };
}

/** @param {State} state @param {Schemas["TrainReply"]} reply @returns {State} */
export function drove(state, { board, train, seed, status, moved }) {
  if (!state.game || !board || !train) return state;
  const game = { ...state.game, board, train, seed, status, steps: state.game.steps + moved };
  if (status !== "playing") return { ...state, game, keys: "", pilot: null };
  const pilot = state.pilot && { ...state.pilot, route: state.pilot.route.slice(moved) };
  return { ...state, game, pilot, keys: state.keys.slice(moved) };
}

/** @param {State} state @returns {State} */
export function togglePilot(state) {
  return { ...state, keys: "", pilot: state.pilot ? null : { route: "", isSafe: null } };
}

/** @param {State} state @param {Schemas["TrainBestReply"]} reply @returns {State} */
export function planned(state, { mov, safe, code }) {
  if (mov) return { ...state, pilot: { route: mov, isSafe: safe } };
  if (code === "trapped") return { ...state, pilot: null, game: state.game && { ...state.game, status: "trapped" } };
  return { ...state, pilot: null, notice: t("train.stuck") };
}

/** A step that crashes changes nothing, so it is easily taken back. @param {State} state @returns {State} */
export function takeBackCrash(state) {
  return { ...state, game: state.game && { ...state.game, status: "playing" } };
}
