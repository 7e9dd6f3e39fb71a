// A program as the API writes it: for each function, slots of [command, condition].

import { t } from "../text/index.js";

/** @typedef {number[][][]} Program */
/** @typedef {{ fn: number, slot: number }} Place */

export const NONE = -1;
export const COLORS = /** @type {const} */ (["red", "green", "blue"]);
const MOVES = /** @type {const} */ (["forward", "right", "left"]);
export const [FORWARD, RIGHT, LEFT, FIRST_PAINT, FIRST_CALL] = [0, 1, 2, 3, 6];

/** `program` with exactly the slots of a level. @param {number[]} lengths @param {Program} program @returns {Program} */
export function fitted(lengths, program = []) {
  return lengths.map((length, fn) => Array.from({ length }, (_, slot) => program[fn]?.[slot] ?? [NONE, NONE]));
}

/** A colour may be waiting for its command, and the server takes no such slot. @param {Program} program */
export function sendable(program) {
  return program.map((slots) => slots.map((slot) => (slot[0] === NONE ? [NONE, NONE] : slot)));
}

/** @param {Program} program */
export function isEmpty(program) {
  return program.flat().every(([command]) => command === NONE);
}

/** @param {Program} program @param {Place} place @param {number[]} instruction @returns {Program} */
export function withSlot(program, { fn, slot }, instruction) {
  return program.with(fn, program[fn].with(slot, instruction));
}

/** The commands that a level offers. @param {{ fn: number[], paint: number[] }} level */
export function commandsOf({ fn, paint }) {
  const calls = fn.flatMap((length, index) => (length > 0 ? [FIRST_CALL + index] : []));
  return [FORWARD, LEFT, RIGHT, ...calls, ...paint.map((color) => FIRST_PAINT + color)];
}

/** @param {number} color */
export const colorName = (color) => t(`robozzle.color.${COLORS[color]}`);
/** It tells the colour to those who cannot see it. @param {number} color */
export const colorLetter = (color) => t(`robozzle.letter.${COLORS[color]}`);

/** @param {number} command */
export function commandName(command) {
  if (command === FIRST_CALL) return t("robozzle.command.repeat");
  if (command > FIRST_CALL) return t("robozzle.command.call", { fn: command - FIRST_CALL + 1 });
  if (command >= FIRST_PAINT) return t("robozzle.command.paint", { color: colorName(command - FIRST_PAINT) });
  return t(`robozzle.command.${command === NONE ? "empty" : MOVES[command]}`);
}

/** @param {number[]} instruction */
export function instructionName([command, condition]) {
  return conditional(commandName(command), condition);
}

/** Such as "forward on red". @param {string} command @param {number} condition */
export function conditional(command, condition) {
  return condition === NONE ? command : t("robozzle.conditional", { command, color: colorName(condition) });
}
