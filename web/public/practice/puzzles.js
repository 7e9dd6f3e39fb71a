// Puzzles that the server makes from a seed: one for each day, or one after another.

import { putDown } from "../checkers/picking.js";
import { variantsTask } from "../checkers/variants.js";
import { variantChoices } from "../checkers/words.js";
import { classes } from "../frame/dom.js";
import { ask, randomSeed } from "../frame/tasks.js";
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
const MAKING_MS = 10_000;

/** Today's date as a seed, such as 20270131. Everyone who has that date gets the same puzzle. */
export function todaysSeed() {
  const today = new Date();
  return 10_000 * today.getFullYear() + 100 * (today.getMonth() + 1) + today.getDate();
}

/** @param {number | null} day The seed of the daily puzzle, or null for a stream. @returns {import("../frame/runtime.js").App<State>} */
export function puzzles(day) {
  const requestOf = (/** @type {State} */ { variant, difficulty, seed }) => ({
    variant,
    difficulty,
    seed: day ?? seed,
  });
  const isMade = (/** @type {State} */ state) => state.made?.request === JSON.stringify(requestOf(state));
  return {
    key: day ? "daily" : "puzzles",
    fresh: () => ({
      ...freshSolving(),
      variant: "english",
      difficulty: USUAL_DIFFICULTY,
      seed: randomSeed(),
      made: null,
      streak: 0,
    }),
    saved: ({ variant, difficulty, seed, made, streak, exercise, played, isFlawless }) => ({
      variant,
      difficulty,
      seed,
      made,
      streak,
      exercise,
      played,
      isFlawless,
    }),
    cached: ({ variants, shown }) => ({ variants, shown }),
    tasks: (state) => (isMade(state) ? solvingTasks(state) : [variantsTask(state), makingTask(requestOf(state))]),
    view: (state, act) =>
      state.variants && [view(isMade(state) ? state : { ...pose(state, null), made: null }, day !== null, act)],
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
    refused: (state) => take(state, null),
  });
}

/** @param {State} state */
function streakOf(state) {
  return state.isFlawless ? state.streak + Number(isSolved(state)) : 0;
}

/** A puzzle that is skipped ends the streak, but another variant or difficulty does not. @param {State} state @param {Partial<Own>} changes @returns {State} */
function moveOn(state, changes) {
  const isSkipped = "seed" in changes && state.exercise !== null && !isSolved(state);
  return { ...pose(state, null), made: null, ...changes, streak: isSkipped ? 0 : streakOf(state) };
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
    dropDown(t("checkers.variant"), variantChoices(variants ?? []), variant, (variant) => act(moveOn, { variant })),
    !isDaily &&
      segments(
        t("drill.difficulty"),
        DIFFICULTIES.map((level) => [level, String(level)]),
        difficulty,
        (difficulty) => act(moveOn, { difficulty }),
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
      : button(t(isDone ? "drill.next" : "skip"), () => act(moveOn, { seed: randomSeed() }), look),
    panel: [settings],
  };
  return exerciseScreen(state, parts, act);
}
