// The screen on which a program is written and run.

import { classes, h } from "../frame/dom.js";
import { icon } from "../frame/icons.js";
import { button, card, iconButton, inViewOf, note, primary, screen, segments, toolbar } from "../frame/widgets.js";
import { labelled, t } from "../text/index.js";
import {
  chooseSlot,
  cursorOf,
  erase,
  isPlayingBack,
  playRun,
  putCommand,
  putCondition,
  send,
  taskOf,
  undo,
  write,
} from "./bench.js";
import { boardView, STARRED, sceneAfter } from "./board.js";
import {
  COLORS,
  colorLetter,
  colorName,
  commandName,
  commandsOf,
  conditional,
  FIRST_CALL,
  FIRST_PAINT,
  instructionName,
  NONE,
} from "./program.js";

/** @import { Child } from "../frame/dom.js" */
/** @import { Bench } from "./bench.js" */
/** @import { Act } from "../frame/runtime.js" */

/**
 * @typedef {object} Parts
 * @property {Child} heading
 * @property {boolean} hasHints
 * @property {() => void} onRun
 * @property {Child} cleared What is shown when a run has cleared the level.
 * @property {Child[]} panel
 */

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

/** @template {Bench} State @param {State} state @param {Parts} parts @param {Act<State>} act */
export function benchScreen(state, { heading, hasHints, onRun, cleared, panel }, act) {
  const { run } = state;
  const { name, level, work } = taskOf(state);
  const entries = run?.reply.trace?.slice(0, run.shown) ?? [];
  const isRunning = isPlayingBack(state);
  return screen("robozzle", {
    status: status(state),
    scores: heading,
    stage: [
      h("div", { key: name }, boardView(sceneAfter(level, entries), true)),
      // It goes when the run ends, so it is where a late tap finds nothing else.
      isRunning && button(t("skip"), () => act(playRun, Infinity), { class: "skip" }),
      !isRunning && run?.reply.result === "clear" && cleared,
    ],
    controls: [
      programView(state, entries.at(-1), act),
      palette(state, act),
      toolbar(
        isRunning ? primary(t("robozzle.stop"), () => act(send, null)) : primary(t("robozzle.run"), onRun),
        hasHints && button(t("hint"), () => act(send, "hint"), { disabled: isRunning }),
        button(t("undo"), () => act(undo), { disabled: work.undo.length === 0 }),
        button(t("robozzle.clear"), () => act(write, [])),
      ),
    ],
    panel,
  });
}

/** @param {Bench} state */
function status(state) {
  const { errand, run, message } = state;
  if (errand) return t(WAITS[errand]);
  if (!run) return message ?? taskOf(state).level.lesson ?? t("robozzle.goal");
  if (isPlayingBack(state)) return t(run.reply.result === "timeout" ? "robozzle.endless" : "robozzle.running");
  const result = t(`robozzle.result.${run.reply.result}`);
  return run.reply.result === "end" ? `${result} ${adviceAfterEnd(taskOf(state).work.program, run.reply)}` : result;
}

/** Why a program did not repeat. @param {import("./program.js").Program} program @param {import("../frame/types.js").Schemas["RunReply"]} reply */
function adviceAfterEnd(program, { robot, board }) {
  const last = program[0].findLast(([command]) => command !== NONE) ?? [NONE, NONE];
  const [[command, condition], color] = [last, board[robot.row][robot.col] % STARRED];
  if (command >= FIRST_CALL && condition !== NONE && condition !== color) {
    return t("robozzle.skippedCall", {
      instruction: conditional(`F${command - FIRST_CALL + 1}`, condition),
      color: colorName(color),
    });
  }
  return program.flat().some(([command]) => command === FIRST_CALL) ? "" : t("robozzle.addRepeat");
}

/** @template {Bench} State @param {State} state @param {Act<State>} act @param {Child[]} more */
export function helpCard(state, act, ...more) {
  const { about } = taskOf(state).level;
  return card(
    t("robozzle.how"),
    about && note(about),
    note(t("robozzle.howFunctions")),
    note(t("robozzle.howColors")),
    segments(t("robozzle.speed"), labelled(SPEEDS), state.stepMs, (stepMs) => act((state) => ({ ...state, stepMs }))),
    more,
  );
}

/** @param {number} command */
function commandView(command) {
  if (command >= FIRST_CALL) return `F${command - FIRST_CALL + 1}`;
  if (command >= FIRST_PAINT) return h("span", { class: `drop ${COLORS[command - FIRST_PAINT]}` }, icon("paint"));
  return command !== NONE && icon(ARROWS[command]);
}

/** @template {Bench} State @param {State} state @param {import("./program.js").Place | undefined} active @param {Act<State>} act */
function programView(state, active, act) {
  const cursor = cursorOf(state);
  const followed = active ?? cursor;
  const functions = taskOf(state).work.program.map((slots, fn) => {
    const buttons = slots.map(([command, condition], slot) =>
      button(
        [commandView(command), followed.fn === fn && followed.slot === slot && inViewOf(".program")],
        () => act(chooseSlot, { fn, slot }),
        {
          class: classes("slot", COLORS[condition], active?.fn === fn && active.slot === slot && "active"),
          "data-color": condition !== NONE && colorLetter(condition),
          "aria-label": t("robozzle.slot", {
            fn: fn + 1,
            slot: slot + 1,
            instruction: instructionName([command, condition]),
          }),
          "aria-pressed": cursor.fn === fn && cursor.slot === slot,
        },
      ),
    );
    return slots.length > 0 && h("div", { class: "function" }, h("b", {}, `F${fn + 1}`), h("div", {}, buttons));
  });
  return h("div", { class: "program" }, functions);
}

/** @template {Bench} State @param {State} state @param {Act<State>} act */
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
