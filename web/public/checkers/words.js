// How the page speaks of checkers.

/** @import { Schemas } from "../frame/types.js" */
/** @import { Ending } from "./tree.js" */

export const SIDES = { w: "White", b: "Black" };
export const OTHER = /** @type {const} */ ({ w: "b", b: "w" });

/** @type {Record<string, string>} */
export const PIECES = { w: "white man", W: "white king", b: "black man", B: "black king" };

/** @type {Record<string, string>} */
const REASONS = {
  no_moves: "a side has no move left",
  promotion: "a man was crowned",
  repetition: "the same position has come up again and again",
  forty_moves: "forty moves have passed with no progress",
  no_progress: "too many moves have passed with no progress",
  ending_limit: "this ending has run out of moves",
  move_limit: "the game is too long",
  resigned: "the other side resigned",
  agreed: "both sides agreed",
  time: "the other side ran out of time",
};

/** @type {Partial<Record<Schemas["CheckersVerdict"], { mark: string, name: string }>>} */
export const FAULTS = {
  inaccuracy: { mark: "?!", name: "an inaccuracy" },
  mistake: { mark: "?", name: "a mistake" },
  blunder: { mark: "??", name: "a blunder" },
};

/** @type {Record<string, string>} The commonest numbered annotations of PDN. */
export const GLYPHS = {
  $1: "!",
  $2: "?",
  $3: "!!",
  $4: "??",
  $5: "!?",
  $6: "?!",
  $7: "*",
  $10: "=",
  $14: "+=",
  $15: "=+",
};

/** Such as ": both sides agreed". @param {string | null} reason */
export function because(reason) {
  return reason && Object.hasOwn(REASONS, reason) ? `: ${REASONS[reason]}` : "";
}

/** @param {Ending} ending */
export function endingText({ winner, reason }) {
  return `${winner ? `${SIDES[winner]} wins` : "Drawn"}${because(reason)}.`;
}

/** The side to move in a FEN that the server wrote. @param {string} fen @returns {Schemas["Side"]} */
export function moverOf(fen) {
  return fen.startsWith("W") ? "w" : "b";
}

/** @param {Schemas["VariantDescription"]} variant @param {Schemas["VariantSquare"]} square */
export function squareName({ notation }, { number, name }) {
  return notation === "names" ? name : String(number);
}

/** @param {Schemas["VariantDescription"][]} variants @returns {[string, string][]} */
export function variantChoices(variants) {
  return variants.map(({ id, name }) => [id, name]);
}
