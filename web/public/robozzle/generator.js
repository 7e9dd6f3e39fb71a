// Asking the server for a new level.

import { ask, randomSeed } from "../frame/tasks.js";
import { toggled } from "../frame/values.js";
import { checkbox, dialog, fieldGroup, form, segments, submitButton } from "../frame/widgets.js";
import { decimal, lookUp, t } from "../text/index.js";
import { adopt } from "./state.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { State } from "./state.js" */
/** @typedef {{ difficulty: number, concepts: string[] }} Wish */

const DIFFICULTIES = [1, 2, 3, 4];
const CONCEPTS = ["loop", "conditions", "functions", "paint", "stack"];
const GENERATING_MS = 10_000;
/** A title has only this many digits of the seed, which are enough to tell levels apart. */
const TITLE_DIGITS = 3;

/** @param {string} concept */
export const conceptName = (concept) => lookUp(`robozzle.concept.${concept}`) ?? concept;

/** @param {State} state @param {number} seed @returns {State} */
function askForLevel(state, seed) {
  return { ...state, generating: { ...state.wish, seed } };
}

/** @param {State} state */
export function generatorTask({ generating }) {
  return (
    generating &&
    ask("/robozzle/generate", generating, generated, { takesMs: GENERATING_MS, refused: { generating: null } })
  );
}

/** @param {State} state @param {Schemas["GenerateReply"]} reply @returns {State} */
function generated(state, { level, seed, difficulty, warning }) {
  const title = t("robozzle.newTitle", { seed: seed % 10 ** TITLE_DIGITS, difficulty: decimal(difficulty, 1) });
  const message = lookUp(`robozzle.${warning?.code}`) ?? null;
  return { ...adopt(state, { ...level, title }), generating: null, message };
}

/** @param {State} state @param {import("../frame/runtime.js").Act<State>} act */
export function generatorDialog({ wish, generating }, act) {
  const change = (/** @type {Partial<Wish>} */ changes) => act({ wish: { ...wish, ...changes }, generating: null });
  const concepts = CONCEPTS.map((concept) =>
    checkbox(conceptName(concept), wish.concepts.includes(concept), () =>
      change({ concepts: toggled(wish.concepts, concept) }),
    ),
  );
  return dialog(
    t("robozzle.newLevel"),
    () => act({ dialog: null, generating: null }),
    form(
      () => act(askForLevel, randomSeed()),
      segments(
        t("robozzle.difficulty"),
        DIFFICULTIES.map((level) => [level, String(level)]),
        wish.difficulty,
        (difficulty) => change({ difficulty }),
      ),
      fieldGroup(t("robozzle.concepts"), concepts),
      submitButton(t(generating ? "robozzle.generating" : "robozzle.generate"), { disabled: generating !== null }),
    ),
  );
}
