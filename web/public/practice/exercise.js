// Solving one exercise of checkers: the player finds a side's moves, and the page plays the other side's.

import { guessTask, motionBetween, NOTHING_PICKED, putDown } from "../checkers/picking.js";
import { variantOf, variantsTask } from "../checkers/variants.js";
import { after, ask, forDisplay } from "../frame/tasks.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Motion, Move, Picking, Turn } from "../checkers/picking.js" */

/**
 * @typedef {object} Exercise
 * @property {string} variant
 * @property {string} fen
 * @property {string[]} moves Those that lead from `fen` to the exercise.
 * @property {Schemas["Side"]} player
 * @property {string[]} solution The moves of both sides, in turn.
 * @property {string} [mistake] What was played in the game. If there is one, any good move is a solution.
 */

/**
 * @typedef {object} Own
 * @property {string | null} notice
 * @property {Schemas["VariantDescription"][] | null} variants
 * @property {Exercise | null} exercise
 * @property {string[]} played
 * @property {boolean} isFlawless Whether it has needed no hint and no second try.
 * @property {boolean} wasSolved Whether it was solved before the player went back to its start.
 * @property {{ key: string, plies: number, position: Schemas["CheckersPosition"], motion: Motion | null } | null} shown
 * @property {string | null} judging A move that the engine has yet to judge.
 * @property {string | null} wrong The last move that was tried, if it was wrong.
 * @property {boolean} isHinted
 */
/** @typedef {Own & Picking} Solving */

const REPLY_MS = 700;
const JUDGING_MS = 5000;
const GOOD_VERDICTS = ["forced", "best", "good"];
const AT_REST = { ...NOTHING_PICKED, judging: null, wrong: null, isHinted: false };

/** @returns {Solving} */
export function freshSolving() {
  return {
    notice: null,
    variants: null,
    exercise: null,
    played: [],
    isFlawless: true,
    wasSolved: false,
    shown: null,
    ...AT_REST,
  };
}

/** @template {Solving} State @param {State} state @param {Exercise | null} exercise @returns {State} */
export function pose(state, exercise) {
  return { ...state, ...AT_REST, exercise, played: [], isFlawless: true, wasSolved: false, shown: null };
}

/** @param {Exercise} exercise @param {string[]} played */
function gameOf({ variant, fen, moves }, played) {
  return { variant, fen, moves: [...moves, ...played] };
}

/** The position after the moves played, once the server has sent it. @param {Solving} state */
function positionOf({ exercise, played, shown }) {
  return exercise && shown?.key === JSON.stringify(gameOf(exercise, played)) ? shown.position : null;
}

/** @param {Solving} state */
export function isSolved({ exercise, played }) {
  return exercise !== null && played.length >= exercise.solution.length;
}

/** Null unless the player is to move. @template {Solving} State @param {State} state @returns {Turn<State> | null} */
export function solversTurn(state) {
  const [{ exercise, played, judging, variants }, position] = [state, positionOf(state)];
  if (!variants || !exercise || position?.player !== exercise.player || judging || isSolved(state)) return null;
  return { variant: variantOf(state, exercise.variant), position, game: gameOf(exercise, played), play: tryMove };
}

/** @template {Solving} State @param {State} state @param {Move} tried @returns {State} */
function tryMove(state, tried) {
  const { exercise, played } = state;
  const right = positionOf(state)?.legal.find(({ move }) => move === exercise?.solution[played.length]);
  if (right && effectOf(right) === effectOf(tried)) return advance(state, tried.move);
  const mayBeGood = exercise?.mistake !== undefined && tried.move !== exercise.mistake;
  return mayBeGood ? { ...state, wrong: null, judging: tried.move } : reject(state, tried.move);
}

/** Two routes round a ring are the same move. @param {Move} move */
function effectOf({ path, captures }) {
  return `${path[0]} ${path.at(-1)} ${captures.toSorted()}`;
}

/** The piece stays where it was carried until the new position comes. @template {Solving} State @param {State} state @param {string} move @returns {State} */
function advance(state, move) {
  return { ...state, ...AT_REST, picked: state.picked, played: [...state.played, move] };
}

/** @template {Solving} State @param {State} state @param {string} wrong @returns {State} */
function reject(state, wrong) {
  return { ...state, ...AT_REST, wrong, isFlawless: false };
}

/** @template {Solving} State @param {State} state @returns {State} */
export function giveHint(state) {
  return { ...state, ...AT_REST, isHinted: true, isFlawless: false };
}

/** @template {Solving} State @param {State} state @returns {State} */
export function restart(state) {
  return { ...state, ...AT_REST, played: [], wasSolved: state.wasSolved || isSolved(state) };
}

/** @template {Solving} State @param {State} state @returns {(import("../frame/tasks.js").Task<State> | null)[]} */
export function solvingTasks(state) {
  return [variantsTask(state), guessTask(state, solversTurn(state)), playTask(state)];
}

/** @template {Solving} State @param {State} state @returns {import("../frame/tasks.js").Task<State> | null} */
function playTask(state) {
  const [{ exercise, played, judging }, position] = [state, positionOf(state)];
  if (!exercise) return null;
  const game = gameOf(exercise, played);
  if (!position)
    return forDisplay(ask("/checkers/play", game, (state, reply) => show(state, JSON.stringify(game), reply)));
  if (judging) {
    /** @type {(state: State, reply: Schemas["CheckersReviewReply"]) => State} */
    const judged = (state, { plies }) => (GOOD_VERDICTS.includes(plies[0].verdict) ? advance : reject)(state, judging);
    const request = { variant: exercise.variant, fen: position.fen, moves: [judging] };
    return ask("/checkers/review", request, judged, {
      takesMs: JUDGING_MS,
      refused: (state) => ({ ...state, ...AT_REST }),
    });
  }
  if (isSolved(state) || position.player === exercise.player) return null;
  return after("reply", REPLY_MS, (state) => advance(state, exercise.solution[played.length]));
}

/** @template {Solving} State @param {State} state @param {string} key @param {Schemas["CheckersPosition"]} position @returns {State} */
function show(state, key, position) {
  const { shown, picked, played } = state;
  const motion = shown?.plies === played.length - 1 ? motionBetween(shown.position, position, picked) : null;
  return { ...putDown(state), shown: { key, plies: played.length, position, motion } };
}
