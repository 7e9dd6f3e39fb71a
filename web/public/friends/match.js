// A hosted match. The page asks for whatever follows the version that it has, and the server holds that request until
// there is something. So coming back after any gap is the same as never having left.

import { guessTask, putDown } from "../checkers/picking.js";
import { variantsTask } from "../checkers/variants.js";
import { h } from "../frame/dom.js";
import { explain } from "../frame/messages.js";
import { after, ask, forDisplay } from "../frame/tasks.js";
import { addressOf, card, note, shareable } from "../frame/widgets.js";
import { goTask, KEYS } from "../party/minigame.js";
import { reelTask } from "../party/reel.js";
import { promptOf, tableScreen } from "../party/table.js";
import { checkersScreen } from "./checkers.js";
import { accepted, fresh, heard, ourTurn, seatOf, send, timeLeft } from "./state.js";
import { findTicket } from "./tickets.js";
import { clockText } from "./words.js";

/** @import { State } from "./state.js" */

const WAIT_MS = 20_000;
const TICK_MS = 200;

/** @param {string} id @param {string | undefined} seat @returns {import("../frame/runtime.js").App<State>} */
export function hostedMatch(id, seat) {
  const ticket = findTicket(id, seat);
  return {
    key: `match.${id}.${ticket?.seat}`,
    fresh: () => fresh(ticket),
    saved: ({ action, go, goTurn, seenPhrase }) => ({ action, go, goTurn, seenPhrase }),
    cached: ({ variants, match, heardAt, now, log, reel, results }) => ({
      variants,
      match,
      heardAt,
      now,
      log,
      reel,
      results,
    }),
    tasks: (state) => tasks(state, id),
    view,
    isTimed: ({ ticket, match }) => ticket !== null && match?.status === "playing" && match.deadline !== null,
    hasSecret: ({ match }) => match?.party?.pending.type === "minigame",
    keys: { ...KEYS, Escape: (state) => (seatOf(state) === null ? state : putDown(state)) },
  };
}

/** @param {State} state @param {string} id */
function tasks(state, id) {
  const { match, ticket, action } = state;
  const longPollMs = match ? WAIT_MS : undefined;
  const query = `after=${match?.version ?? 0}&history=${match?.history ?? ""}`;
  const isTimed = match?.status === "playing" && (match.remaining_ms || match.turn_remaining_ms !== null);
  const party = match?.party;
  /** @type {(state: State, failure: { code: string }) => State} */
  const lose = (state, { code }) => (code === "unknown_match" ? { ...state, isLost: true, notice: null } : state);
  return [
    match?.status !== "over" &&
      !state.isLost &&
      forDisplay(ask("/matches/{id}", undefined, heard, { id, query, longPollMs, refused: lose })),
    action &&
      ask("/matches/{id}/actions", action, accepted, {
        id,
        token: ticket?.token,
        refused: { action: null, picked: [] },
      }),
    variantsTask(state),
    isTimed ? forDisplay(after("tick", TICK_MS, (/** @type {State} */ state, now) => ({ ...state, now }))) : null,
    guessTask(state, ourTurn(state)),
    reelTask(state),
    party &&
      goTask(state, party, promptOf(state, party, seatOf(state)), (state, value) =>
        send(state, { action: "answer", value }),
      ),
  ];
}

/** @param {State} state @param {import("../frame/runtime.js").Act<State>} act */
function view(state, act) {
  const { match, ticket, variants } = state;
  const again = h("a", { class: "button primary", href: "#friends" }, "Another match");
  if (state.isLost)
    return [h("div", { class: "columns" }, card("No match", h("p", {}, explain({ code: "unknown_match" })), again))];
  if (!match || !variants) return null;
  const watching = shareable("Link for watchers", addressOf(`#match/${match.id}`));
  if (match.status === "waiting") return [waitingRoom(match, ticket, watching)];
  const sharing = card(ticket ? "Let others watch" : "You are watching", watching);
  if (!match.party) return checkersScreen(state, match, sharing, act);
  const clock =
    match.turn_remaining_ms === null ? undefined : `${clockText(timeLeft(state, match.turn_remaining_ms))} left`;
  const table = {
    game: match.party,
    seat: seatOf(state),
    waitingFor: match.waiting_for,
    isShared: false,
    decide: send,
  };
  return [tableScreen(state, { ...table, panel: [sharing], again, clock }, act)];
}

/** @param {NonNullable<State["match"]>} match @param {State["ticket"]} ticket @param {import("../frame/dom.js").View} watching */
function waitingRoom({ seats }, ticket, watching) {
  const names = seats.map(({ name }) => h("li", {}, name ?? "An open seat"));
  return h(
    "div",
    { class: "columns" },
    card(
      "The match starts when every seat is taken",
      h("p", { role: "status" }, "Waiting for a friend to join…"),
      h("ul", {}, names),
      ticket && shareable("Invite link", addressOf(`#friends?invite=${ticket.invite}`)),
      ticket && shareable("Invite code", ticket.invite),
      ticket && note("You can leave this page. The match is listed under Friends."),
      watching,
    ),
  );
}
