// The slot editor. A slot is `[command, condition]`, as the API writes it.

import { button, html, redraw, row } from "../shared/dom.js";

/** @import { Schemas } from "../shared/api.js" */

export const COLORS = ["red", "green", "blue"];
const NONE = -1;
const [FIRST_PAINT, FIRST_CALL] = [3, 6];
/** The sign and the name of each command, by number. */
const COMMANDS = [
  ["↑", "forward"],
  ["↱", "turn right"],
  ["↰", "turn left"],
  ...COLORS.map((color) => [`✎${color[0].toUpperCase()}`, `paint ${color}`]),
  ...[1, 2, 3, 4, 5].map((number) => [`F${number}`, `call F${number}`]),
];

/** @param {number[]} slot */
function nameOf([command, condition]) {
  return `${COMMANDS[command]?.[1] ?? "empty"}${condition === NONE ? "" : ` on ${COLORS[condition]}`}`;
}

/** @param {number[][]} slots */
function filled(slots) {
  return slots.filter(([command]) => command !== NONE);
}

/** @param {() => unknown} onEdit */
export function createEditor(onEdit) {
  /** @type {number[][][]} */
  let functions = [];
  let chosen = { fn: 0, slot: 0 };
  const slotRows = html("div", { class: "stack" });
  const commandRow = row();

  /**
   * @param {number} fn
   * @param {number} slot
   */
  function slotButton(fn, slot) {
    const [command, condition] = functions[fn][slot];
    const choose = () => {
      chosen = { fn, slot };
      draw();
    };
    const element = button(COMMANDS[command]?.[0], choose, {
      class: `slot ${COLORS[condition] ?? ""}`,
      "data-key": `${fn}-${slot}`,
      "aria-label": `F${fn + 1} slot ${slot + 1}: ${nameOf([command, condition])}`,
      "aria-pressed": String(fn === chosen.fn && slot === chosen.slot),
    });
    if (condition !== NONE) element.append(html("small", {}, `if ${COLORS[condition][0].toUpperCase()}`));
    return element;
  }

  function draw() {
    const rows = functions.flatMap((slots, fn) =>
      slots.length ? row(html("b", {}, `F${fn + 1}`), ...slots.map((_, slot) => slotButton(fn, slot))) : [],
    );
    redraw(slotRows, rows);
  }

  /**
   * A command moves the choice on to the next slot, so a condition is set first.
   * @param {{ command?: number, condition?: number }} change
   */
  function edit({ command, condition }) {
    const slots = functions[chosen.fn];
    const held = slots[chosen.slot];
    if (!held) return;
    slots[chosen.slot] = [command ?? held[0], condition ?? held[1]];
    if (command !== undefined && command !== NONE) chosen.slot = Math.min(chosen.slot + 1, slots.length - 1);
    draw();
    onEdit();
  }

  /** @param {number[][][]} program */
  function set(program) {
    functions = functions.map((slots, fn) => slots.map((_, slot) => program[fn]?.[slot] ?? [NONE, NONE]));
    draw();
  }

  const conditionRow = row(
    ...COLORS.map((color, condition) =>
      button(`if ${color[0].toUpperCase()}`, () => edit({ condition }), {
        class: `slot ${color}`,
        "aria-label": `only on ${color}`,
      }),
    ),
    button("any", () => edit({ condition: NONE }), { class: "slot", "aria-label": "on any colour" }),
    button("✕", () => edit({ command: NONE, condition: NONE }), { class: "slot", "aria-label": "empty the slot" }),
  );

  return {
    element: html(
      "div",
      { class: "stack" },
      slotRows,
      html("h2", {}, "Condition"),
      conditionRow,
      html("h2", {}, "Command"),
      commandRow,
    ),
    program: () => functions,
    set,

    /** @param {Schemas["TileLevel"]} level */
    open(level) {
      functions = level.fn.map((count) => Array.from({ length: count }, () => [NONE, NONE]));
      chosen = { fn: 0, slot: 0 };
      const calls = level.fn.flatMap((count, fn) => (count > 0 ? FIRST_CALL + fn : []));
      const buttons = [0, 2, 1, ...calls, ...level.paint.map((color) => FIRST_PAINT + color)].map((command) => {
        const [sign, name] = COMMANDS[command];
        return button(sign, () => edit({ command }), { class: "slot", "aria-label": name, title: name });
      });
      commandRow.replaceChildren(...buttons);
      draw();
    },

    /** @param {{ fn: number, slot: number } | null} running */
    highlight(running) {
      for (const slot of slotRows.querySelectorAll("button")) {
        slot.ariaCurrent = running && slot.dataset.key === `${running.fn}-${running.slot}` ? "step" : null;
      }
    },

    /**
     * Takes the next instruction from a solution that starts with the user's own, and says what it was.
     * @param {number[][][]} solution
     */
    addOneFrom(solution) {
      const own = functions.map(filled);
      const fn = own.findIndex((slots, fn) => slots.length < solution[fn].length);
      if (fn < 0) return null;
      chosen = { fn, slot: own[fn].length };
      own[fn].push(solution[fn][chosen.slot]);
      set(own);
      return `Added “${nameOf(own[fn][chosen.slot])}” to F${fn + 1}.`;
    },
  };
}
