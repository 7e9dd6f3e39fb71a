// The server's refusals in a player's words. Its own `error` is written for programmers.

/** @import { Schemas } from "./types.js" */

const NOT_THIS_MOVE = "That move cannot be played here.";

/** @type {Record<string, string>} */
const BY_CODE = {
  body_too_large: "That file is too large. Split it into smaller ones.",
  limit_exceeded: "That is more than Tablero can take: too long a game, or too large a file or board.",
  internal: "The server made a mistake. Nothing is lost.",
  too_many_requests: "That is too many matches for now. Wait a minute, and try again.",
  game_over: "The game is over.",

  invalid_fen: "That position cannot be read. It should look like B:W18,K32:B1,14.",
  invalid_board: "That board cannot be played on.",
  invalid_pdn: "No game of checkers could be read there.",
  unsupported_game_type: "That is not a kind of checkers that Tablero plays.",
  invalid_move: "That move cannot be read.",
  illegal_move: NOT_THIS_MOVE,
  wrong_side: NOT_THIS_MOVE,
  capture_required: "A capture must be made.",
  greater_capture_required: "A greater capture must be made.",
  unfinished_jump: "The capture must be finished.",
  ambiguous_move: "That move could mean more than one capture.",

  invalid_link: "That link is damaged or cut short. Copy all of it, and try again.",
  invalid_level: "That level cannot be played. It needs a star, and the robot must stand on a tile.",
  invalid_program: "The program in that link cannot be read.",
  too_many_slots: "That program is too long for its level.",
  paint_not_allowed: "That program paints, and its level has no such paint.",

  invalid_state: "The saved game is damaged. Start a new one.",
  unsupported_state_version: "The saved game comes from a newer Tablero than this server.",
  already_taken: "Someone was quicker. Choose another.",

  unauthorized: "This server does not let you do that. It may need a key to host matches.",
  unknown_match: "There is no such match. It may have expired.",
  unknown_invite: "No match has that code. Check it with your friend.",
  match_full: "That match has no seat left.",
  not_started: "The match has not started yet.",
  stale_turn: "The game had moved on, so that was not played.",
  not_your_turn: "It is not your turn.",
  no_draw_offer: "The offer of a draw no longer stands.",
};

/** @type {[RegExp, string][]} For the codes that any field can have. */
const BY_FIELD = [
  [/^players|name$/, "Each player needs a name, of up to 40 characters."],
  [/^rounds/, "Choose from 1 to 100 rounds."],
  [/^invite/, BY_CODE.unknown_invite],
  [/^(puzzle|level|link)/, "That is not a whole level. Paste the puzzle itself, or a link with its design."],
  [/^pdn/, BY_CODE.invalid_pdn],
];

/** @param {{ code?: string, field?: Schemas["Failure"]["field"] }} failure */
export function explain({ code = "", field }) {
  const byField = BY_FIELD.find(([pattern]) => pattern.test(field ?? ""));
  return BY_CODE[code] ?? byField?.[1] ?? "The server could not do that.";
}

/** Such as "1 coin" and "no coins". @param {number} count @param {string} noun */
export function some(count, noun) {
  return `${count || "no"} ${noun}${count === 1 ? "" : "s"}`;
}

/** Such as "Ana, Bo and Cy". @param {string[]} names */
export function together(names) {
  return new Intl.ListFormat("en-GB").format(names);
}
