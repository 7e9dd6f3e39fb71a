// The list of this browser's matches, with how each one stands.

import { h } from "../frame/dom.js";
import { deletable } from "../frame/shelf.js";
import { after, ask, forDisplay } from "../frame/tasks.js";
import { card, link } from "../frame/widgets.js";
import { t } from "../text/index.js";
import { isVoided, placeOf, withoutTicket } from "./tickets.js";
import { gameName, seatNames, takenSeats, withShortBotNames } from "./words.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Act, State } from "./lobby-state.js" */
/** @import { Ticket } from "./tickets.js" */

const AT_ONCE = 3;
const REFRESH_MS = 10_000;

/** @param {State} state */
export function listTasks(state) {
  const { tickets, matches, stale } = state;
  const ids = [...new Set(tickets.map(({ id }) => id))];
  const wanted = ids.filter((id) => !Object.hasOwn(matches, id) || stale.includes(id));
  const unfinished = ids.filter((id) => matches[id] && matches[id].status !== "over");
  if (wanted.length > 0) return wanted.slice(0, AT_ONCE).map((id) => fetchTask(state, id));
  const refresh = after("refresh", REFRESH_MS, (/** @type {State} */ state) => ({ ...state, stale: unfinished }));
  return unfinished.length > 0 ? [forDisplay(refresh)] : [];
}

/** @param {State} state @param {string} id */
function fetchTask({ tickets, matches }, id) {
  // The log since a seat was taken says whether it is still ours.
  const seats = tickets.filter((ticket) => ticket.id === id && ticket.seat !== null);
  const since = matches[id]?.version ?? Math.min(...seats.map(({ version = 0 }) => version));
  const query = seats.length > 0 ? `cells=false&after=${since}` : "cells=false";
  /** @type {(state: State, match: Schemas["Match"] | null) => State} */
  const learn = (state, match) => ({
    ...state,
    matches: { ...state.matches, [id]: match },
    stale: state.stale.filter((other) => other !== id),
  });
  /** @type {(state: State, failure: Schemas["Failure"]) => State} */
  const refused = (state, { code }) => (code === "unknown_match" ? learn({ ...state, notice: null }, null) : state);
  /** @type {(state: State, reply: Schemas["MatchReply"]) => State} */
  function fetched(state, { match, entries }) {
    const kept = state.tickets.filter((ticket) => ticket.id !== id || !isVoided(ticket, entries));
    return learn(kept.length < state.tickets.length ? { ...state, tickets: kept } : state, withShortBotNames(match));
  }
  return forDisplay(ask("/matches/{id}", undefined, fetched, { id, query, refused }));
}

/** @param {State} state @param {Act} act */
export function myMatchesCard(state, act) {
  const rows = state.tickets.map((ticket) => {
    const match = state.matches[ticket.id];
    const title = match ? titleOf(state, match, ticket) : t("lobby.aMatch");
    const isDue = match?.waiting_for.some((seat) => seat === ticket.seat);
    const standing = h(
      "span",
      { class: isDue ? "due" : "note" },
      match === undefined ? t("loading") : standingOf(match, ticket),
    );
    const remove = (/** @type {State} */ state) => ({ ...state, tickets: withoutTicket(state.tickets, ticket) });
    return deletable(
      [link([title, standing], placeOf(ticket), { class: "button two-lines" })],
      { title, detail: t("lobby.forgetDetail"), remove },
      act,
    );
  });
  return rows.length > 0 && card(t("lobby.yours"), h("div", { class: "list records" }, rows));
}

/** @param {State} state @param {Schemas["Match"]} match @param {Ticket} ticket */
function titleOf(state, match, ticket) {
  const others = takenSeats(match).filter((seat) => seat !== ticket.seat);
  const game = gameName(state, match);
  return others.length === 0 || match.robozzle ? game : t("lobby.against", { game, names: seatNames(match, others) });
}

/** @param {Schemas["Match"] | null} match @param {Ticket} ticket */
function standingOf(match, { seat, invite }) {
  if (!match) return t("lobby.state.expired");
  const { status, waiting_for, result } = match;
  if (status === "waiting") return [t("lobby.state.waiting"), invite].filter(Boolean).join(" · ");
  if (!result) {
    if (waiting_for.some((due) => due === seat)) return t("lobby.state.yourTurn");
    return waiting_for.length > 0
      ? t("lobby.state.theirTurn", { names: seatNames(match, waiting_for) })
      : t("lobby.state.playing");
  }
  const { winners, reason } = result;
  if (reason === "aborted") return t("lobby.state.calledOff");
  if (winners.length === 0) return t(match.checkers ? "lobby.state.drawn" : "lobby.state.over");
  if (winners.some((winner) => winner === seat)) return t("lobby.state.won");
  return t("lobby.state.lost", { names: seatNames(match, winners), count: winners.length });
}
