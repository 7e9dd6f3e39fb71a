// The server's refusals in a player's words. Its own `error` is written for programmers.

import { lookUp, t } from "../text/index.js";

/** @import { Schemas } from "./types.js" */

/** @type {[RegExp, import("../text/index.js").Key][]} For the codes that any field can have. */
const BY_FIELD = [
  [/^players|name$/, "refusal.field.name"],
  [/^rounds/, "refusal.field.rounds"],
  [/^invite/, "refusal.unknown_invite"],
  [/^(puzzle|level|link)/, "refusal.field.level"],
  [/^pdn/, "refusal.invalid_pdn"],
];

/** @param {{ code?: string, field?: Schemas["Failure"]["field"] }} failure */
export function explain({ code = "", field }) {
  const [, byField] = BY_FIELD.find(([pattern]) => pattern.test(field ?? "")) ?? [];
  return lookUp(`refusal.${code}`) ?? t(byField ?? "refusal.other");
}
