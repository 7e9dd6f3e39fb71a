// Draws a level, its program and its controls.

import { classes, h } from "../frame/dom.js";
import { icon } from "../frame/icons.js";
import { button, card, dialog, iconButton, note, primary, screen, segments, toolbar } from "../frame/widgets.js";
import { labelled, t } from "../text/index.js";
import { boardView, sceneAfter } from "./board.js";
import { editorScreen, startEditing } from "./editor.js";
import { openDialog, shareDialog } from "./links.js";
import {
  COLORS,
  colorLetter,
  colorName,
  commandName,
  commandsOf,
  FIRST_CALL,
  FIRST_PAINT,
  instructionName,
  NONE,
} from "./program.js";
import {
  clearProgram,
  erase,
  levelsOf,
  openLevel,
  playRun,
  putCommand,
  putCondition,
  send,
  taskOf,
  undo,
} from "./state.js";

/** @import { State } from "./state.js" */
/** @typedef {import("../frame/runtime.js").Act<State>} Act */

/** @type {[number, import("../text/index.js").Key][]} */
const SPEEDS = [
  [500, "slow"],
  [220, "brisk"],
  [40, "robozzle.fast"],
];
const ARROWS = /** @type {const} */ (["up", "turnRight", "turnLeft"]);
const WAITS = /** @type {const} */ ({
  run: "starting",
  hint: "lookingForHint",
  solve: "robozzle.solving",
  share: "robozzle.linking",
});

/** @param {State} state @param {Act} act */
export function view(state, act) {
  const { lessons, run, errand, draft } = state;
  if (!lessons) return null;
  if (state.isEditing && draft) return [editorScreen(draft, act)];
  const { name, index, level, work } = taskOf(state);
  const entries = run?.reply.trace?.slice(0, run.shown) ?? [];
  const isRunning = run !== null && run.shown < run.last;
  const title = `${index < lessons.length ? `${index + 1}. ` : ""}${titleOf(level)}${work.isCleared ? " ✓" : ""}`;
  const running = run?.reply.result === "timeout" ? t("robozzle.endless") : t("robozzle.running");
  const outcome = run && (isRunning ? running : t(`robozzle.result.${run.reply.result}`));
  const goal = level.lesson ?? t("robozzle.goal");
  return [
    screen("robozzle", {
      status: (errand && t(WAITS[errand])) ?? outcome ?? state.message ?? goal,
      scores: button([title, h("span", { class: "note" }, t("robozzle.levels"))], () => act({ dialog: "levels" }), {
        class: "title",
      }),
      stage: [
        h("div", { key: name }, boardView(sceneAfter(level, entries), true)),
        !isRunning && run?.reply.result === "clear" && clearedCard(state, act),
      ],
      controls: [
        programView(state, entries.at(-1), act),
        palette(state, act),
        toolbar(
          isRunning
            ? primary(t("robozzle.stop"), () => act(send, null))
            : primary(t("robozzle.run"), () => act(send, "run")),
          isRunning ? button(t("skip"), () => act(playRun, Infinity)) : button(t("hint"), () => act(send, "hint")),
          button(t("undo"), () => act(undo), { disabled: work.undo.length === 0 }),
          button(t("robozzle.clear"), () => act(clearProgram)),
        ),
      ],
      panel: [
        card(
          t("robozzle.how"),
          level.about && note(level.about),
          note(t("robozzle.howFunctions")),
          note(t("robozzle.howColors")),
          segments(t("robozzle.speed"), labelled(SPEEDS), state.stepMs, (stepMs) => act({ stepMs })),
          toolbar(
            button(t("robozzle.solve"), () => act(send, "solve")),
            button(t("share"), () => act(send, "share")),
            button(t("robozzle.editCopy"), () => act(startEditing, level)),
          ),
        ),
      ],
    }),
    state.dialog === "levels" && levelsDialog(state, act),
    state.dialog === "open" && openDialog(state, act),
    state.dialog === "share" && shareDialog(state, act),
  ];
}

/** @param {{ title?: string }} level */
function titleOf({ title }) {
  return title || t("robozzle.untitled");
}

/** @param {number} command */
function commandView(command) {
  if (command >= FIRST_CALL) return `F${command - FIRST_CALL + 1}`;
  if (command >= FIRST_PAINT) return h("span", { class: `drop ${COLORS[command - FIRST_PAINT]}` }, icon("paint"));
  return command !== NONE && icon(ARROWS[command]);
}

/** @param {State} state @param {import("./program.js").Place | undefined} active @param {Act} act */
function programView(state, active, act) {
  const functions = taskOf(state).work.program.map((slots, fn) => {
    const buttons = slots.map(([command, condition], slot) =>
      button(commandView(command), () => act({ place: { fn, slot }, isFilled: false }), {
        class: classes("slot", COLORS[condition], active?.fn === fn && active.slot === slot && "active"),
        "data-color": condition !== NONE && colorLetter(condition),
        "aria-label": t("robozzle.slot", {
          fn: fn + 1,
          slot: slot + 1,
          instruction: instructionName([command, condition]),
        }),
        "aria-pressed": state.place.fn === fn && state.place.slot === slot,
      }),
    );
    return slots.length > 0 && h("div", { class: "function" }, h("b", {}, `F${fn + 1}`), h("div", {}, buttons));
  });
  return h("div", { class: "program" }, functions);
}

/** @param {State} state @param {Act} act */
function palette(state, act) {
  const commands = commandsOf(taskOf(state).level).map((command) => {
    const name = commandName(command);
    return button(commandView(command), () => act(putCommand, command), { "aria-label": name, title: name });
  });
  const conditions = COLORS.map((name, color) => {
    const label = t("robozzle.onlyOn", { color: colorName(color) });
    const props = { class: name, "aria-label": label, title: label };
    return button(colorLetter(color), () => act(putCondition, color), props);
  });
  const eraser = iconButton("close", t("robozzle.emptySlot"), () => act(erase));
  return h(
    "div",
    { class: "palette", role: "group", "aria-label": t("robozzle.commands") },
    commands,
    conditions,
    eraser,
  );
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
      next
        ? primary(t("robozzle.nextLesson"), () => act(openLevel, next.name))
        : primary(t("editor.make"), () => act(startEditing)),
      stay,
    ),
  );
}

/** @param {State} state @param {Act} act */
function levelsDialog(state, act) {
  const buttons = levelsOf(state).map(({ name, level }, index) => {
    const mark = state.work[name]?.isCleared && h("span", { class: "cleared" }, t("robozzle.clearedMark"));
    const label = level.lesson ? `${index + 1}. ${titleOf(level)}` : titleOf(level);
    return button([label, mark], () => act(openLevel, name), { "aria-current": name === taskOf(state).name });
  });
  return dialog(
    t("robozzle.levels"),
    () => act({ dialog: null }),
    toolbar(
      button(t("editor.make"), () => act(startEditing)),
      button(t("robozzle.openLink"), () => act({ dialog: "open" })),
    ),
    h("div", { class: "list" }, buttons),
  );
}
