// Draws any party board from its cells.

import { star, svg } from "../shared/dom.js";

/** @import { Schemas } from "../shared/api.js" */
/** @typedef {Schemas["PartyCell"]} Cell */

export const KINDS = {
  green: { sign: "+", name: "win coins" },
  red: { sign: "−", name: "lose coins" },
  yellow: { sign: "?", name: "draw a card" },
  white: { sign: "", name: "nothing happens" },
  intersection: { sign: "◇", name: "a fork" },
};

/**
 * A line to the next cell, with an arrowhead halfway.
 * @param {Cell} from
 * @param {Cell} to
 */
function link(from, to) {
  const angle = (Math.atan2(to.row - from.row, to.col - from.col) * 180) / Math.PI;
  const middle = `translate(${(from.col + to.col) / 2} ${(from.row + to.row) / 2}) rotate(${angle})`;
  return [
    svg("line", { class: "link", x1: from.col, y1: from.row, x2: to.col, y2: to.row }),
    ...(to.next.includes(from.id)
      ? []
      : [svg("path", { class: "arrow", d: "M-.1 -.15 .13 0 -.1 .15z", transform: middle })]),
  ];
}

/** @param {Cell} cell */
function tile({ id, kind, row, col }) {
  return svg(
    "g",
    { class: kind },
    svg("title", {}, `Cell ${id}: ${KINDS[kind].name}`),
    svg("circle", { class: "tile", cx: col, cy: row, r: 0.35 }),
    svg("text", { x: col, y: row }, KINDS[kind].sign),
  );
}

export function createBoard() {
  const element = svg("svg", { class: "drawing party", role: "img" });
  const goals = svg("g");
  /** @type {Cell[]} */
  let cells = [];
  /** @type {SVGGElement[]} */
  let pawns = [];

  /**
   * Each seat has its own corner of a cell, so that pawns never hide each other.
   * @param {number} seat
   * @param {Cell} cell
   */
  function place(seat, { row, col }) {
    pawns[seat].style.translate = `${col + (seat % 2 ? 0.22 : -0.22)}px ${row + (seat > 1 ? 0.22 : -0.22)}px`;
  }

  return {
    element,
    place,

    /** @param {Schemas["PartyGame"]} game */
    draw(game) {
      cells = game.cells;
      const [cols, rows] = [cells.map(({ col }) => col), cells.map(({ row }) => row)];
      const [left, top] = [Math.min(...cols) - 0.8, Math.min(...rows) - 0.8];
      element.setAttribute(
        "viewBox",
        `${left} ${top} ${Math.max(...cols) + 0.8 - left} ${Math.max(...rows) + 0.8 - top}`,
      );
      const places = game.players.map(({ name, cell }) => `${name} is on cell ${cell}.`);
      element.ariaLabel = `The star is on cell ${game.star}. ${places.join(" ")}`;
      pawns = game.players.map((_, seat) =>
        svg("g", { class: `pawn seat-${seat}` }, svg("circle", { r: 0.28 }), svg("text", {}, String(seat + 1))),
      );
      for (const [seat, { cell }] of game.players.entries()) place(seat, cells[cell]);
      element.replaceChildren(
        ...cells.flatMap((cell) => cell.next.flatMap((next) => link(cell, cells[next]))),
        ...cells.map(tile),
        star(cells[game.star].col + 0.25, cells[game.star].row - 0.3, 0.42),
        goals,
        ...pawns,
      );
    },

    /**
     * Rings and numbers the cells that can be chosen.
     * @param {number[]} ids
     * @param {(id: number) => unknown} onChoose
     */
    offer(ids, onChoose) {
      const marks = ids.flatMap((id) => {
        const { row, col } = cells[id];
        const ring = svg("circle", { class: "goal", cx: col, cy: row, r: 0.48 });
        ring.addEventListener("click", () => onChoose(id));
        return [ring, svg("text", { class: "cell-number", x: col + 0.58, y: row + 0.58 }, String(id))];
      });
      goals.replaceChildren(...marks);
    },
  };
}
