// How the page speaks of checkers.

import { explain } from "../frame/messages.js";
import { lookUp, t } from "../text/index.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Ending } from "./tree.js" */

export const SIDES = /** @type {const} */ (["w", "b"]);
export const OTHER = /** @type {const} */ ({ w: "b", b: "w" });
/** The letters of the pieces on a `board`. */
export const PIECES = ["w", "W", "b", "B"];

/** @type {Partial<Record<Schemas["CheckersVerdict"], string>>} The mark for each kind of bad move. */
export const FAULTS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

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

/** @param {Schemas["Side"] | "both"} side */
export const sideName = (side) => t(`checkers.${side}`);
/** Undefined for an empty square. @param {string} letter */
export const pieceName = (letter) => lookUp(`checkers.piece.${letter}`);
/** @param {Schemas["VariantDescription"]} variant */
export const variantName = ({ id, name }) => lookUp(`variant.${id}.name`) ?? name;
/** @param {Schemas["VariantDescription"]} variant */
export const variantRules = ({ id, rules }) => lookUp(`variant.${id}.rules`) ?? rules;

/** Such as "Drawn: both sides agreed." @param {string} outcome @param {string | null} reason */
export function withReason(outcome, reason) {
  const because = lookUp(`ending.because.${reason}`);
  return because ? `${outcome}: ${because}.` : `${outcome}.`;
}

/** @param {Ending} ending */
export function endingText({ winner, reason }) {
  const namesLoser = reason === "resigned" || reason === "time";
  return withReason(t(`ending.${winner ?? "drawn"}`), namesLoser ? `${reason}.${winner}` : reason);
}

/** Why a move was refused. @param {Schemas["Failure"]} failure @param {Schemas["VariantDescription"]} variant */
export function refusalText(failure, variant) {
  const square = variant.squares.find(({ number }) => number === failure.rule?.square);
  return (
    lookUp(`rule.${failure.rule?.name}`, { square: square ? squareName(variant, square) : "" }) ?? explain(failure)
  );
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
  return variants.map((variant) => [variant.id, variantName(variant)]);
}

/** @template {Schemas["Side"] | "both"} Side @param {readonly Side[]} sides @returns {[Side, string][]} */
export function sideChoices(sides) {
  return sides.map((side) => [side, sideName(side)]);
}
