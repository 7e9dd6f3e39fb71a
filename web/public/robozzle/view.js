// The RoboZZle tab, with the level that is open.

import { h } from "../frame/dom.js";
import { button, note, primary, toolbar } from "../frame/widgets.js";
import { t } from "../text/index.js";
import { levelsOf, send, taskOf, titleOf } from "./bench.js";
import { benchScreen, helpCard } from "./bench-view.js";
import { editCopy, editorScreen, startEditing } from "./editor.js";
import { generatorDialog } from "./generator.js";
import { levelsDialog, renameDialog } from "./levels.js";
import { openDialog, shareDialog } from "./links.js";
import { openLevel } from "./state.js";

/** @import { State } from "./state.js" */
/** @typedef {import("../frame/runtime.js").Act<State>} Act */

/** @param {State} state @param {Act} act */
export function view(state, act) {
  const { lessons, draft } = state;
  if (!lessons) return null;
  if (state.isEditing && draft) return [editorScreen(draft, act)];
  const { index, level, work } = taskOf(state);
  const title = `${index < lessons.length ? `${index + 1}. ` : ""}${titleOf(level)}${work.isCleared ? " ✓" : ""}`;
  const heading = button([title, h("span", { class: "note" }, t("robozzle.levels"))], () => act({ dialog: "levels" }), {
    class: "title",
  });
  const actions = toolbar(
    !work.isHomework && button(t("robozzle.solve"), () => act(send, "solve")),
    button(t("share"), () => act(send, "share")),
    // A copy would have hints.
    !work.isHomework && button(t("robozzle.editCopy"), () => act(editCopy, level)),
  );
  return [
    benchScreen(
      state,
      {
        heading,
        hasHints: !work.isHomework,
        onRun: () => act(send, "run"),
        cleared: clearedCard(state, act),
        panel: [helpCard(state, act, work.isHomework && note(t("robozzle.noHelp")), actions)],
      },
      act,
    ),
    state.dialog === "levels" && levelsDialog(state, act),
    state.renaming && renameDialog(state.renaming, act),
    state.dialog === "new" && generatorDialog(state, act),
    state.dialog === "open" && openDialog(state, act),
    state.sharing && shareDialog(state, state.sharing, act),
  ];
}

/** @param {State} state @param {Act} act */
function clearedCard(state, act) {
  const lessons = levelsOf(state).slice(0, state.lessons?.length);
  const { index } = taskOf(state);
  const stay = button(t("robozzle.stay"), () => act(send, null));
  const next = lessons[index + 1];
  const left = lessons.filter(({ name }) => !state.work[name]?.isCleared).length;
  const isLast = index === lessons.length - 1;
  return h(
    "div",
    { class: "card overlay" },
    h("h2", {}, isLast ? t("robozzle.lastLesson") : t("robozzle.cleared")),
    isLast && h("p", {}, t("robozzle.lessonsLeft", { count: left })),
    toolbar(
      next && primary(t("robozzle.nextLesson"), () => act(openLevel, next.name)),
      !next && primary(t("robozzle.newLevel"), () => act({ dialog: "new" })),
      isLast && button(t("editor.make"), () => act(startEditing)),
      stay,
    ),
  );
}
