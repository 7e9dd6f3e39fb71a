// From the squares that a player touches to one of the server's legal moves.

/** @import { Schemas } from "../frame/types.js" */
/** @typedef {Schemas["CheckersMove"]} Move */

/**
 * What the board has to show of the last change: a piece going along `path`, and those that it took.
 * @typedef {{ path: number[][], taken: { at: number[], letter: string }[] }} Motion
 */

/** The legal moves that begin with the squares picked. @param {Move[]} legal @param {number[]} picked */
export function optionsAfter(legal, picked) {
  return legal.filter(({ path }) => picked.every((square, step) => path[step] === square));
}

/**
 * The squares picked once `square` is touched too, and the move if that settles it.
 * @param {Move[]} legal
 * @param {number[]} picked A piece, and then where it has landed.
 * @param {number} square
 * @returns {{ picked: number[], move?: Move }}
 */
export function touch(legal, picked, square) {
  if (picked.length > 0) {
    const longer = [...picked, square];
    const onward = optionsAfter(legal, longer);
    if (onward.length > 0) return { picked: longer, move: onward.length === 1 ? onward[0] : undefined };
    // Touching the piece again puts it down, and ends a capture that may stop there.
    const isPuttingDown = square === picked.at(-1);
    const options = optionsAfter(legal, picked).filter(({ path }) => path.at(-1) === square);
    const ending = options.filter(({ path }) => !isPuttingDown || path.length === picked.length);
    if (ending.length === 1) return { picked: ending[0].path, move: ending[0] };
    if (isPuttingDown) return { picked: [] };
  }
  return { picked: optionsAfter(legal, [square]).length > 0 ? [square] : [] };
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
