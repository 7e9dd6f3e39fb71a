// The state of a game of checkers on this device, and every way that play changes it.

import { tidied } from "../frame/shelf.js";
import { isSame } from "../frame/values.js";
import { t } from "../text/index.js";
import { motionBetween, NOTHING_PICKED } from "./picking.js";
import { addMove, amend, endOf, fromLines, movesTo, pathTo, ROOT } from "./tree.js";
import { variantOf } from "./variants.js";
import { moverOf, OTHER } from "./words.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Motion, Move } from "./picking.js" */
/** @import { Tree } from "./tree.js" */
/** @typedef {Schemas["CheckersPosition"]} Position */
/** @typedef {Schemas["Side"] | "both"} Seat The side that the user plays. */
/** @typedef {{ variant: string, seat: Seat }} Choices */

/**
 * @typedef {object} Game
 * @property {string} variant
 * @property {string} fen
 * @property {Tree} tree
 * @property {number} cursor The node on the board.
 * @property {Seat} seat
 * @property {number} seed
 * @property {Record<string, string>} [tags] Those of the file that it came from.
 * @property {Schemas["Warning"][]} [warnings] What was guessed, repaired or skipped in that file.
 * @property {{ code?: string, error: string }} [fault] Why the rest of the game could not be read.
 * @property {number} [reading] Which of the files that were read it came from.
 * @property {boolean} [isAsRead] Whether the user has added nothing to it since.
 * @property {boolean} [playsOn] Whether a draw was passed over.
 * @property {{ nodes: number[], verdicts: Record<number, Schemas["ReviewedPly"]>, losing: number | null }} [review]
 */

/**
 * @typedef {object} Own
 * @property {string | null} notice
 * @property {Schemas["VariantDescription"][] | null} variants
 * @property {Game | null} game
 * @property {Game[]} earlier Games that another replaced, latest first.
 * @property {Choices} next Those of the last new game.
 * @property {(Choices & { level: number }) | null} choosing What the New game dialog shows. Closing it forgets them.
 * @property {number} level
 * @property {boolean} isFlipped From the usual view, which has the user's side at the bottom.
 * @property {Game | null} opening It replaces `game` once the server has its position.
 * @property {{ from: number, move: string } | null} sending
 * @property {number | null} playsOnAt The node whose result, from a file, the user has chosen to play on from.
 * @property {boolean} isBrowsing Whether the opponent waits, as the user is only looking at the moves.
 * @property {{ key: string, position: Position, motion: Motion | null } | null} shown It lags behind the cursor.
 * @property {Move | "wanted" | null} hint
 * @property {"review" | "save" | null} errand
 * @property {"open" | "share" | null} dialog
 * @property {import("./files.js").Files} files
 * @property {import("./editor.js").Draft | null} draft
 * @property {import("./editor.js").Draft["undo"]} setUps The editor's history, while it is closed.
 */
/** @typedef {Own & import("./picking.js").Picking} State */

/** These are counted apart, so that browsing a file never pushes out the user's own games. */
const KEPT_AS_READ = 3;
const AT_REST = { ...NOTHING_PICKED, hint: null };

/** @returns {State} */
export function fresh() {
  return {
    notice: null,
    variants: null,
    game: null,
    earlier: [],
    next: { variant: "english", seat: "b" },
    choosing: null,
    level: 3,
    isFlipped: false,
    opening: null,
    sending: null,
    playsOnAt: null,
    isBrowsing: false,
    shown: null,
    ...NOTHING_PICKED,
    hint: null,
    errand: null,
    dialog: null,
    files: { source: null, read: null, readings: 0, variant: "", games: [], search: "", pasted: "", problem: null },
    draft: null,
    setUps: [],
  };
}

/** The request for the position at a node. @param {Game} game */
export function question({ variant, fen, tree, cursor }, id = cursor) {
  return { variant, fen, moves: movesTo(tree, id) };
}

/** @param {Game} game */
const keyOf = (game, id = game.cursor) => JSON.stringify(question(game, id));

/** The position at the cursor, once the server has sent it. @param {State} state */
export function positionOf({ game, shown }) {
  return game && shown?.key === keyOf(game) ? shown.position : null;
}

