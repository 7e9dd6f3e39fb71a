// Draws any party board from its cells.

import { h } from "../frame/dom.js";
import { star } from "../frame/icons.js";
import { t } from "../text/index.js";

/** @import { Schemas } from "../frame/types.js" */
/** @typedef {Schemas["PartyCell"]} Cell */

const SIGNS = { green: "+", red: "−", yellow: "?", white: "", intersection: "" };
/** Pawns that share a cell stand this far from its middle, each in its own corner. */
const CORNER = 0.22;

/**
 * @param {Cell[]} cells
 * @param {{ players: Schemas["Player"][], star: number }} scene
 * @param {number[]} goals The cells that the player who is to move can choose.
 * @param {(cell: number) => void} onChoose
 */
export function boardView(cells, { players, star: starCell }, goals, onChoose) {
  const [cols, rows] = [cells.map(({ col }) => col), cells.map(({ row }) => row)];
  const [left, top] = [Math.min(...cols) - 0.85, Math.min(...rows) - 1];
  const viewBox = [left, top, Math.max(...cols) + 0.85 - left, Math.max(...rows) + 0.85 - top].join(" ");
  const places = players.map(({ name, cell }) => t("party.pawnAt", { name, cell }));
  const pawns = players.map(({ name, cell }, seat) => {
    const isShared = cell === starCell || players.filter((other) => other.cell === cell).length > 1;
    const reach = isShared ? CORNER * (cell === starCell ? 2 : 1) : 0;
    const { row, col } = cells[cell];
    const translate = `${col + (seat % 2 ? reach : -reach)}px ${row + (seat > 1 ? reach : -reach)}px`;
    const style = { translate, scale: isShared ? 0.75 : 1 };
    return h("g", { class: `pawn seat-${seat}`, style }, h("circle", { r: 0.44 }), h("text", {}, initial(name)));
  });
  const marks = goals.map((id, index) =>
    h(
      "g",
      {
        key: id,
        class: "goal",
        role: "button",
        transform: `translate(${cells[id].col} ${cells[id].row})`,
        onclick: () => onChoose(id),
      },
      h("circle", { class: "ring", r: 0.56 }),
      // A numbered flag cannot be taken for a pawn, which is a disc with a letter.
      h("path", { class: "flag", d: "M0 -.1-.2 -.34h-.14v-.6h.68v.6h-.14z" }),
      h("text", { y: -0.63 }, index + 1),
    ),
  );
  return h(
    "svg",
    {
      class: "drawing",
      viewBox,
      role: "img",
      "aria-label": `${t("party.starAt", { cell: starCell })} ${places.join(" ")}`,
    },
    h(
      "g",
      {},
      cells.flatMap((cell) => cell.next.map((next) => road(cell, cells[next]))),
    ),
    h("g", {}, cells.map(tile)),
    h(
      "g",
      {},
      cells.flatMap((cell) => cell.next.map((next) => !cells[next].next.includes(cell.id) && arrow(cell, cells[next]))),
    ),
    h("g", {}, pawns),
    star(cells[starCell].col, cells[starCell].row, 0.56),
    h("g", {}, marks),
  );
}

/** A pawn within a line of text. @param {string} name @param {number} seat */
export function badge(name, seat) {
  return h("span", { class: `badge seat-${seat}`, "aria-hidden": true }, initial(name));
}

/** @param {string} name */
function initial(name) {
  return [...name.trim()][0]?.toUpperCase();
}

/** @param {Cell} from @param {Cell} to */
function road(from, to) {
  return h("line", { x1: from.col, y1: from.row, x2: to.col, y2: to.row });
}

/** @param {Cell} from @param {Cell} to */
function arrow(from, to) {
  const degrees = (Math.atan2(to.row - from.row, to.col - from.col) * 180) / Math.PI;
  const transform = `translate(${(from.col + to.col) / 2} ${(from.row + to.row) / 2}) rotate(${degrees})`;
  return h("path", { class: "way", d: "M-.08 -.15 .12 0 -.08 .15z", transform });
}

/** @param {Cell} cell */
function tile({ kind, row, col }) {
  return h(
    "g",
    { class: `cell ${kind}` },
    h("circle", { cx: col, cy: row, r: 0.38 }),
    h("text", { x: col, y: row }, SIGNS[kind]),
  );
}
