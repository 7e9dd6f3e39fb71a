// Draws a level, its program and its controls.

import { classes, h } from "../frame/dom.js";
import { icon } from "../frame/icons.js";
import { some } from "../frame/messages.js";
import {
  button,
  card,
  dialog,
  iconButton,
  loading,
  note,
  primary,
  screen,
  segments,
  toolbar,
} from "../frame/widgets.js";
import { boardView, sceneAfter } from "./board.js";
import { editorScreen, startEditing } from "./editor.js";
import { openDialog, shareDialog } from "./links.js";
import { COLORS, commandName, commandsOf, FIRST_CALL, FIRST_PAINT, instructionName, NONE } from "./program.js";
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

/** @type {[number, string][]} */
const SPEEDS = [
  [500, "Slow"],
  [220, "Brisk"],
  [40, "Fast"],
];
const ARROWS = /** @type {const} */ (["up", "turnRight", "turnLeft"]);
const WAITS = {
  run: "Starting…",
  hint: "Looking for a hint…",
  solve: "Looking for a solution…",
  share: "Making a link…",
};
const RESULTS = {
  clear: "Cleared! The robot has every star.",
  fell: "Oops, the robot fell off. Change the program, and try again.",
  timeout: "This program goes on and on, and never gets every star.",
  end: "The program ended with stars left. Put F1 at its end to repeat it.",
};

/** @param {State} state @param {Act} act */
export function view(state, act) {
  const { lessons, run, errand, draft } = state;
  if (!lessons) return [loading()];
  if (state.isEditing && draft) return [editorScreen(draft, act)];
  const { name, index, level, work } = taskOf(state);
  const entries = run?.reply.trace?.slice(0, run.shown) ?? [];
  const isRunning = run !== null && run.shown < run.last;
  const title = `${index < lessons.length ? `${index + 1}. ` : ""}${titleOf(level)}${work.isCleared ? " ✓" : ""}`;
  const running = run?.reply.result === "timeout" ? "This program never ends. Here is how it starts…" : "Running…";
  const outcome = run && (isRunning ? running : RESULTS[run.reply.result]);
  const goal = level.lesson ?? "Fill the slots so that the robot collects every star.";
  return [
    screen("robozzle", {
      status: (errand && WAITS[errand]) ?? outcome ?? state.message ?? goal,
      scores: button([title, h("span", { class: "note" }, "Levels")], () => act({ dialog: "levels" }), {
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
          isRunning ? primary("Stop", () => act(send, null)) : primary("Run", () => act(send, "run")),
          isRunning ? button("Skip", () => act(playRun, Infinity)) : button("Hint", () => act(send, "hint")),
          button("Undo", () => act(undo), { disabled: work.undo.length === 0 }),
          button("Clear", () => act(clearProgram)),
        ),
      ],
      panel: [
        card(
          "How it works",
          level.about && note(level.about),
          note(
            "The robot does the slots of F1 from left to right. The command F1 starts them again, so it repeats the program.",
          ),
          note("A colour makes the chosen slot happen only on tiles of that colour."),
          segments("Speed", SPEEDS, state.stepMs, (stepMs) => act({ stepMs })),
          toolbar(
            button("Solve it for me", () => act(send, "solve")),
            button("Share", () => act(send, "share")),
            button("Edit a copy", () => act(startEditing, level)),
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
  return title || "A shared level";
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
        "data-color": COLORS[condition]?.[0],
        "aria-label": `F${fn + 1} slot ${slot + 1}: ${instructionName([command, condition])}`,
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
    const props = { class: name, "aria-label": `only on ${name}`, title: `only on ${name}` };
    return button(name[0].toUpperCase(), () => act(putCondition, color), props);
  });
  const eraser = iconButton("close", "empty the slot", () => act(erase));
  return h("div", { class: "palette", role: "group", "aria-label": "Commands" }, commands, conditions, eraser);
}

/** @param {State} state @param {Act} act */
function clearedCard(state, act) {
  const lessons = levelsOf(state).slice(0, state.lessons?.length);
  const { index } = taskOf(state);
  const stay = button("Stay here", () => act(send, null));
  const next = lessons[index + 1];
  const left = lessons.filter(({ name }) => !state.work[name]?.isCleared).length;
  const isLast = index === lessons.length - 1;
  return h(
    "div",
    { class: "card overlay" },
    h("h2", {}, isLast ? "★ That was the last lesson! ★" : "★ Cleared! ★"),
    isLast &&
      h(
        "p",
        {},
        left === 0
          ? "You have cleared them all. Now make a level for a friend."
          : `${some(left, "lesson")} still to clear.`,
      ),
    toolbar(
      next ? primary("Next lesson", () => act(openLevel, next.name)) : primary("Make a level", () => act(startEditing)),
      stay,
    ),
  );
}

/** @param {State} state @param {Act} act */
function levelsDialog(state, act) {
  const buttons = levelsOf(state).map(({ name, level }, index) => {
    const mark = state.work[name]?.isCleared && h("span", { class: "cleared" }, "✓ cleared");
    const label = level.lesson ? `${index + 1}. ${titleOf(level)}` : titleOf(level);
    return button([label, mark], () => act(openLevel, name), { "aria-current": name === taskOf(state).name });
  });
  return dialog(
    "Levels",
    () => act({ dialog: null }),
    toolbar(
      button("Make a level", () => act(startEditing)),
      button("Open a link or puzzle", () => act({ dialog: "open" })),
    ),
    h("div", { class: "list" }, buttons),
  );
}
