// The screen of a match that has not started.

import { h } from "../frame/dom.js";
import { ask } from "../frame/tasks.js";
import { BASE } from "../frame/transport.js";
import { addressOf, button, card, iconButton, note, shareable, toolbar } from "../frame/widgets.js";
import { t } from "../text/index.js";
import { callOff, send, sendIfSure } from "./state.js";
import { gameName, takenSeats } from "./words.js";

/** @import { Child } from "../frame/dom.js" */
/** @import { Schemas } from "../frame/types.js" */
/** @import { State } from "./state.js" */

/** @typedef {import("../frame/runtime.js").Act<State>} Act */

/** A seat that is waiting for a stranger is lost unless it is asked for again within 30 seconds. */
const RENEWAL_MS = 10_000;

/** @param {State} state */
export function keepWaitingTask({ ticket, match, action, isUnseated }) {
  if (!ticket?.quick || match?.status !== "waiting" || action || isUnseated) return null;
  /** @type {(state: State, reply: Schemas["MatchJoinReply"]) => State} */
  const renewed = (state, { match, seat }) =>
    match.id === ticket.id && seat === ticket.seat
      ? state
      : { ...state, goingTo: { ...ticket, id: match.id, seat, version: match.version } };
  return ask("/matches/quick", ticket.quick, renewed, { afterMs: RENEWAL_MS });
}

/** @param {State} state @param {Schemas["Match"]} match @param {Child} watching @param {Act} act */
export function waitingRoom(state, match, watching, act) {
  const { ticket } = state;
  const waitingFor =
    takenSeats(match).length < match.seats.length ? "match.waitingForFriend" : "match.waitingForRematch";
  const seats = match.seats.map(({ name }, seat) =>
    h("li", { class: "row spread" }, name ?? note(t("match.openSeat")), removeButton(state, match, seat, act)),
  );
  return h(
    "div",
    { class: "columns" },
    card(
      gameName(state, match),
      h("p", { role: "status" }, t(ticket?.quick ? "match.waitingForStranger" : waitingFor)),
      h("ul", { class: "seats" }, seats),
      ticket?.token && toolbar(controls(state, match, act)),
    ),
    ticket?.invite
      ? card(t("match.invite"), invitation(ticket, match), watching, note(t("match.canLeave")))
      : card(t("match.letWatch"), watching),
  );
}

/** The ways to pass an invite on. @param {import("./tickets.js").Ticket} ticket @param {Schemas["Match"]} match */
export function invitation({ invite, seat }, { game }) {
  const isTelevision = seat === null && game === "party";
  const address = addressOf(`#friends?invite=${invite}${isTelevision ? "&controller" : ""}`);
  const picture = new URL(`qr.svg?${new URLSearchParams({ text: address })}`, BASE).href;
  const isLocal = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$/.test(location.hostname);
  const toScan = [
    h("img", { class: "qr", src: picture, alt: t("match.qr") }),
    note(t(isLocal ? "match.localOnly" : "match.scan")),
  ];
  const toSend = [shareable(t("match.inviteLink"), address), shareable(t("lobby.code"), invite)];
  // A host with no seat has the players in the same room.
  return seat === null ? [...toScan, ...toSend] : [...toSend, ...toScan];
}

/** Only the host has one, for each other person. @param {State} state @param {Schemas["Match"]} match @param {number} seat @param {Act} act */
export function removeButton({ ticket }, { seats, version }, seat, act) {
  const { name, bot } = seats[seat];
  if (!ticket?.isHost || seat === ticket.seat || name === null || bot !== null) return null;
  const question = { title: t("match.removeQuestion", { name }), yes: t("match.removeYes") };
  return iconButton(
    "close",
    t("match.remove", { name }),
    () => act(sendIfSure, question, { action: "remove", seat, version }),
    { class: "small" },
  );
}

/** @param {State} state @param {Schemas["Match"]} match @param {Act} act */
function controls({ ticket, action }, { seats }, act) {
  const disabled = action !== null;
  if (!ticket?.isHost) return [button(t("match.leave"), () => act(send, { action: "leave" }), { disabled })];
  const hasPeople = seats.some(({ name, bot }) => name !== null && bot === null);
  return [
    button(t("match.startWithBots"), () => act(send, { action: "start" }), { disabled: disabled || !hasPeople }),
    button(t("match.callOff"), () => act(callOff), { disabled }),
  ];
}
