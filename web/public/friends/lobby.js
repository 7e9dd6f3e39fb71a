// The Friends tab: a new match, an invite from a friend, and the way back to earlier matches.

import { variantsTask } from "../checkers/variants.js";
import { h } from "../frame/dom.js";
import { perform } from "../frame/tasks.js";
import { creatingCard, creatingTasks } from "./creating.js";
import { followInvite, joiningCard, joiningTasks } from "./joining.js";
import { CHOICES, freshLobby } from "./lobby-state.js";
import { listTasks, myMatchesCard } from "./my-matches.js";
import { LOBBY_KEY, placeOf } from "./tickets.js";

/** @import { State } from "./lobby-state.js" */

/** @param {string} query It stays in the address, so that an invite outlasts a reload. @returns {import("../frame/runtime.js").App<State>} */
export function lobby(query) {
  return {
    key: LOBBY_KEY,
    fresh: () => freshLobby(new URLSearchParams(query)),
    saved: ({ tickets, choices, creating, pairing, joining }) => ({ tickets, choices, creating, pairing, joining }),
    // An earlier release had fewer choices.
    restored: (state) => ({ ...state, choices: { ...CHOICES, ...state.choices } }),
    cached: ({ variants, lessons, matches, code, preview, isAsking }) => ({
      variants,
      lessons,
      matches,
      code,
      preview,
      isAsking,
    }),
    open: followInvite,
    tasks,
    view,
  };
}

/** @param {State} state */
function tasks(state) {
  const { leavingFor, linkedCode } = state;
  if (leavingFor) {
    // Back would otherwise return to the invite, which leads here again.
    const go = () => (linkedCode ? location.replace(placeOf(leavingFor)) : location.assign(placeOf(leavingFor)));
    return [
      perform("leave", go, (/** @type {State} */ state) => /** @type {State} */ ({ ...state, leavingFor: null })),
    ];
  }
  return [variantsTask(state), ...creatingTasks(state), ...joiningTasks(state), ...listTasks(state)];
}

/** @param {State} state @param {import("./lobby-state.js").Act} act */
function view(state, act) {
  if (!state.variants) return null;
  const [matches, creating, joining] = [myMatchesCard(state, act), creatingCard(state, act), joiningCard(state, act)];
  // A phone shows one column after the other, so what the visitor came for is first.
  const columns = state.linkedCode === null ? [[matches, creating], [joining]] : [[joining, matches], [creating]];
  return [
    h(
      "div",
      { class: "columns" },
      columns.map((cards) => h("div", { class: "stack" }, cards)),
    ),
  ];
}
