// Opening a level from a link or from robozzle.com's JSON, and sharing one.

import { explain } from "../frame/messages.js";
import { ask } from "../frame/tasks.js";
import {
  addressOf,
  checkbox,
  dialog,
  form,
  note,
  problem,
  shareable,
  submitButton,
  textField,
} from "../frame/widgets.js";
import { t } from "../text/index.js";
import { requestOf, taskOf, titleOf, write } from "./bench.js";
import { adopt } from "./state.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { State } from "./state.js" */
/** @typedef {import("../frame/runtime.js").Act<State>} Act */

/** The part of a link that turns hints off. It guides an honest pupil, and cannot stop one who edits the link. */
const HOMEWORK = "help=off";

/** @param {State} state @param {string} text @param {boolean} isSent @returns {State} */
export function paste(state, text, isSent) {
  if (isSent && !requestFor(text)) {
    return complain(paste(state, text, false), t("robozzle.notALevel"));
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
  if (!level.fn[0]) return complain(state, t("robozzle.noSlots"));
  const isHomework = state.pasted.text.trim().split(/[?&#]/).includes(HOMEWORK);
  const next = paste(adopt(state, level, isHomework), "", false);
  return {
    ...(program ? write(next, program) : next),
    message: t("robozzle.opened", { title: titleOf(level) }),
  };
}

/** @param {State} state */
export function shareTask(state) {
  /** @type {(state: State, reply: Schemas["RunReply"]) => State} */
  const shared = (state, { link }) => ({
    ...state,
    errand: null,
    sharing: { link, isHomework: taskOf(state).work.isHomework },
  });
  return (
    state.errand === "share" &&
    ask("/robozzle/run", requestOf(state), shared, { isOptional: true, refused: { errand: null } })
  );
}

/** @param {State} state @param {Act} act */
export function openDialog({ pasted }, act) {
  return dialog(
    t("robozzle.openLevel"),
    () => act({ dialog: null, pasted: { ...pasted, isSent: false, problem: null } }),
    form(
      () => act(paste, pasted.text, true),
      textField(t("robozzle.pasteHere"), pasted.text, (text) => act(paste, text, false), {
        rows: 4,
        autofocus: true,
      }),
      problem(pasted.problem),
      submitButton(pasted.isSent ? t("robozzle.opening") : t("robozzle.openIt")),
    ),
  );
}

/** @param {State} state @param {NonNullable<State["sharing"]>} sharing @param {Act} act */
export function shareDialog(state, { link, isHomework }, act) {
  const close = () => act({ sharing: null });
  if (!link) return dialog(t("share"), close, note(t("robozzle.tooLargeToShare")));
  const query = `?${link}${isHomework ? `&${HOMEWORK}` : ""}`;
  return dialog(
    t("share"),
    close,
    checkbox(t("robozzle.homework"), isHomework, (isHomework) => act({ sharing: { link, isHomework } }), {
      disabled: taskOf(state).work.isHomework,
    }),
    shareable(t("robozzle.linkToLevel"), addressOf(query.replace(/&program=[^&]*/, ""))),
    shareable(t("robozzle.linkToProgram"), addressOf(query)),
  );
}
