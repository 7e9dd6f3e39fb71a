// Draws the board and the train, and reports swipes.

import { h } from "../frame/dom.js";
import { t } from "../text/index.js";

/** @import { Game } from "./state.js" */

const SWIPE_PIXELS = 20;

let swipeStart = { x: 0, y: 0 };

/** @param {Game} game @param {(heading: string) => void} onSwipe */
export function drawing({ board, train, status, wrap }, onSwipe) {
  const side = board.length;
  const rails = board.map((_, index) => `M0 ${index + 0.5}h${side}M${index + 0.5} 0v${side}`);
  const fruit = cellsWith(board, "*").map(([y, x]) => apple(x, y));
  const walls = cellsWith(board, "#").map(([y, x]) => `M${x} ${y}h1v1h-1z`);
  // A line of no length has only its round ends, which make a disc.
  const wagons = train.map(([y, x]) => `M${x + 0.5} ${y + 0.5}h0`).join("");
  const couplings = train.slice(1).map((wagon, index) => coupling(wagon, train[index]));
  const [y, x] = train[0];
  const [down, across] = train[1] ? stepBetween(train[1], train[0]) : [0, 1];
  const degrees = (Math.atan2(down, across) * 180) / Math.PI;
  const props = {
    class: `drawing ${status}`,
    viewBox: `0 0 ${side} ${side}`,
    role: "img",
    "aria-label": t("train.engine", { row: y + 1, col: x + 1 }),
    onpointerdown: (/** @type {PointerEvent} */ { x, y }) => {
      swipeStart = { x, y };
    },
    onpointerup(/** @type {PointerEvent} */ { x, y }) {
      const [across, down] = [x - swipeStart.x, y - swipeStart.y];
      if (Math.hypot(across, down) < SWIPE_PIXELS) return;
      if (Math.abs(across) > Math.abs(down)) onSwipe(across > 0 ? "R" : "L");
      else onSwipe(down > 0 ? "D" : "U");
    },
  };
  return h(
    "svg",
    props,
    h("rect", { class: "meadow", width: side, height: side }),
    h("path", { class: "rails", d: rails.join("") }),
    h("path", { class: "walls", d: walls.join("") }),
    h("rect", { class: wrap ? "edge open" : "edge", width: side, height: side }),
    h("g", {}, fruit),
    h("path", { class: "line couplings", d: couplings.join("") }),
    h("path", { class: "line wagons", d: wagons }),
    h("path", { class: "line windows", d: wagons }),
    h(
      "g",
      { transform: `translate(${x + 0.5} ${y + 0.5}) rotate(${degrees})` },
      h("path", { class: "engine", d: "M-.42 -.38h.5a.38 .38 0 0 1 0 .76h-.5z" }),
      h("rect", { class: "cab", x: -0.36, y: -0.27, width: 0.28, height: 0.54, rx: 0.06 }),
      h("circle", { class: "cab", cx: 0.17, r: 0.12 }),
    ),
  );
}

/** The row and column of each cell that holds `letter`. @param {string[]} board @param {string} letter */
function cellsWith(board, letter) {
  return board.flatMap((line, y) => [...line].flatMap((cell, x) => (cell === letter ? [[y, x]] : [])));
}

/** A step across an edge goes the other way from how it looks. @param {number[]} from @param {number[]} to */
function stepBetween(from, to) {
  return [to[0] - from[0], to[1] - from[1]].map((gap) => (Math.abs(gap) > 1 ? -Math.sign(gap) : gap));
}

/** It is drawn half from each car, so that it also works across an edge. @param {number[]} from @param {number[]} to */
function coupling(from, to) {
  const [down, across] = stepBetween(from, to).map((step) => step / 2);
  return `M${from[1] + 0.5} ${from[0] + 0.5}l${across} ${down}M${to[1] + 0.5} ${to[0] + 0.5}l${-across} ${-down}`;
}

/** @param {number} x @param {number} y */
function apple(x, y) {
  return h(
    "g",
    { key: `${x},${y}`, transform: `translate(${x + 0.5} ${y + 0.5})` },
    h("circle", { class: "fruit", cy: 0.04, r: 0.29 }),
    h("path", { class: "leaf", d: "M0 -.2q0 -.22 .24 -.2q0 .2 -.24 .2" }),
  );
}
