// Writing and running a program for a level. The RoboZZle tab and a race both keep this state.

import { after, ask } from "../frame/tasks.js";
import { lookUp, t } from "../text/index.js";
import { fitted, instructionName, isEmpty, NONE, sendable, withSlot } from "./program.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Place, Program } from "./program.js" */
/** @typedef {Schemas["TileLevel"]} Level */
/** @typedef {{ program: Program, undo: Program[], isCleared: boolean }} Work What a player has done on a level. */

/**
 * @typedef {object} Bench
 * @property {Schemas["CampaignLevel"][] | null} lessons In teaching order.
 * @property {Level[]} own The other levels.
 * @property {string | null} current "lesson" and an id, or "own" and an index.
 * @property {Record<string, Work>} work By level, named in that way.
 * @property {Place} place The slot that is chosen.
 * @property {boolean} isFilled Whether it has just been filled, so that the next command goes after it.
 * @property {"run" | "hint" | "solve" | "share" | null} errand
 * @property {{ reply: Schemas["RunReply"], shown: number, last: number } | null} run Counts of its trace's entries.
 * @property {string | null} message
 * @property {number} stepMs
 */

const KEPT_CHANGES = 50;
/** A program that never ends is shown only for long enough to see it go round. */
const ENDLESS_ENTRIES = 40;
const FIRST_PLACE = { fn: 0, slot: 0 };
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
    place: FIRST_PLACE,
    isFilled: false,
    ...AT_REST,
    stepMs: 220,
  };
}

/** @param {Schemas["CampaignLevel"]} level */
export function translated(level) {
  const [title, lesson] = [lookUp(`lesson.${level.id}.title`), lookUp(`lesson.${level.id}.text`)];
  return { ...level, title: title ?? level.title, lesson: lesson ?? level.lesson };
}

/** Every level with its name. @param {Bench} state @returns {{ name: string, level: Level & { lesson?: string } }[]} */
export function levelsOf({ lessons, own }) {
  return [
    ...(lessons ?? []).map((level) => ({ name: `lesson ${level.id}`, level: translated(level) })),
    ...own.map((level, index) => ({ name: `own ${index}`, level })),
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
  const { program, undo = [], isCleared = false } = state.work[name] ?? {};
  return { name, index, level, work: { program: fitted(level.fn, program), undo, isCleared } };
}

/** @template {Bench} State @param {State} state @param {string} current @returns {State} */
export function turnTo(state, current) {
  return { ...state, ...AT_REST, current, place: FIRST_PLACE, isFilled: false };
}

/** @template {Bench} State @param {State} state @param {Partial<Work>} changes @returns {State} */
export function changeWork(state, changes) {
  const { name, work } = taskOf(state);
  return { ...state, work: { ...state.work, [name]: { ...work, ...changes } } };
}

/** @template {Bench} State @param {State} state @param {Program} next @returns {State} */
export function write(state, next) {
  const { level, work } = taskOf(state);
  const program = fitted(level.fn, next);
  const isSame = JSON.stringify(program) === JSON.stringify(work.program);
  const undo = isSame ? work.undo : [work.program, ...work.undo].slice(0, KEPT_CHANGES);
  return changeWork({ ...state, ...AT_REST }, { program, undo });
}

/** @template {Bench} State @param {State} state @returns {State} */
export function undo(state) {
  const [program, ...undo] = taskOf(state).work.undo;
  return program ? changeWork({ ...state, ...AT_REST, isFilled: false }, { program, undo }) : state;
}

/** @template {Bench} State @param {State} state @returns {State} */
export function clearProgram(state) {
  return { ...write(state, []), place: FIRST_PLACE, isFilled: false };
}

/**
 * The slot that was filled stays chosen, so that a colour can follow its command.
 * @template {Bench} State @param {State} state @param {number} command @returns {State}
 */
export function putCommand(state, command) {
  const { program } = taskOf(state).work;
  const { fn } = state.place;
  const slot = state.isFilled
    ? program[fn].findIndex(([held], slot) => slot > state.place.slot && held === NONE)
    : state.place.slot;
  if (slot < 0) return { ...state, ...AT_REST, message: t("robozzle.noRoom", { fn: fn + 1 }) };
  const place = { fn, slot };
  return { ...write(state, withSlot(program, place, [command, program[fn][slot][1]])), place, isFilled: true };
}

/** The slot's own colour again takes it off. @template {Bench} State @param {State} state @param {number} color @returns {State} */
export function putCondition(state, color) {
  const { program } = taskOf(state).work;
  const [command, condition] = program[state.place.fn][state.place.slot];
  return write(state, withSlot(program, state.place, [command, condition === color ? NONE : color]));
}

/** @template {Bench} State @param {State} state @param {Place} place @returns {State} */
export function chooseSlot(state, place) {
  return { ...state, place, isFilled: false };
}

/** @template {Bench} State @param {State} state @returns {State} */
export function erase(state) {
  return { ...write(state, withSlot(taskOf(state).work.program, state.place, [NONE, NONE])), isFilled: false };
}

/** @template {Bench} State @param {State} state @param {Bench["errand"]} errand @returns {State} */
export function send(state, errand) {
  if (errand === "run" && isEmpty(taskOf(state).work.program)) {
    return { ...state, ...AT_REST, message: t("robozzle.empty") };
  }
  return { ...state, ...AT_REST, errand };
}

/** @template {Bench} State @param {State} state @param {Schemas["RunReply"]} reply @returns {State} */
export function ran(state, reply) {
  const entries = reply.trace?.length ?? 0;
  const run = { reply, shown: 0, last: reply.result === "timeout" ? Math.min(entries, ENDLESS_ENTRIES) : entries };
  const next = { ...state, errand: null, run };
  return reply.result === "clear" ? changeWork(next, { isCleared: true }) : next;
}

/** @template {Bench} State @param {State} state @param {number} entries @returns {State} */
export function playRun(state, entries) {
  const { run } = state;
  return run ? { ...state, run: { ...run, shown: Math.min(run.last, run.shown + entries) } } : state;
}

/** @template {Bench} State @param {State} state @param {Schemas["HintReply"]} reply @returns {State} */
export function hinted(state, { result, edit, changes }) {
  if (result === "clear") return { ...state, errand: null, message: t("robozzle.works") };
  if (!edit) return { ...state, errand: null, message: noSolution(result) };
  const place = { fn: edit.fn, slot: edit.slot };
  const rest = t("robozzle.changesLeft", { count: (changes ?? 1) - 1 });
  const instruction = instructionName(edit.instruction);
  const message = t("robozzle.hint", { fn: edit.fn + 1, slot: edit.slot + 1, instruction, rest });
  const program = withSlot(taskOf(state).work.program, place, edit.instruction);
  return { ...write(state, program), place, isFilled: edit.instruction[0] !== NONE, message };
}

/** @template {Bench} State @param {State} state @param {Schemas["SolveReply"]} reply @returns {State} */
export function solved(state, { result, program }) {
  if (!program) return { ...state, errand: null, message: noSolution(result) };
  return {
    ...write(state, program),
    isFilled: false,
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
  const request = requestOf(state);
  const options = { refused: (/** @type {State} */ state) => send(state, null) };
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
  if (!run || run.shown === run.last) return null;
  const ms = Math.min(stepMs, LONGEST_RUN_MS / run.last);
  const entries = Math.ceil(FRAME_MS / ms);
  return after(`playback ${ms}`, ms * entries, (state) => playRun(state, entries));
}
