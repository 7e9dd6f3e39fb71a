// After a review: each position in which a side made a mistake, to find a better move in.

import { putDown } from "../checkers/picking.js";
import { mistakesOf } from "../checkers/review.js";
import { question } from "../checkers/state.js";
import { classes } from "../frame/dom.js";
import { load } from "../frame/storage.js";
import { isSame } from "../frame/values.js";
import { button, card, link, message, note } from "../frame/widgets.js";
import { t } from "../text/index.js";
import { freshSolving, isSolved, pose, solvingTasks } from "./exercise.js";
import { exerciseScreen } from "./screen.js";

/** @import { Exercise, Solving } from "./exercise.js" */
/** @typedef {import("../frame/runtime.js").Act<Solving>} Act */

/** It reads the review from the saved game of checkers. @param {string} side @returns {import("../frame/runtime.js").App<Solving>} */
export function mistakes(side) {
  const exercises = savedExercises(side);
  const indexOf = (/** @type {Solving} */ { exercise }) => exercises.findIndex((other) => isSame(other, exercise));
  return {
    key: "mistakes",
    fresh: freshSolving,
    // The save may be of another game.
    restored: (state) => (indexOf(state) < 0 ? pose(state, exercises[0] ?? null) : state),
    saved: ({ exercise, played }) => ({ exercise, played }),
    cached: ({ variants }) => ({ variants }),
    tasks: solvingTasks,
    view: (state, act) => state.variants && [view(state, exercises, indexOf(state), act)],
    keys: { Escape: putDown },
  };
}

/** @param {string} side */
function savedExercises(side) {
  try {
    return exercisesOf(load("checkers").game, side);
  } catch {
    // There is no saved game, or it is damaged, which is for its own page to deal with.
    return [];
  }
}

/** @param {import("../checkers/state.js").Game} game @param {string} side @returns {Exercise[]} */
function exercisesOf(game, side) {
  return mistakesOf(game, side).map(({ node, ply }) => ({
    ...question(game, game.tree[node].parent),
    player: ply.player,
    solution: [ply.best],
    mistake: ply.move,
  }));
}

/** @param {Solving} state @param {Exercise[]} exercises @param {number} index @param {Act} act */
function view(state, exercises, index, act) {
  const { exercise, played } = state;
  if (!exercise) return message(t("drill.learn"), t("drill.noMistakes"), link(t("drill.toGame"), "#checkers"));
  const [best, next, isDone] = [exercise.solution[0], exercises[index + 1], isSolved(state)];
  const look = { class: classes("button", isDone && "primary") };
  // Someone who comes back begins again.
  const finish = link(t("drill.finish"), "#checkers", { ...look, onclick: () => act(pose, exercises[0]) });
  const parts = {
    variant: exercise.variant,
    task: t("drill.findBetter", { move: exercise.mistake ?? "" }),
    praise: played[0] === best ? t("drill.best") : t("drill.good", { move: best }),
    onward: next ? button(t(isDone ? "drill.next" : "skip"), () => act(pose, next), look) : finish,
    panel: [card(t("drill.learn"), note(t("drill.progress", { number: index + 1, count: exercises.length })))],
  };
  return exerciseScreen(state, parts, act);
}
