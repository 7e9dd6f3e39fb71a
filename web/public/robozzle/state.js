// The state of the RoboZZle tab, and its list of levels.

import { freshBench, turnTo } from "./bench.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Bench, Level } from "./bench.js" */

/**
 * @typedef {object} Own
 * @property {string | null} notice
 * @property {"levels" | "open" | "share" | null} dialog
 * @property {{ text: string, isSent: boolean, problem: string | null }} pasted
 * @property {string | null} link
 * @property {import("./editor.js").Draft | null} draft
 * @property {boolean} isEditing
 */
/** @typedef {Own & Bench} State */

/** @returns {State} */
export function fresh() {
  return {
    ...freshBench(),
    notice: null,
    dialog: null,
    pasted: { text: "", isSent: false, problem: null },
    link: null,
    draft: null,
    isEditing: false,
  };
}

/** @param {State} state @param {Schemas["Campaign"]} reply @returns {State} */
export function listed(state, { levels }) {
  return { ...state, lessons: levels.toSorted((a, b) => a.order - b.order) };
}

/** @param {State} state @param {string} current @returns {State} */
export function openLevel(state, current) {
  return { ...turnTo(state, current), dialog: null, isEditing: false };
}

/** Opens a level that is not a lesson, and keeps it. @param {State} state @param {Level} level @returns {State} */
export function adopt(state, level) {
  const known = state.own.findIndex((other) => JSON.stringify(other) === JSON.stringify(level));
  if (known >= 0) return openLevel(state, `own ${known}`);
  return openLevel({ ...state, own: [...state.own, level] }, `own ${state.own.length}`);
}
