// A board's squares as buttons. It takes one Tab to reach, and the arrow keys move within it.

import { h } from "./dom.js";

/** @import { View } from "./dom.js" */

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {string} label
 * @param {number} cols
 * @param {View[]} buttons Row by row, as they are seen.
 * @param {number} entry The index of the one that Tab reaches.
 */
export function grid(label, cols, buttons, entry) {
  const rows = buttons.length / cols;
  /** @param {KeyboardEvent & { currentTarget: HTMLElement, target: HTMLElement }} event */
  function onkeydown(event) {
    const squares = /** @type {HTMLElement[]} */ ([...event.currentTarget.children]);
    const [step, index] = [STEPS[event.key], squares.indexOf(event.target)];
    if (!step) return;
    event.preventDefault();
    const [row, col] = [Math.floor(index / cols) + step[0], (index % cols) + step[1]];
    if (row >= 0 && row < rows && col >= 0 && col < cols) squares[row * cols + col].focus();
  }
  // A click leaves the focus alone, so that the arrow keys keep their other uses.
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  return h(
    "div",
    {
      class: "grid",
      role: "group",
      "aria-label": label,
      style: { "--rows": rows, "--cols": cols },
      onkeydown,
      onmousedown,
    },
    buttons.map((square, index) => ({ ...square, props: { ...square.props, tabindex: index === entry ? 0 : -1 } })),
  );
}