/** @param {State} state @returns {"user" | "opponent" | "claim" | "paused" | "nobody"} Who is waited for. */
export function turnOf(state) {
  const [{ game }, position] = [state, positionOf(state)];
  if (!game || !position || state.sending || state.opening || position.status === "won") return "nobody";
  const node = game.tree[game.cursor];
  const isLast = node.children.length === 0;
  // A file's result at the start is the answer to a problem, which is there to be played.
  const isProblem = game.cursor === ROOT && node.ending?.reason === null;
  if (node.ending && !isProblem && state.playsOnAt !== game.cursor) return "nobody";
  if (position.status === "drawn" && isLast && !game.playsOn) return "claim";
  if (game.seat !== OTHER[position.player]) return "user";
  return state.isBrowsing && !isLast ? "paused" : "opponent";
}

/** @param {State} state @param {Partial<Game>} changes @returns {State} */
export function changeGame(state, changes) {
  return { ...state, game: state.game && { ...state.game, ...changes } };
}

/** @param {State} state @param {number} seed @param {Choices & { fen?: string }} start @returns {State} */
export function askForGame(state, seed, { variant, seat, fen = variantOf(state, variant).fen }) {
  return { ...state, opening: { variant, fen, tree: fromLines({}), cursor: ROOT, seat, seed } };
}

/** @param {State} state @param {number} seed @returns {State} */
export function startChosenGame(state, seed) {
  if (!state.choosing) return state;
  const { level, ...next } = state.choosing;
  return askForGame({ ...state, next, level, choosing: null }, seed, next);
}

/** @param {State} state @param {Position} position @returns {State} */
export function opened(state, position) {
  const { game: old, opening: game } = state;
  if (!game) return state;
  const others = state.earlier.filter((other) => !isSame(other, game));
  const isWorthKeeping = old && (old.tree.length > 1 || old.fen !== variantOf(state, old.variant).fen);
  const all = isWorthKeeping ? [old, ...others] : others;
  const own = tidied(
    all.filter(({ isAsRead }) => !isAsRead),
    isFinished,
  );
  const earlier = [...own, ...all.filter(({ isAsRead }) => isAsRead).slice(0, KEPT_AS_READ)];
  const shown = { key: keyOf(game), position, motion: null };
  const cleared = {
    ...AT_REST,
    playsOnAt: null,
    opening: null,
    sending: null,
    errand: null,
    draft: null,
    isFlipped: false,
  };
  return { ...state, ...cleared, game, earlier, shown, isBrowsing: true };
}

/** A game that the user has annotated or reviewed is still their work, even if it is over. @param {Game} game */
function isFinished({ tree, review }) {
  return tree[endOf(tree, ROOT)].ending !== undefined && !review && !tree.some(({ comment }) => comment);
}

/** The position at the cursor has come. @param {State} state @param {Position} position @returns {State} */
export function show(state, position) {
  const { game, shown, picked } = state;
  if (!game) return state;
  /** @type {Motion | null} */
  let motion = null;
  if (shown?.key === keyOf(game, game.tree[game.cursor].parent)) {
    motion = motionBetween(shown.position, position, picked);
  } else if (shown?.position.last && game.tree[game.cursor].children.some((id) => shown.key === keyOf(game, id))) {
    motion = { path: shown.position.last.path2d.toReversed(), taken: [] };
  }
  const next = { ...state, ...AT_REST, shown: { key: keyOf(game), position, motion } };
  if (position.status !== "won") return next;
  const ending = { winner: position.winner, reason: position.reason };
  return changeGame(next, { tree: amend(game.tree, game.cursor, { ending }) });
}

/**
 * A damaged save has a move that cannot be played. The game goes on from the position before it.
 * @param {State} state @param {Schemas["Failure"]} failure @returns {State}
 */
