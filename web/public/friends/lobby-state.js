// The state of the Friends tab.

import { load } from "../frame/storage.js";
import { textField } from "../frame/widgets.js";
import { t } from "../text/index.js";
import { withTicket } from "./tickets.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Ticket } from "./tickets.js" */

/**
 * @typedef {object} State
 * @property {string | null} notice
 * @property {Schemas["VariantDescription"][] | null} variants
 * @property {Schemas["CampaignLevel"][] | null} lessons
 * @property {import("../robozzle/bench.js").Bench["own"]} own The levels that were made in the RoboZZle tab.
 * @property {Ticket[]} tickets Latest first.
 * @property {Record<string, Schemas["Match"] | null>} matches Those of the tickets, by id. Null if it has expired.
 * @property {string[]} stale The ids of those that are to be fetched again.
 * @property {typeof CHOICES} choices
 * @property {string} code What is in the field for an invite.
 * @property {string | null} linkedCode The invite in the page's address.
 * @property {boolean} isController Whether that invite came from a television.
 * @property {{ code: string, match?: Schemas["Match"], failure?: Schemas["Failure"] } | null} preview
 * @property {Schemas["MatchCreateRequest"] | null} creating
 * @property {Schemas["MatchQuickRequest"] | null} pairing
 * @property {Schemas["MatchJoinRequest"] | null} joining
 * @property {{ create?: Schemas["Failure"], join?: Schemas["Failure"] }} problems
 * @property {boolean} isAsking Whether it was this window that asked for a seat, and so goes to it.
 * @property {Ticket | null} leavingFor
 */
/** @typedef {import("../frame/runtime.js").Act<State>} Act */

export const CHOICES = {
  name: "",
  game: "checkers",
  variant: "english",
  side: "b",
  clock: "",
  friends: "1",
  bots: "0",
  rounds: "5",
  turn: "",
  isOnTelevision: false,
  /** The names of a race's levels. */
  levels: ["lesson 1", "lesson 2", "lesson 3"],
  duration: "",
  acceptsBots: true,
};
const MAX_NAME = 40;

function ownLevels() {
  const own = load("robozzle")?.own;
  return Array.isArray(own) ? own : [];
}

/** @param {URLSearchParams} query @returns {State} */
export function freshLobby(query) {
  const linkedCode = query.get("invite");
  return {
    notice: null,
    variants: null,
    lessons: null,
    own: ownLevels(),
    tickets: [],
    matches: {},
    stale: [],
    choices: CHOICES,
    code: linkedCode ?? "",
    linkedCode,
    isController: query.has("controller"),
    preview: null,
    creating: null,
    pairing: null,
    joining: null,
    problems: {},
    isAsking: false,
    leavingFor: null,
  };
}

/** @param {State} state @param {Partial<typeof CHOICES>} changes @returns {State} */
export function choose(state, changes) {
  return { ...state, choices: { ...state.choices, ...changes }, problems: {} };
}

/** @param {State} state @param {Ticket} ticket @returns {State} */
export function seated(state, ticket) {
  const tickets = withTicket(state.tickets, ticket);
  return {
    ...state,
    tickets,
    creating: null,
    pairing: null,
    joining: null,
    leavingFor: state.isAsking ? ticket : null,
  };
}

/** The refusal is shown in its form. @param {"create" | "join"} form @returns {(state: State, failure: Schemas["Failure"]) => State} */
export function refusedIn(form) {
  return (state, failure) => ({
    ...state,
    notice: null,
    creating: null,
    pairing: null,
    joining: null,
    problems: { [form]: failure },
  });
}

/** @param {State} state @param {Act} act */
export function nameField({ choices }, act) {
  return textField(t("lobby.name"), choices.name, (name) => act(choose, { name }), {
    maxlength: MAX_NAME,
    autocomplete: "nickname",
  });
}
