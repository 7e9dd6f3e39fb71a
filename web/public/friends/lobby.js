// Inviting a friend, joining one, and the way back to earlier matches.

import { variantsTask } from "../checkers/variants.js";
import { moverOf, sideChoices, variantChoices } from "../checkers/words.js";
import { h } from "../frame/dom.js";
import { explain } from "../frame/messages.js";
import { ask, perform } from "../frame/tasks.js";
import { card, dropDown, form, note, problem, row, segments, submitButton, textField } from "../frame/widgets.js";

/** @import { Schemas } from "../frame/types.js" */

/**
 * A seat that this browser holds. Its token cannot be had again.
 * @typedef {{ id: string, seat: number, token: string, invite: string, isHost: boolean, title: string }} Ticket
 */

/**
 * @typedef {object} State
 * @property {string | null} notice
 * @property {Schemas["VariantDescription"][] | null} variants
 * @property {Ticket[]} tickets Latest first.
 * @property {typeof CHOICES} choices
 * @property {string} code
 * @property {boolean} isInvited Whether the code came in a link.
 * @property {Schemas["MatchCreateRequest"] | null} creating
 * @property {Schemas["MatchJoinRequest"] | null} joining
 * @property {{ create?: string, join?: string }} problems
 * @property {boolean} isAsking Whether it was this window that asked for a seat, and so goes to it.
 * @property {Ticket | null} leavingFor
 */
/** @typedef {import("../frame/runtime.js").Act<State>} Act */

const CHOICES = {
  name: "",
  game: "checkers",
  variant: "english",
  side: "b",
  clock: "",
  friends: "1",
  bots: "0",
  rounds: "5",
  turn: "",
};
/** @type {[string, string][]} Minutes, and the seconds that a move adds. */
const CLOCKS = [
  ["", "No clock"],
  ["1+0", "1 minute"],
  ["3+2", "3 min + 2 s"],
  ["5+3", "5 min + 3 s"],
  ["15+10", "15 min + 10 s"],
];
/** @type {[string, string][]} */
const TURNS = [
  ["", "No limit"],
  ["30", "30 seconds"],
  ["120", "2 minutes"],
];
const PARTY_SEATS = 4;
const BOT_LEVEL = 5;
const TOKEN_BYTES = 16;

