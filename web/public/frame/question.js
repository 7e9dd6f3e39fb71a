// Asking before something that is hard to undo. The runtime shows the question, and any answer but yes changes nothing.

import { t } from "../text/index.js";
import { h } from "./dom.js";
import { button, dialog, primary, toolbar } from "./widgets.js";

/**
 * @template State
 * @typedef {{ title: string, detail?: string, yes: string, no?: string, change: (state: State) => State }} Question
 */

/** @template State @param {State} state @param {Question<State>} question @returns {State} */
export function askFirst(state, question) {
  return { ...state, question };
}

/** @template State @param {Question<State>} question @param {import("./runtime.js").Act<State>} act */
export function questionDialog({ title, detail, yes, no = t("cancel"), change }, act) {
  const decline = () => act({});
  return dialog(
    title,
    decline,
    detail && h("p", {}, detail),
    toolbar(
      button(no, decline),
      primary(yes, () => act(change)),
    ),
  );
}
