// RoboZZle. A run is played back from the server's trace.

import { after, ask, forDisplay } from "../frame/tasks.js";
import { draftTask } from "./editor.js";
import { openTask, paste, shared } from "./links.js";
import { sendable } from "./program.js";
import { fresh, hinted, listed, playRun, ran, solved, taskOf } from "./state.js";
import { view } from "./view.js";

/** @import { State } from "./state.js" */

/** A longer run is sped up to fit. */
const LONGEST_RUN_MS = 20_000;
const FRAME_MS = 30;

/** @param {State} state */
function errandTask(state) {
  const { level, work } = taskOf(state);
  const request = { level, program: sendable(work.program) };
  const options = { refused: { errand: null } };
  switch (state.errand) {
    case "run":
      return ask("/robozzle/run", { ...request, trace: true }, ran, options);
    case "hint":
      return ask("/robozzle/hint", request, hinted, options);
    case "solve":
      return ask("/robozzle/solve", { level }, solved, options);
    case "share":
      return ask("/robozzle/run", request, shared, options);
  }
}

/** @param {State} state */
function playback({ run, stepMs }) {
  if (!run || run.shown === run.last) return null;
  const ms = Math.min(stepMs, LONGEST_RUN_MS / run.last);
  const entries = Math.ceil(FRAME_MS / ms);
  return after(`playback ${ms}`, ms * entries, (/** @type {State} */ state) => playRun(state, entries));
}

/** @param {State} state */
function tasks(state) {
  if (!state.lessons) return [forDisplay(ask("/robozzle/levels", undefined, listed))];
  return [errandTask(state), playback(state), openTask(state), draftTask(state)];
}

/** @type {import("../frame/runtime.js").App<State>} */
export const robozzle = {
  key: "robozzle",
  fresh,
  saved: ({ own, current, work, stepMs, pasted, draft, isEditing }) => ({
    own,
    current,
    work,
    stepMs,
    pasted,
    draft,
    isEditing,
  }),
  cached: ({ lessons }) => ({ lessons }),
  open: (state, query) => paste(state, query, true),
  tasks,
  view,
};
