// The screen of an exercise.

import { boardView, sideAtBottom } from "../checkers/board.js";
import { touchSquare } from "../checkers/picking.js";
import { variantOf } from "../checkers/variants.js";
import { refusalText } from "../checkers/words.js";
import { button, link, screen, toolbar } from "../frame/widgets.js";
import { t } from "../text/index.js";
import { giveHint, isSolved, restart, solversTurn } from "./exercise.js";

/** @import { Child } from "../frame/dom.js" */
/** @import { Arrow } from "../checkers/board.js" */
/** @import { Solving } from "./exercise.js" */

/**
 * @typedef {object} Parts
 * @property {string} variant That of the empty board, until there is an exercise.
 * @property {string} task What the status says before the first move.
 * @property {string} praise What it says at the end.
 * @property {Child} onward The way to the next exercise.
 * @property {Child[]} panel
 */

/** @template {Solving} State @param {State} state @param {Parts} parts @param {import("../frame/runtime.js").Act<State>} act */
export function exerciseScreen(state, parts, act) {
  const { exercise, shown, played } = state;
  const variant = variantOf(state, shown?.position.variant ?? parts.variant);
  const turn = solversTurn(state);
  const board = boardView({
    variant,
    letters: shown?.position.board ?? "0".repeat(variant.size ** 2),
    isFlipped: exercise !== null && exercise.player !== sideAtBottom(variant),
    onTouch: (square) => act((state) => touchSquare(state, solversTurn(state), square)),
    turn: turn?.position,
    picked: state.picked,
    standsOn: state.standsOn,
    last: shown?.position.last,
    arrows: turn ? arrows(state) : [],
    motion: shown?.motion,
  });
  return screen("checkers practice", {
    status: state.refusal ? refusalText(state.refusal, variant) : status(state, parts),
    stage: [board],
    controls: [
      toolbar(
        button(t("hint"), () => act(giveHint), { disabled: !turn }),
        button(t("drill.again"), () => act(restart), { disabled: played.length === 0 }),
        parts.onward,
      ),
    ],
    panel: [...parts.panel, link(t("drill.toGame"), "#checkers")],
  });
}

/** @param {Solving} state @param {Parts} parts */
function status(state, { task, praise }) {
  const { exercise, played, judging, wrong, isHinted } = state;
  if (isSolved(state)) return praise;
  if (judging) return t("drill.checking", { move: judging });
  if (wrong) return t("drill.wrong", { move: wrong });
  if (exercise && isHinted) return t("checkers.try", { move: exercise.solution[played.length] });
  return played.length > 0 ? t("drill.right") : task;
}

/** @param {Solving} state @returns {Arrow[]} */
function arrows({ exercise, played, wrong, isHinted }) {
  if (exercise && isHinted) return [{ move: exercise.solution[played.length], kind: "advised" }];
  const faulty = wrong ?? exercise?.mistake;
  return faulty ? [{ move: faulty, kind: "faulty" }] : [];
}
