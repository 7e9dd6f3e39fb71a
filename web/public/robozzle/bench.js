// Writing and running a program for a level. The RoboZZle tab and a race both keep this state.

import { after, ask, forDisplay } from "../frame/tasks.js";
import { isSame } from "../frame/values.js";
import { lookUp, t } from "../text/index.js";
import { fitted, instructionName, isEmpty, NONE, sendable, withSlot } from "./program.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Place, Program } from "./program.js" */
/** @typedef {Schemas["TileLevel"]} Level */
/**
 * What a player has done on a level. Homework has no hints and no solution.
 * @typedef {{ program: Program, undo: Program[], isCleared: boolean, isHomework: boolean }} Work
 */
/** @typedef {Place & { isFilled: boolean }} Cursor The chosen slot. If it has just been filled, a command goes after it. */

/**
 * @typedef {object} Bench
 * @property {Schemas["CampaignLevel"][] | null} lessons In teaching order.
 * @property {(Level | null)[]} own The other levels. One that was deleted leaves a gap, as its index is its name.
 * @property {string | null} current "lesson" and an id, or "own" and an index.
 * @property {Record<string, Work>} work By level, named in that way.
 * @property {Cursor | null} cursor Null until a slot is chosen or filled.
 * @property {"run" | "hint" | "solve" | "share" | null} errand
 * @property {{ reply: Schemas["RunReply"], shown: number, last: number } | null} run Counts of its trace's entries.
 * @property {string | null} message
 * @property {number} stepMs
 */

const KEPT_CHANGES = 50;
/** A program that never ends is shown to its last star, and then for long enough to see it go round. */
const ENDLESS_ENTRIES = 40;
const AT_REST = { errand: null, run: null, message: null };

/** A longer run is sped up to fit. */
const LONGEST_RUN_MS = 20_000;
const FRAME_MS = 30;

/** @returns {Bench} */
export function freshBench() {
  return {
    lessons: null,
    own: [],
    current: null,
    work: {},
    cursor: null,
    ...AT_REST,
    stepMs: 220,
  };
}

/** Only a lesson has a translation. @param {Level & Partial<Schemas["CampaignLevel"]>} level */
function translated(level) {
  if (level.id === undefined) return level;
  const [title, lesson] = [lookUp(`lesson.${level.id}.title`), lookUp(`lesson.${level.id}.text`)];
  return { ...level, title: title ?? level.title, lesson: lesson ?? level.lesson };
}

/** @param {{ title?: string }} level */
export function titleOf({ title }) {
  return title || t("robozzle.untitled");
}

/** @template {Pick<Bench, "lessons">} State @param {State} state @returns {import("../frame/tasks.js").Task<State> | null} */
export function lessonsTask({ lessons }) {
  /** @type {(state: State, reply: Schemas["Campaign"]) => State} */
  const listed = (state, { levels }) => ({ ...state, lessons: levels.toSorted((a, b) => a.order - b.order) });
  return lessons ? null : forDisplay(ask("/robozzle/levels", undefined, listed));
}

/** Every level with its name. @param {Pick<Bench, "lessons" | "own">} state @returns {{ name: string, level: Level & Partial<Schemas["CampaignLevel"]> }[]} */
export function levelsOf({ lessons, own }) {
  return [
    ...(lessons ?? []).map((level) => ({ name: `lesson ${level.id}`, level: translated(level) })),
    ...own.flatMap((level, index) => (level ? [{ name: `own ${index}`, level: translated(level) }] : [])),
  ];
}

/** The level that is open, and the work on it. @param {Bench} state */
export function taskOf(state) {
  const levels = levelsOf(state);
  const index = Math.max(
    0,
    levels.findIndex(({ name }) => name === state.current),
  );
  const { name, level } = levels[index];
  const { program, undo = [], isCleared = false, isHomework = false } = state.work[name] ?? {};
  return { name, index, level, work: { program: fitted(level.fn, program), undo, isCleared, isHomework } };
}

