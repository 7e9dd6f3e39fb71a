// The server's refusals in a player's words. Its own `error` follows where that says more.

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

/** The fault is somewhere in what the user gave, and only the server's own words say where. */
const NEEDS_REASON = new Set([
  "invalid_board",
  "invalid_fen",
  "invalid_level",
  "invalid_link",
  "invalid_pdn",
  "invalid_program",
  "limit_exceeded",
  "paint_not_allowed",
  "too_many_slots",
  "unsupported_game_type",
]);

/** @param {{ code?: string, field?: Schemas["Failure"]["field"], error?: string }} failure */
export function explain({ code = "", field, error }) {
  const known = lookUp(`refusal.${code}`);
  if (known) return NEEDS_REASON.has(code) ? withServersReason(known, error) : known;
  const [, key = "refusal.other"] = BY_FIELD.find(([pattern]) => pattern.test(field ?? "")) ?? [];
  return key === "refusal.other" || key === "refusal.field.level" ? withServersReason(t(key), error) : t(key);
}

/** @param {string} message @param {string | undefined} reason It is in English. */
export function withServersReason(message, reason) {
  return reason ? t("refusal.reason", { message, reason: reason.replace(/\.?$/, ".") }) : message;
}