/** With a token of our own, creating and joining can be sent again and give the same seat. */
function randomToken() {
  return Array.from(crypto.getRandomValues(new Uint8Array(TOKEN_BYTES)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
}

/** A code as it may be typed, or a whole link, reduced to its letters. @param {string} text */
function bareCode(text) {
  return text
    .replace(/^.*invite=/, "")
    .replace(/[^a-z0-9]/gi, "")
    .toUpperCase();
}

/** @param {State} state @param {string} token @returns {State} */
function create(state, token) {
  const { name, game, variant, side, clock, friends, bots, rounds, turn } = state.choices;
  const host = { name: name.trim() || "Host" };
  if (game === "party") {
    const others = [...Array(Number(friends)).fill({}), ...Array(Number(bots)).fill({ bot: BOT_LEVEL })];
    const seats = [host, ...others].slice(0, PARTY_SEATS);
    return {
      ...state,
      isAsking: true,
      creating: { game, token, seats, rounds: Number(rounds) || 0, turn_ms: turn ? 1000 * Number(turn) : null },
    };
  }
  const movesFirst = moverOf(state.variants?.find(({ id }) => id === variant)?.fen ?? "") === side;
  const [minutes, seconds] = clock.split("+").map(Number);
  const timing = clock ? { initial_ms: 60_000 * minutes, increment_ms: 1000 * seconds } : undefined;
  return {
    ...state,
    isAsking: true,
    creating: { game, token, variant, seats: movesFirst ? [host, {}] : [{}, host], clock: timing },
  };
}

/** @param {State} state @param {string} token @returns {State} */
function join(state, token) {
  const invite = bareCode(state.code);
  const held = state.tickets.find((ticket) => bareCode(ticket.invite) === invite && !ticket.isHost);
  return held
    ? { ...state, leavingFor: held }
    : { ...state, isAsking: true, joining: { invite, token, name: state.choices.name.trim() || "Guest" } };
}

/** @param {State} state @param {string} query @returns {State} */
function followInvite(state, query) {
  const code = new URLSearchParams(query).get("invite") ?? "";
  const held = state.tickets.find((ticket) => bareCode(ticket.invite) === bareCode(code) && !ticket.isHost);
  return { ...state, code, isInvited: true, leavingFor: held ?? null };
}

/** @param {State} state @param {Schemas["MatchCreateReply"] | Schemas["MatchJoinReply"]} reply @returns {State} */
function seated(state, reply) {
  const { match, seat, token } = reply;
  const isHost = "invite" in reply;
  const game =
    state.variants?.find(({ id }) => id === match.checkers?.variant)?.name ??
    (match.game === "party" ? "Datos Party" : "Checkers");
  const invite = (isHost ? reply.invite : state.joining?.invite) ?? "";
  const title = `${game}, as ${match.seats[seat ?? 0].name}`;
  const ticket = { id: match.id, seat: seat ?? 0, token: token ?? "", invite, isHost, title };
  const tickets = [ticket, ...state.tickets.filter((other) => other.token !== token)];
  return { ...state, tickets, creating: null, joining: null, leavingFor: state.isAsking ? ticket : null };
}

/** @param {Ticket} ticket */
const placeOf = ({ id, seat }) => `#match/${id}/${seat}`;

/** @param {State} state */
function tasks(state) {
  const { variants, creating, joining, leavingFor } = state;
  /** @type {(form: "create" | "join") => (state: State, failure: Schemas["Failure"]) => State} */
  const refusal = (form) => (state, failure) => ({
    ...state,
    notice: null,
    creating: null,
    joining: null,
    problems: { [form]: explain(failure) },
  });
  if (!variants) return [variantsTask(state)];
  return [
    creating && ask("/matches", creating, seated, { refused: refusal("create") }),
    joining && ask("/matches/join", joining, seated, { refused: refusal("join") }),
    leavingFor &&
      perform(
        "leave",
        () => location.assign(placeOf(leavingFor)),
        (/** @type {State} */ state) => /** @type {State} */ ({ ...state, leavingFor: null }),
      ),
  ];
}

/** @param {State} state @param {Act} act */
function view(state, act) {
  const { variants, choices, code, tickets, problems, isInvited } = state;
  if (!variants) return null;
  const choose = (/** @type {keyof typeof CHOICES} */ field) => (/** @type {string} */ value) =>
    act({ choices: { ...choices, [field]: value }, problems: {} });
  const counts = (/** @type {number} */ low, /** @type {number} */ high) =>
    Array.from(
      { length: high - low + 1 },
      (_, index) => /** @type {[string, string]} */ ([`${low + index}`, `${low + index}`]),
    );
  const name = textField("Your name", choices.name, choose("name"), { maxlength: 40, autocomplete: "nickname" });
  const mostBots = PARTY_SEATS - 1 - Number(choices.friends);
  const settings =
    choices.game === "checkers"
      ? [
          dropDown("Variant", variantChoices(variants), choices.variant, choose("variant")),
          row(
            segments("You play", sideChoices(["b", "w"]), choices.side, choose("side")),
            dropDown("Clock", CLOCKS, choices.clock, choose("clock")),
          ),
        ]
      : [
          row(
            dropDown("Friends", counts(1, PARTY_SEATS - 1), choices.friends, choose("friends")),
            dropDown("Bots", counts(0, mostBots), String(Math.min(mostBots, Number(choices.bots))), choose("bots")),
          ),
          row(
            textField("Rounds", choices.rounds, choose("rounds"), { inputmode: "numeric" }),
            dropDown("Time for a turn", TURNS, choices.turn, choose("turn")),
          ),
        ];
  const inviting = form(
    () => act(create, randomToken()),
    segments(
      "Game",
      [
        ["checkers", "Checkers"],
        ["party", "Datos Party"],
      ],
      choices.game,
      choose("game"),
    ),
    name,
    settings,
    problem(problems.create),
    submitButton("Make an invite", { disabled: state.creating !== null }),
  );
  const joining = form(
    () => act(join, randomToken()),
    textField("Invite code", code, (code) => act({ code, problems: {} }), {
      autocomplete: "off",
      autocapitalize: "characters",
    }),
    name,
    tickets.some(({ invite }) => invite && bareCode(invite) === bareCode(code)) &&
      note("You have a seat in this match already. It is listed on this page."),
    problem(problems.join),
    submitButton("Join", { disabled: state.joining !== null || !bareCode(code) }),
  );
  const links = tickets.map((ticket) =>
    h("a", { class: "button", href: placeOf(ticket) }, ticket.title, h("span", { class: "note" }, ticket.invite)),
  );
  return [
    h(
      "div",
      { class: "columns" },
      !isInvited && card("Invite a friend", inviting),
      h(
        "div",
        { class: "stack" },
        card(isInvited ? "You are invited to play" : "Join a friend", joining),
        links.length > 0 && card("Your matches", h("div", { class: "list" }, links)),
      ),
    ),
  ];
}

/** @type {import("../frame/runtime.js").App<State>} */
export const lobby = {
  key: "friends",
  fresh: () => ({
    notice: null,
    variants: null,
    tickets: [],
    choices: CHOICES,
    code: "",
    isInvited: false,
    creating: null,
    joining: null,
    problems: {},
    isAsking: false,
    leavingFor: null,
  }),
  saved: ({ tickets, choices, creating, joining }) => ({ tickets, choices, creating, joining }),
  cached: ({ variants, code, isInvited, isAsking }) => ({ variants, code, isInvited, isAsking }),
  open: followInvite,
  tasks,
  view,
};
