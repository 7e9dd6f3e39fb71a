// Puzzles that the server makes from a seed: one for each day, or one after another.

import { putDown } from "../checkers/picking.js";
import { variantsTask } from "../checkers/variants.js";
import { variantChoices } from "../checkers/words.js";
import { classes } from "../frame/dom.js";
import { ask, randomSeed } from "../frame/tasks.js";
import { pick } from "../frame/values.js";
import { button, card, dropDown, link, note, segments } from "../frame/widgets.js";
import { lookUp, t, together } from "../text/index.js";
import { freshSolving, isSolved, pose, solvingTasks } from "./exercise.js";
import { exerciseScreen } from "./screen.js";

/** @import { Schemas } from "../frame/types.js" */

/**
 * @typedef {object} Own
 * @property {string} variant
 * @property {number} difficulty
 * @property {number} seed
 * @property {{ request: string, puzzle: Schemas["CheckersPuzzle"] | null } | null} made No puzzle if the server had none.
 * @property {number} streak How many before this one were solved at the first try, in a row.
 */
/** @typedef {Own & import("./exercise.js").Solving} State */
/** @typedef {import("../frame/runtime.js").Act<State>} Act */

const DIFFICULTIES = [1, 2, 3, 4, 5];
const USUAL_DIFFICULTY = 2;
const NO_PUZZLE = ["no_puzzle", "invalid_value"];
const MAKING_MS = 10_000;

/** Today's date as a seed, such as 20270131. Everyone who has that date gets the same puzzle. */
function todaysSeed() {
  const today = new Date();
  return 10_000 * today.getFullYear() + 100 * (today.getMonth() + 1) + today.getDate();
}

const requestOf = (/** @type {State} */ { variant, difficulty, seed }) => ({ variant, difficulty, seed });
const isMade = (/** @type {State} */ state) => state.made?.request === JSON.stringify(requestOf(state));

/** @param {boolean} isDaily @returns {import("../frame/runtime.js").App<State>} */
export function puzzles(isDaily) {
  return {
    key: isDaily ? "daily" : "puzzles",
    fresh: () => ({
      ...freshSolving(),
      variant: "english",
      difficulty: USUAL_DIFFICULTY,
      seed: randomSeed(),
      made: null,
      streak: 0,
    }),
    saved: (state) =>
      pick(state, ["variant", "difficulty", "seed", "made", "streak", "exercise", "played", "isFlawless", "wasSolved"]),
    restored: (state) => (isDaily ? { ...state, seed: todaysSeed() } : state),
    cached: ({ variants, shown }) => ({ variants, shown }),
    tasks: (state) => (isMade(state) ? solvingTasks(state) : [variantsTask(state), makingTask(requestOf(state))]),
    view: (state, act) =>
      state.variants && [view(isMade(state) ? state : { ...pose(state, null), made: null }, isDaily, act)],
    keys: { Escape: putDown },
  };
}

/** @param {Schemas["CheckersPuzzleRequest"]} request */
function makingTask(request) {
  /** @type {(state: State, puzzle: Schemas["CheckersPuzzle"] | null) => State} */
  const take = (state, puzzle) => ({
    ...pose(state, puzzle && { ...puzzle, moves: [] }),
    notice: null,
    made: { request: JSON.stringify(request), puzzle },
  });
  return ask("/checkers/puzzle", request, (/** @type {State} */ state, { puzzle }) => take(state, puzzle), {
    takesMs: MAKING_MS,
    // Any other refusal may pass, so it is left to be tried again.
    refused: (state, { code }) => (NO_PUZZLE.includes(code) ? take(state, null) : state),
  });
}

/** @param {State} state */
function streakOf(state) {
  return state.isFlawless ? state.streak + Number(isSolved(state) || state.wasSolved) : 0;
}

/** A puzzle that is skipped ends the streak. @param {State} state @param {number} seed @returns {State} */
function nextPuzzle(state, seed) {
  const isSkipped = state.exercise !== null && !isSolved(state) && !state.wasSolved;
  return { ...moveOn(state, { seed }), ...(isSkipped && { streak: 0 }) };
}

/** @param {State} state @param {Partial<Own>} changes @returns {State} */
function moveOn(state, changes) {
  return { ...pose(state, null), made: null, ...changes, streak: streakOf(state) };
}

/** @param {State} state @param {boolean} isDaily @param {Act} act */
function view(state, isDaily, act) {
  const { variants, variant, difficulty, made, isFlawless } = state;
  const puzzle = made?.puzzle;
  const isDone = isSolved(state);
  const look = { class: classes("button", isDone && "primary") };
  const themes = puzzle?.themes.flatMap((theme) => lookUp(`drill.theme.${theme}`) ?? []) ?? [];
  const waiting = made ? t("drill.none") : t("drill.making");
  const solved = t(isFlawless ? "drill.solved" : "drill.solvedWithHelp");
  const settings = card(
    t(isDaily ? "drill.daily" : "drill.puzzles"),
    note(t("drill.about")),
    dropDown(t("checkers.variant"), variantChoices(variants ?? []), variant, (variant) =>
      act(moveOn, isDaily ? { variant } : { variant, seed: randomSeed() }),
    ),
    !isDaily &&
      segments(
        t("drill.difficulty"),
        DIFFICULTIES.map((level) => [level, String(level)]),
        difficulty,
        (chosen) => chosen !== difficulty && act(moveOn, { difficulty: chosen, seed: randomSeed() }),
      ),
    puzzle && note(t("drill.facts", { difficulty: puzzle.difficulty })),
    // They would give the idea away.
    isDone && themes.length > 0 && note(t("drill.themes", { themes: together(themes) })),
    !isDaily && note(t("drill.streak", { count: streakOf(state) })),
  );
  const parts = {
    variant,
    task: puzzle ? t(`drill.find.${puzzle.player}`) : waiting,
    praise: isDaily ? `${solved} ${t("drill.comeBack")}` : solved,
    onward: isDaily
      ? link(t("drill.more"), "#puzzles", look)
      : button(t(isDone ? "drill.next" : "skip"), () => act(nextPuzzle, randomSeed()), look),
    panel: [settings],
  };
  return exerciseScreen(state, parts, act);
}
