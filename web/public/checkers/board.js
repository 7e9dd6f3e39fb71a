// Draws the board of any variant, and reports the squares that are clicked, dragged to or chosen by keyboard.

import { classes, h } from "../frame/dom.js";
import { grid } from "../frame/grid.js";
import { icon } from "../frame/icons.js";
import { t } from "../text/index.js";
import { optionsAfter, sideOn } from "./picking.js";
import { PIECES, pieceName, squareName, variantName } from "./words.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Motion, Move } from "./picking.js" */
/** @typedef {{ move: string, kind: "advised" | "faulty" }} Arrow `move` is as the server writes it. */

/**
 * @typedef {object} Board
 * @property {Schemas["VariantDescription"]} variant
 * @property {string} letters One for each cell, row by row.
 * @property {boolean} isFlipped
 * @property {(square: number) => void} onTouch
 * @property {Pick<Schemas["CheckersPosition"], "legal" | "player">} [turn] Given while the user is to move.
 * @property {number[]} [picked]
 * @property {number | null} [standsOn] Where the picked piece is, if that is not its last landing.
 * @property {Move | null} [last]
 * @property {Arrow[]} [arrows]
 * @property {Motion | null} [motion]
 */

const HOP_MS = 190;
const DRAG_FROM_PIXELS = 6;

/** @param {Board} board */
export function boardView(board) {
  const { variant, letters, isFlipped, onTouch, turn, picked = [], last, arrows = [] } = board;
  const { size, squares } = variant;
  const options = optionsAfter(turn?.legal ?? [], picked);
  const visited = board.standsOn ? picked.with(-1, board.standsOn) : picked;
  const offered = new Set(options.map(({ path }) => path[picked.length]));
  const byCell = new Map(squares.map((square) => [square.row * size + square.col, square]));
  // Most variants play on the dark cells, and Turkish on all of them.
  const darkParity = squares.length < size * size ? (squares[0].row + squares[0].col) % 2 : 1;
  const cells = [...letters].map((_, seen) => (isFlipped ? letters.length - 1 - seen : seen));

  const buttons = cells.map((cell) => {
    const square = byCell.get(cell);
    const shade = (Math.floor(cell / size) + (cell % size)) % 2 === darkParity ? "dark" : "light";
    if (!square) return h("button", { type: "button", class: shade, "aria-label": t("checkers.notPlayedOn") });
    const [{ number }, name] = [square, squareName(variant, square)];
    const role = offered.has(number) && (picked.length > 0 ? "target" : "movable");
    const props = {
      type: "button",
      class: classes(shade, role, visited.includes(number) && "picked", last?.path.includes(number) && "last"),
      "data-square": number,
      "aria-label": [
        name,
        pieceName(letters[cell]),
        role === "target" && t("checkers.moveHere"),
        role === "movable" && t("checkers.canMove"),
      ]
        .filter(Boolean)
        .join(", "),
      "aria-pressed": visited.includes(number),
      onclick: () => onTouch(number),
    };
    return h("button", props, name);
  });
  const entry = cells.findIndex((cell) => offered.has(byCell.get(cell)?.number ?? -1));
  return h(
    "div",
    { class: "board", style: { "--size": size }, onpointerdown: (/** @type {any} */ event) => drag(event, board) },
    grid(t("checkers.board", { variant: variantName(variant) }), size, buttons, Math.max(0, entry)),
    h("div", { class: "pieces", key: `${variant.id} ${isFlipped}` }, pieces(board)),
    arrows.map((arrow) => arrowView(board, arrow)),
  );
}

/** The side that starts on the last rows, as the server numbers them. @param {Schemas["VariantDescription"]} variant */
export function sideAtBottom(variant) {
  const [, white] = variant.fen.split(":");
  const first = white.slice(1).split(",")[0];
  const square = variant.squares.find((square) => squareName(variant, square) === first);
  return square && square.row >= variant.size / 2 ? "w" : "b";
}

/** @param {Board} board @param {number[]} at @returns {number[]} */
function seenAt({ isFlipped, variant }, at) {
  return isFlipped ? at.map((index) => variant.size - 1 - index) : at;
}