/** @template {Bench} State @param {State} state @param {string} current @returns {State} */
export function turnTo(state, current) {
  return { ...state, ...AT_REST, current, cursor: null };
}

/** @template {Bench} State @param {State} state @param {Partial<Work>} changes @returns {State} */
export function changeWork(state, changes) {
  const { name, work } = taskOf(state);
  return { ...state, work: { ...state.work, [name]: { ...work, ...changes } } };
}

/** @template {Bench} State @param {State} state @param {Program} next @param {Cursor | null} cursor @returns {State} */
export function write(state, next, cursor = null) {
  const { level, work } = taskOf(state);
  const program = fitted(level.fn, next);
  const undo = isSame(program, work.program) ? work.undo : [work.program, ...work.undo].slice(0, KEPT_CHANGES);
  return changeWork({ ...state, ...AT_REST, cursor }, { program, undo });
}

/** @template {Bench} State @param {State} state @returns {State} */
export function undo(state) {
  const { work } = taskOf(state);
  const [program, ...undo] = work.undo;
  if (!program) return state;
  // The cursor goes to the first slot that changes.
  const places = program.flatMap((slots, fn) => slots.map((_, slot) => ({ fn, slot })));
  const place = places.find(({ fn, slot }) => !isSame(program[fn][slot], work.program[fn][slot]));
  const cursor = place ? { ...place, isFilled: program[place.fn][place.slot][0] !== NONE } : null;
  return changeWork({ ...state, ...AT_REST, cursor }, { program, undo });
}

/** @param {Bench} state @returns {Cursor} */
export function cursorOf(state) {
  return state.cursor ?? cursorAfter(taskOf(state).work.program, { fn: 0, slot: -1 });
}

/** The function's next empty slot. If there is none, the cursor stays. @param {Program} program @param {Place} place @returns {Cursor} */
function cursorAfter(program, { fn, slot }) {
  const next = program[fn].findIndex(([command], index) => index > slot && command === NONE);
  return next >= 0
    ? { fn, slot: next, isFilled: false }
    : { fn, slot: slot < 0 ? program[fn].length - 1 : slot, isFilled: true };
}

/** @template {Bench} State @param {State} state @param {Place} place @returns {State} */
export function chooseSlot(state, place) {
  return { ...state, cursor: { ...place, isFilled: false } };
}

/** The cursor then moves on, so that a colour that comes next is for the next command. @template {Bench} State @param {State} state @param {number} command @returns {State} */
export function putCommand(state, command) {
  const [{ program }, cursor] = [taskOf(state).work, cursorOf(state)];
  const place = cursor.isFilled ? cursorAfter(program, cursor) : cursor;
  if (place.isFilled) return { ...state, ...AT_REST, message: t("robozzle.noRoom", { fn: place.fn + 1 }) };
  const [, condition] = program[place.fn][place.slot];
  return write(state, withSlot(program, place, [command, condition]), cursorAfter(program, place));
}

/** The slot's own colour again takes it off. @template {Bench} State @param {State} state @param {number} color @returns {State} */
export function putCondition(state, color) {
  const [{ program }, cursor] = [taskOf(state).work, cursorOf(state)];
  const [command, condition] = program[cursor.fn][cursor.slot];
  return write(state, withSlot(program, cursor, [command, condition === color ? NONE : color]), cursor);
}

/** On an empty slot it empties the one before, as Backspace would. @template {Bench} State @param {State} state @returns {State} */
export function erase(state) {
  const [{ program }, { fn, slot }] = [taskOf(state).work, cursorOf(state)];
  const isBlank = program[fn][slot].every((part) => part === NONE);
  const cursor = { fn, slot: isBlank ? Math.max(0, slot - 1) : slot, isFilled: false };
  return write(state, withSlot(program, cursor, [NONE, NONE]), cursor);
}

