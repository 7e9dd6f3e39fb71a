// Opening a level from a link or from robozzle.com's JSON, and sharing one.

import { explain } from "../frame/messages.js";
import { ask } from "../frame/tasks.js";
import { addressOf, dialog, form, note, problem, shareable, submitButton, textField } from "../frame/widgets.js";
import { adopt, write } from "./state.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { State } from "./state.js" */
/** @typedef {import("../frame/runtime.js").Act<State>} Act */

/** @param {State} state @param {string} text @param {boolean} isSent @returns {State} */
export function paste(state, text, isSent) {
  if (isSent && !requestFor(text)) {
    return complain(paste(state, text, false), "That is not a link or a whole puzzle. Paste all of it, from { to }.");
  }
  return { ...state, pasted: { text, isSent, problem: null } };
}

/** @param {State} state @param {string} problem @returns {State} */
function complain(state, problem) {
  return {
    ...state,
    notice: null,
    dialog: "open",
    isEditing: false,
    pasted: { ...state.pasted, isSent: false, problem },
  };
}

/** Running it is how any form of a level is turned into tiles. @param {string} text @returns {Schemas["RunRequest"] | null} */
function requestFor(text) {
  if (/^[^{]*(design|puzzle)=/.test(text)) {
    return text.includes("program=") ? { link: text.trim() } : { link: text.trim(), program: [] };
  }
  try {
    const json = JSON.parse(text);
    return "point" in json ? { level: json, program: [] } : { puzzle: json, program: [] };
  } catch {
    return null;
  }
}

/** @param {State} state */
export function openTask({ pasted }) {
  const request = pasted.isSent && requestFor(pasted.text);
  /** @type {(state: State, failure: Schemas["Failure"]) => State} */
  const refused = (state, failure) => complain(state, explain(failure));
  return request && ask("/robozzle/run", request, opened, { refused });
}

/** @param {State} state @param {Schemas["RunReply"]} reply @returns {State} */
function opened(state, { level, program }) {
  if (!level.fn[0]) return complain(state, "That puzzle has no slots in F1, so no program could run on it.");
  const next = paste(adopt(state, level), "", false);
  return { ...(program ? write(next, program) : next), message: `Opened “${level.title || "a shared level"}”.` };
}

/** @param {State} state @param {Schemas["RunReply"]} reply @returns {State} */
export function shared(state, { link }) {
  return { ...state, errand: null, dialog: "share", link };
}

/** @param {State} state @param {Act} act */
export function openDialog({ pasted }, act) {
  return dialog(
    "Open a level",
    () => act({ dialog: null }),
    form(
      () => act(paste, pasted.text, true),
      textField("A link, or a robozzle.com puzzle as JSON", pasted.text, (text) => act(paste, text, false), {
        rows: 4,
        autofocus: true,
      }),
      problem(pasted.problem),
      submitButton(pasted.isSent ? "Opening…" : "Open it"),
    ),
  );
}

/** @param {State} state @param {Act} act */
export function shareDialog({ link }, act) {
  const addresses = link
    ? [
        shareable("The level", addressOf(`?${link.replace(/&program=[^&]*/, "")}`)),
        shareable("The level and your program", addressOf(`?${link}`)),
      ]
    : [note("This level is too large for a link, which holds 12 by 16 tiles and 15 slots a function.")];
  return dialog("Share", () => act({ dialog: null }), addresses);
}
