// The server's list of variants, which every screen of checkers needs.

import { ask, forDisplay } from "../frame/tasks.js";

/** @import { Schemas } from "../frame/types.js" */
/** @typedef {{ variants: Schemas["VariantDescription"][] | null }} Listing */

/** @template {Listing} State @param {State} state @returns {import("../frame/tasks.js").Task<State> | null} */
export function variantsTask({ variants }) {
  /** @type {(state: State, reply: Schemas["VariantsReply"]) => State} */
  const listed = (state, { variants }) => ({ ...state, variants });
  return variants ? null : forDisplay(ask("/checkers/variants", undefined, listed));
}

/** @param {Listing} state @param {string} id */
export function variantOf({ variants }, id) {
  return /** @type {Schemas["VariantDescription"]} */ (variants?.find((variant) => variant.id === id));
}