/** @template {Bench} State @param {State} state @param {Bench["errand"]} errand @returns {State} */
export function send(state, errand) {
  if (errand === "run" && isEmpty(taskOf(state).work.program)) {
    return { ...state, ...AT_REST, message: t("robozzle.empty") };
  }
  return { ...state, ...AT_REST, errand };
}

/** @template {Bench} State @param {State} state @param {Schemas["RunReply"]} reply @returns {State} */
function ran(state, reply) {
  const trace = reply.trace ?? [];
  const lastStar = trace.findLastIndex(({ star }) => star);
  const last = reply.result === "timeout" ? Math.min(trace.length, lastStar + 1 + ENDLESS_ENTRIES) : trace.length;
  return { ...state, errand: null, run: { reply, shown: 0, last } };
}

/** Whether a run is still being shown. @param {Pick<Bench, "run">} state */
export function isPlayingBack({ run }) {
  return run !== null && run.shown < run.last;
}

/** A level counts as cleared once that has been seen. @template {Bench} State @param {State} state @param {number} entries @returns {State} */
export function playRun(state, entries) {
  if (!state.run) return state;
  const run = { ...state.run, shown: Math.min(state.run.last, state.run.shown + entries) };
  const next = { ...state, run };
  return run.shown === run.last && run.reply.result === "clear" ? changeWork(next, { isCleared: true }) : next;
}

/** @template {Bench} State @param {State} state @param {Schemas["HintReply"]} reply @returns {State} */
function hinted(state, { result, edit, changes }) {
  if (result === "clear") return { ...state, errand: null, message: t("robozzle.works") };
  if (!edit) return { ...state, errand: null, message: noSolution(result) };
  const cursor = { fn: edit.fn, slot: edit.slot, isFilled: edit.instruction[0] !== NONE };
  const rest = t("robozzle.changesLeft", { count: (changes ?? 1) - 1 });
  const instruction = instructionName(edit.instruction);
  const message = t("robozzle.hint", { fn: edit.fn + 1, slot: edit.slot + 1, instruction, rest });
  const program = withSlot(taskOf(state).work.program, cursor, edit.instruction);
  return { ...write(state, program, cursor), message };
}

/** @template {Bench} State @param {State} state @param {Schemas["SolveReply"]} reply @returns {State} */
function solved(state, { result, program }) {
  if (!program) return { ...state, errand: null, message: noSolution(result) };
  return {
    ...write(state, program),
    message: t("robozzle.solved"),
  };
}

/** @param {string} result */
function noSolution(result) {
  return result === "unsolvable" ? t("robozzle.unsolvable") : t("robozzle.tooHard");
}

/** @template {Bench} State @param {State} state @returns {(import("../frame/tasks.js").Task<State> | null)[]} */
export function benchTasks(state) {
  return [errandTask(state), playback(state)];
}

/** The level that is open and its program, as a request has them. @param {Bench} state */
export function requestOf(state) {
  const { level, work } = taskOf(state);
  return { level, program: sendable(work.program) };
}

/** @template {Bench} State @param {State} state @returns {import("../frame/tasks.js").Task<State> | null} */
function errandTask(state) {
  if (!state.errand) return null;
  const request = requestOf(state);
  const options = { isOptional: true, refused: (/** @type {State} */ state) => send(state, null) };
  switch (state.errand) {
    case "run":
      return ask("/robozzle/run", { ...request, trace: true }, ran, options);
    case "hint":
      return ask("/robozzle/hint", request, hinted, options);
    case "solve":
      return ask("/robozzle/solve", { level: request.level }, solved, options);
    default:
      return null;
  }
}

/** @template {Bench} State @param {State} state @returns {import("../frame/tasks.js").Task<State> | null} */
function playback({ run, stepMs }) {
  if (!run || !isPlayingBack({ run })) return null;
  const ms = Math.min(stepMs, LONGEST_RUN_MS / run.last);
  const entries = Math.ceil(FRAME_MS / ms);
  return after(`playback ${ms}`, ms * entries, (state) => playRun(state, entries));
}
