// The list of levels: the lessons, and the player's own.

import { h } from "../frame/dom.js";
import { deletable } from "../frame/shelf.js";
import { button, dialog, form, iconButton, primary, submitButton, textField, toolbar } from "../frame/widgets.js";
import { t } from "../text/index.js";
import { levelsOf, taskOf, titleOf } from "./bench.js";
import { MAX_TITLE, startEditing } from "./editor.js";
import { deleteLevel, openLevel, rename } from "./state.js";

/** @import { State } from "./state.js" */
/** @typedef {import("../frame/runtime.js").Act<State>} Act */

/** @param {State} state @param {Act} act */
export function levelsDialog(state, act) {
  const [levels, lessonCount] = [levelsOf(state), state.lessons?.length ?? 0];
  const current = taskOf(state).name;
  /** @type {(name: string, label: string) => import("../frame/dom.js").View} */
  function opener(name, label) {
    const mark = state.work[name]?.isCleared && h("span", { class: "cleared" }, t("robozzle.clearedMark"));
    return button([label, mark], () => act(openLevel, name), { "aria-current": name === current });
  }
  const lessons = levels
    .slice(0, lessonCount)
    .map(({ name, level }, index) => opener(name, `${index + 1}. ${titleOf(level)}`));
  const own = levels.slice(lessonCount).map(({ name, level }) => {
    const title = titleOf(level);
    const renamer = iconButton("pencil", t("robozzle.renameThis", { title }), () => act({ renaming: { name, title } }));
    const remove = (/** @type {State} */ state) => deleteLevel(state, name);
    return deletable([opener(name, title), renamer], { title, detail: t("robozzle.deleteDetail"), remove }, act);
  });
  return dialog(
    t("robozzle.levels"),
    () => act({ dialog: null }),
    primary(t("robozzle.newLevel"), () => act({ dialog: "new" })),
    toolbar(
      button(t("editor.make"), () => act(startEditing)),
      button(t("robozzle.openLink"), () => act({ dialog: "open" })),
    ),
    h("h2", {}, t("robozzle.lessons")),
    h("div", { class: "list" }, lessons),
    own.length > 0 && h("h2", {}, t("robozzle.ownLevels")),
    h("div", { class: "list" }, own.toReversed()),
  );
}

/** @param {NonNullable<State["renaming"]>} renaming @param {Act} act */
export function renameDialog({ name, title }, act) {
  return dialog(
    t("robozzle.rename"),
    () => act({ renaming: null }),
    form(
      () => act(rename),
      textField(t("editor.title"), title, (title) => act({ renaming: { name, title } }), {
        maxlength: MAX_TITLE,
        autofocus: true,
      }),
      submitButton(t("robozzle.rename"), { disabled: !title.trim() }),
    ),
  );
}