/** @param {Board} board */
function pieces(board) {
  const { variant, letters, picked = [], motion } = board;
  const place = (/** @type {number[]} */ at) => {
    const [row, col] = seenAt(board, at);
    return `${100 * col}% ${100 * row}%`;
  };
  /** @type {(letter: string, at: number[], props: import("../frame/dom.js").Props) => import("../frame/dom.js").View} */
  const piece = (letter, at, props) => h("div", { ...props, style: { translate: place(at) } }, pieceView(letter));
  const carriedTo = variant.squares.find(({ number }) => number === (board.standsOn ?? picked.at(-1)));
  const standing = variant.squares.flatMap(({ number, row, col }) => {
    const letter = letters[row * variant.size + col];
    if (!PIECES.includes(letter)) return [];
    const at = number === picked[0] && carriedTo ? [carriedTo.row, carriedTo.col] : [row, col];
    const props = { key: number, "data-piece": number, class: classes(number === picked[0] && "lifted") };
    if (`${motion?.path.at(-1)}` !== `${row},${col}`) return [piece(letter, at, props)];
    const keyframes = motion?.path.map((step) => ({ translate: place(step), zIndex: 2 })) ?? [];
    const mounted = (/** @type {HTMLElement} */ element) => slide(element, keyframes);
    return [piece(letter, at, { ...props, key: `${number} by ${motion?.path}`, mounted })];
  });
  const taken = motion?.taken.map(({ at, letter }) => piece(letter, at, { key: `taken ${at}`, class: "taken" })) ?? [];
  return [...taken, ...standing];
}

/** @param {string} letter */
export function pieceView(letter) {
  const isKing = letter === letter.toUpperCase();
  return h("span", { class: `piece ${letter.toLowerCase()}` }, isKing && icon("crown"));
}

/** @param {HTMLElement} element @param {Keyframe[]} keyframes */
function slide(element, keyframes) {
  if (keyframes.length < 2 || matchMedia("(prefers-reduced-motion)").matches) return;
  element.animate(keyframes, { duration: HOP_MS * (keyframes.length - 1), easing: "ease-in-out" });
}

/** @param {Board} board @param {Arrow} arrow */
function arrowView(board, { move, kind }) {
  const { variant } = board;
  const squares = move
    .split(/[-x]/)
    .flatMap((name) => variant.squares.filter((square) => squareName(variant, square) === name));
  const points = squares
    .map(({ row, col }) => seenAt(board, [row, col]))
    .map(([row, col]) => `${col + 0.5},${row + 0.5}`);
  const head = h("path", { d: "M0 0 3 2 0 4z" });
  return h(
    "svg",
    { class: `arrow ${kind}`, viewBox: `0 0 ${variant.size} ${variant.size}`, "aria-hidden": true, "data-move": move },
    h("marker", { id: `head-${kind}`, markerWidth: 3, markerHeight: 4, refX: 1.5, refY: 2, orient: "auto" }, head),
    h("polyline", { points: points.join(" "), "marker-end": `url(#head-${kind})` }),
  );
}

/**
 * A drag is two touches, one as it begins and one as it ends. In between the piece only follows the pointer.
 * @param {PointerEvent & { currentTarget: HTMLElement }} down
 * @param {Board} board
 */
function drag(down, { variant, letters, turn, picked = [], standsOn, onTouch }) {
  const surface = down.currentTarget;
  const squareAt = (/** @type {PointerEvent} */ { x, y }) =>
    Number(document.elementFromPoint(x, y)?.getAttribute("data-square") ?? 0);
  const from = squareAt(down);
  const isInHand = from === (standsOn ?? picked.at(-1));
  const piece = surface.querySelector(`[data-piece="${isInHand ? picked[0] : from}"]`);
  if (
    down.button !== 0 ||
    !(piece instanceof HTMLElement) ||
    !turn ||
    !(isInHand || sideOn(variant, letters, from) === turn.player)
  ) {
    return;
  }
  const ended = new AbortController();
  const { signal } = ended;
  let isDragging = false;

  const follow = (/** @type {PointerEvent} */ { x, y, pointerId }) => {
    if (!isDragging && Math.hypot(x - down.x, y - down.y) < DRAG_FROM_PIXELS) return;
    if (!isDragging) {
      isDragging = true;
      // This also keeps the release from being a click on a square.
      surface.setPointerCapture(pointerId);
      if (!isInHand) onTouch(from);
    }
    piece.dataset.dragged = "";
    piece.style.transform = `translate(${x - down.x}px, ${y - down.y}px)`;
  };
  const drop = (/** @type {PointerEvent} */ event) => {
    ended.abort();
    if (!isDragging) return;
    if (event.type === "pointerup" && squareAt(event) !== from) onTouch(squareAt(event));
    piece.style.transform = "";
    // Laying it out while it still counts as dragged drops it in place, where it would slide there from its old square.
    piece.getBoundingClientRect();
    delete piece.dataset.dragged;
  };
  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", drop, { signal });
  addEventListener("pointercancel", drop, { signal });
}
