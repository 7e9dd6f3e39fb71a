// A program as the API writes it: for each function, slots of [command, condition].

/** @typedef {number[][][]} Program */
/** @typedef {{ fn: number, slot: number }} Place */

export const NONE = -1;
export const COLORS = ["red", "green", "blue"];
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

/** @param {number} command */
export function commandName(command) {
  if (command === FIRST_CALL) return "F1: start again";
  if (command > FIRST_CALL) return `do F${command - FIRST_CALL + 1}`;
  if (command >= FIRST_PAINT) return `paint ${COLORS[command - FIRST_PAINT]}`;
  return ["forward", "turn right", "turn left"][command] ?? "empty";
}

/** @param {number[]} instruction */
export function instructionName([command, condition]) {
  return commandName(command) + (condition === NONE ? "" : ` on ${COLORS[condition]}`);
}
