// The state of the RoboZZle tab, and its list of levels.

import { isSame } from "../frame/values.js";
import { changeWork, freshBench, levelsOf, taskOf, turnTo } from "./bench.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Bench, Level } from "./bench.js" */

/**
 * @typedef {object} Own
 * @property {string | null} notice
 * @property {"levels" | "open" | "new" | null} dialog
 * @property {{ text: string, isSent: boolean, problem: string | null }} pasted
 * @property {{ name: string, title: string } | null} renaming
 * @property {{ link: string | null, isHomework: boolean } | null} sharing
 * @property {import("./editor.js").Draft | null} draft
 * @property {import("./generator.js").Wish} wish
 * @property {Schemas["GenerateRequest"] | null} generating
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
    renaming: null,
    sharing: null,
    draft: null,
    wish: { difficulty: 2, concepts: [] },
    generating: null,
    isEditing: false,
  };
}

/** @param {State} state @param {string} current @returns {State} */
export function openLevel(state, current) {
  return { ...turnTo(state, current), dialog: null, isEditing: false };
}

/** Opens a level that is not a lesson, and keeps it. One that is kept already may have been renamed. @param {State} state @param {Level} level @returns {State} */
export function adopt(state, level, isHomework = false) {
  const isKnown = (/** @type {Level | null} */ other, /** @type {number} */ index) =>
    other !== null &&
    isSame({ ...other, title: undefined }, { ...level, title: undefined }) &&
    isHomework === Boolean(state.work[`own ${index}`]?.isHomework);
  const known = state.own.findIndex(isKnown);
  if (known >= 0) return openLevel(state, `own ${known}`);
  return changeWork(openLevel({ ...state, own: [...state.own, level] }, `own ${state.own.length}`), { isHomework });
}

/** The same for a level from the editor, whose title is the newer one. @param {State} state @param {Level} level */
export function saveLevel(state, level) {
  const next = adopt(state, level);
  return changeOwn(next, taskOf(next).name, () => level);
}

/** @param {State} state @param {string} name @param {(level: Level) => Level | null} change @returns {State} */
function changeOwn(state, name, change) {
  return { ...state, own: state.own.map((level, index) => (level && `own ${index}` === name ? change(level) : level)) };
}

/** @param {State} state @returns {State} */
export function rename(state) {
  if (!state.renaming) return state;
  const { name, title } = state.renaming;
  return changeOwn({ ...state, renaming: null }, name, (level) => ({ ...level, title: title.trim() }));
}

/** @param {State} state @param {string} name @returns {State} */
export function deleteLevel(state, name) {
  const { [name]: deleted, ...work } = state.work;
  const next = changeOwn({ ...state, work }, name, () => null);
  return state.current === name ? turnTo(next, levelsOf(next)[0].name) : next;
}