export function dropRefusedMove(state, { field }) {
  const ply = field?.match(/^moves\[(\d+)/)?.[1];
  if (!state.game || ply === undefined) return state;
  const { tree, cursor } = state.game;
  const refused = pathTo(tree, cursor)[Number(ply)];
  const { parent, move } = tree[refused];
  const children = tree[parent].children.filter((id) => id !== refused);
  const told = { ...state, sending: null, notice: t("checkers.moveDropped", { move }) };
  return changeGame(told, { tree: amend(tree, parent, { children }), cursor: parent });
}

/** Null unless the user is to move. @param {State} state @returns {import("./picking.js").Turn<State> | null} */
export function usersTurn(state) {
  const [{ game }, position] = [state, positionOf(state)];
  if (!game || !position || turnOf(state) !== "user") return null;
  /** @type {(state: State, move: Move) => State} */
  const play = (state, { move }) => ({ ...state, sending: { from: game.cursor, move } });
  return { variant: variantOf(state, game.variant), position, game: question(game), play };
}

/** A move by either side is accepted. @param {State} state @param {Position} position @returns {State} */
export function played(state, position) {
  const { game, sending } = state;
  if (!game || !position.last) return state;
  const from = sending?.from ?? game.cursor;
  const unended = from === state.playsOnAt ? amend(game.tree, from, { ending: undefined }) : game.tree;
  // A file keeps its own main line. In any other game, it is what was played last.
  const [tree, id] = addMove(unended, from, position.last.move, !game.tags);
  const next = changeGame(
    { ...state, sending: null },
    { tree, isAsRead: game.isAsRead && tree.length === game.tree.length },
  );
  return from === game.cursor ? show(changeGame({ ...next, isBrowsing: false }, { cursor: id }), position) : next;
}

/** @param {State} state @param {number} cursor @returns {State} */
export function goTo(state, cursor) {
  return changeGame({ ...state, ...AT_REST, playsOnAt: null, isBrowsing: true }, { cursor });
}

/** @param {State} state @param {"first" | "back" | "forward" | "last"} way @returns {State} */
export function step(state, way) {
  if (!state.game || state.draft) return state;
  const { tree, cursor, review } = state.game;
  const { parent, children } = tree[cursor];
  const moved = goTo(
    state,
    { first: ROOT, back: parent, forward: children[0] ?? cursor, last: endOf(tree, cursor) }[way],
  );
  // Playing one's own move again invites the opponent's reply.
  return way === "forward" && !review && children.length > 0 ? { ...moved, isBrowsing: false } : moved;
}

/** Goes back to the user's last turn. @param {State} state @returns {State} */
export function undo(state) {
  if (state.sending) return { ...state, ...AT_REST, sending: null };
  if (!state.game) return state;
  const { tree, cursor, seat, fen } = state.game;
  const { parent } = tree[cursor];
  const mover = movesTo(tree, parent).length % 2 === 0 ? moverOf(fen) : OTHER[moverOf(fen)];
  return goTo(state, seat === OTHER[mover] ? tree[parent].parent : parent);
}

/** @param {State} state @param {Seat} seat @returns {State} */
export function takeSeat(state, seat) {
  return changeGame({ ...state, ...AT_REST, isBrowsing: false, isFlipped: false }, { seat });
}

/** @param {State} state @returns {State} */
export function claimDraw(state) {
  const [{ game }, position] = [state, positionOf(state)];
  if (!game || position?.status !== "drawn") return state;
  const tree = amend(game.tree, game.cursor, { ending: { winner: null, reason: position.reason } });
  return changeGame(goTo(state, game.cursor), { tree });
}

/** Goes on after a pause, a draw or the end of a file's game. @param {State} state @returns {State} */
export function playOn(state) {
  if (!state.game) return state;
  const { tree, cursor, playsOn } = state.game;
  // A file's result stays until a move is really played.
  const isFilesResult = tree[cursor].ending?.reason === null;
  const changes = {
    tree: isFilesResult ? tree : amend(tree, cursor, { ending: undefined }),
    playsOn: playsOn || positionOf(state)?.status === "drawn",
  };
  return changeGame({ ...state, playsOnAt: isFilesResult ? cursor : null, isBrowsing: false }, changes);
}

/** @param {State} state @param {string} comment @returns {State} */
export function writeComment(state, comment) {
  return state.game
    ? changeGame(state, { tree: amend(state.game.tree, state.game.cursor, { comment }), isAsRead: false })
    : state;
}
