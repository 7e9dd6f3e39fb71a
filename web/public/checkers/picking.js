// From the squares that a player touches to a move. The server's list of legal moves settles most touches. Anything
// else is put to the server, which may take it, as it takes any route of a capture, or say which rule it breaks.

import { ask } from "../frame/tasks.js";

/** @import { Schemas } from "../frame/types.js" */
/** @typedef {Schemas["CheckersMove"]} Move */

/**
 * What the board has to show of the last change: a piece going along `path`, and those that it took.
 * @typedef {{ path: number[][], taken: { at: number[], letter: string }[] }} Motion
 */

/**
 * A path to put to the server. With `listed`, it is a legal move but for one landing, and `listed` is that move's own.
 * @typedef {{ path: number[], listed?: number }} Guess
 */

/**
 * The part of a game's state that this module keeps.
 * @typedef {object} Picking
 * @property {number[]} picked A piece, and then where it has landed.
 * @property {number | null} standsOn Where it is shown, if the player chose another landing than the listed one.
 * @property {Guess[]} guesses They are tried in order.
 * @property {Schemas["Failure"] | null} refusal Why the last attempt was not a move.
 */

/**
 * The position in which the player is to move.
 * @template State
 * @typedef {object} Turn
 * @property {Schemas["VariantDescription"]} variant
 * @property {Schemas["CheckersPosition"]} position
 * @property {{ variant: string, fen: string, moves: string[] }} game The request that gives `position`.
 * @property {(state: State, move: Move) => State} play
 */

/** @type {Picking} */
export const NOTHING_PICKED = { picked: [], standsOn: null, guesses: [], refusal: null };

/** The legal moves that begin with the squares picked. @param {Move[]} legal @param {number[]} picked */
export function optionsAfter(legal, picked) {
  return legal.filter(({ path }) => picked.every((square, step) => path[step] === square));
}

/** @param {Schemas["VariantDescription"]} variant @param {string} letters @param {number} number @returns {string | undefined} */
export function sideOn({ squares, size }, letters, number) {
  const square = squares.find((square) => square.number === number);
  return square && letters[square.row * size + square.col].toLowerCase();
}

/** @template {Picking} State @param {State} state @param {Turn<State> | null} turn @param {number} square @returns {State} */
export function touchSquare(state, turn, square) {
  // A touch that follows a landing means nothing until the server has judged that.
  if (!turn || state.guesses.length > 1) return state;
  const { variant, position, play } = turn;
  const { picked } = state;
  const holding = (/** @type {number[]} */ picked) => ({ ...state, ...NOTHING_PICKED, picked });
  const side = sideOn(variant, position.board, square);
  if (picked.length === 0) return holding(side === position.player ? [square] : []);

  const [options, longer] = [optionsAfter(position.legal, picked), [...picked, square]];
  const onward = optionsAfter(options, longer);
  if (onward.length === 1) return play(holding(longer), onward[0]);
  if (onward.length > 1) return holding(longer);

  // Touching the piece again puts it down, and ends a capture that may stop there.
  const isPuttingDown = square === (state.standsOn ?? picked.at(-1));
  const ending = options.filter(
    ({ path }) => path.at(-1) === square && (!isPuttingDown || path.length === picked.length),
  );
  if (ending.length === 1) return play(holding(ending[0].path), ending[0]);
  if (isPuttingDown || !side) return holding([]);
  // A capture may come back to the square that it left.
  if (side === position.player && square !== picked[0]) return holding([square]);
  return { ...holding(picked), guesses: [...otherLandings(options, longer), { path: longer }] };
}

/**
 * A flying king may land on several squares between two jumps, and the list has only one of them.
 * @param {Move[]} options @param {number[]} longer @returns {Guess[]}
 */
function otherLandings(options, longer) {
  const step = longer.length - 1;
  const byLanding = new Map(
    options.filter(({ path }) => path.length > longer.length).map(({ path }) => [path[step], path]),
  );
  return [...byLanding].map(([listed, path]) => ({ path: path.with(step, longer[step]), listed }));
}

/** @template {Picking} State @param {State} state @param {Turn<State> | null} turn */
export function guessTask({ guesses: [guess] }, turn) {
  if (!guess || !turn) return null;
  /** @type {(state: State, position: Schemas["CheckersPosition"]) => State} */
  const accepted = (state, { last }) => {
    if (guess.listed !== undefined) {
      const landed = touchSquare({ ...state, guesses: [] }, turn, guess.listed);
      return { ...landed, standsOn: guess.path[state.picked.length] };
    }
    return last ? turn.play({ ...state, ...NOTHING_PICKED, picked: guess.path }, last) : state;
  };
  /** @type {(state: State, failure: Schemas["Failure"]) => State} */
  function refused(state, refusal) {
    const quiet = { ...state, notice: null, guesses: state.guesses.slice(1) };
    if (quiet.guesses.length > 0) return quiet;
    return { ...quiet, refusal, picked: refusal.rule?.name === "unfinished_jump" ? guess.path : [] };
  }
  const request = { ...turn.game, moves: [...turn.game.moves, guess.path.join("-")] };
  return ask("/checkers/play", request, accepted, { refused });
}

/** @template {Picking} State @param {State} state @returns {State} */
export function putDown(state) {
  return { ...state, ...NOTHING_PICKED };
}

/**
 * @param {Schemas["CheckersPosition"] | undefined} before
 * @param {Schemas["CheckersPosition"]} after One move later.
 * @param {number[]} picked How far the player has already carried the piece.
 * @returns {Motion | null}
 */
export function motionBetween(before, { last, board }, picked) {
  if (!before || !last) return null;
  const size = Math.sqrt(board.length);
  const taken = last.captures2d.map((at) => ({ at, letter: before.board[at[0] * size + at[1]] }));
  return { path: last.path2d.slice(Math.max(0, picked.length - 1)), taken };
}
