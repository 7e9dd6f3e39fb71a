// RoboZZle. A run is played back from the server's trace.

import { benchTasks, lessonsTask } from "./bench.js";
import { draftTask } from "./editor.js";
import { generatorTask } from "./generator.js";
import { openTask, paste, shareTask } from "./links.js";
import { fresh } from "./state.js";
import { view } from "./view.js";

/** @import { State } from "./state.js" */

/** @param {State} state */
function tasks(state) {
  if (!state.lessons) return [lessonsTask(state)];
  return [...benchTasks(state), shareTask(state), openTask(state), draftTask(state), generatorTask(state)];
}

/** @type {import("../frame/runtime.js").App<State>} */
export const robozzle = {
  key: "robozzle",
  fresh,
  saved: ({ own, current, work, stepMs, pasted, draft, isEditing, wish }) => ({
    own,
    current,
    work,
    stepMs,
    pasted,
    draft,
    isEditing,
    wish,
  }),
  restored(state) {
    // An earlier release saved the verdict as words.
    const isOld = state.draft?.verdict && "text" in state.draft.verdict;
    return isOld && state.draft ? { ...state, draft: { ...state.draft, verdict: null } } : state;
  },
  cached: ({ lessons }) => ({ lessons }),
  open: (state, query) => paste(state, query, true),
  tasks,
  view,
};
