// Joining by an invite. The page first shows what the invite is for.

import { h } from "../frame/dom.js";
import { explain } from "../frame/messages.js";
import { askFirst } from "../frame/question.js";
import { ask, forDisplay } from "../frame/tasks.js";
import { form, link, note, problem, submitButton, textField } from "../frame/widgets.js";
import { t } from "../text/index.js";
import { nameField, refusedIn, seated } from "./lobby-state.js";
import { placeOf, randomToken } from "./tickets.js";
import { gameName, limitText, seatNames, sidesOf, takenSeats, timeControlText } from "./words.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Act, State } from "./lobby-state.js" */

const CODE_LENGTH = 8;
const TYPING_PAUSE_MS = 250;

/** A code as it may be typed, or a whole link, reduced to its letters. @param {string} text */
function bareCode(text) {
  const code = text.match(/invite=([^&]*)/)?.[1] ?? text;
  return code.replace(/[^a-z0-9]/gi, "").toUpperCase();
}

/** This browser's ticket for the code. A guest's comes before the host's. @param {State} state */
function heldTicket({ tickets, code }) {
  const held = tickets.filter(({ invite }) => invite && bareCode(invite) === bareCode(code));
  return held.find(({ isHost }) => !isHost) ?? held.at(0);
}

/** A guest who opens their link again goes straight to their seat. @param {State} state @returns {State} */
export function followInvite(state) {
  const held = heldTicket(state);
  return held && !held.isHost ? { ...state, leavingFor: held } : state;
}

/** @param {State} state @param {string} token @returns {State} */
function join(state, token) {
  const name = state.choices.name.trim() || t("lobby.guest");
  /** @type {(state: State) => State} */
  const change = (state) => ({ ...state, isAsking: true, joining: { invite: bareCode(state.code), token, name } });
  if (!heldTicket(state)) return change(state);
  return askFirst(state, {
    title: t("lobby.anotherSeatQuestion"),
    detail: t("lobby.anotherSeatDetail"),
    yes: t("lobby.takeIt"),
    change,
  });
}

/** Whether the code is whole, and so worth looking up. @param {State} state */
function isWhole({ code, linkedCode }) {
  return bareCode(code).length === CODE_LENGTH || (code === linkedCode && code !== "");
}

/** @param {State} state */
function previewOf({ preview, code }) {
  return preview?.code === bareCode(code) ? preview : null;
}

/** @param {State} state */
export function joiningTasks(state) {
  const [{ joining }, code] = [state, bareCode(state.code)];
  /** @type {(state: State, reply: Schemas["MatchReply"]) => State} */
  const found = (state, { match }) => ({ ...state, preview: { code, match } });
  /** @type {(state: State, failure: Schemas["Failure"]) => State} */
  const refused = (state, failure) => ({ ...state, notice: null, preview: { code, failure } });
  const isUnknown = isWhole(state) && !previewOf(state);
  return [
    isUnknown && forDisplay(ask("/matches/invite", { invite: code }, found, { afterMs: TYPING_PAUSE_MS, refused })),
    joining && ask("/matches/join", joining, joined, { isOptional: true, refused: refusedIn("join") }),
  ];
}

/** @param {State} state @param {Schemas["MatchJoinReply"]} reply */
function joined(state, { match, seat, token }) {
  const invite = state.joining?.invite.replace(/^.{4}/, "$&-") ?? "";
  const isController = state.isController && state.code === state.linkedCode;
  return seated(state, { id: match.id, seat, token, invite, isHost: false, isController, version: match.version });
}

/** @param {State} state @param {Act} act */
export function joiningCard(state, act) {
  const { code, linkedCode, problems, joining } = state;
  const [preview, held] = [previewOf(state), heldTicket(state)];
  const match = preview?.match;
  const hasRoom = !match || (match.status !== "over" && takenSeats(match).length < match.seats.length);
  const failure =
    problems.join ??
    preview?.failure ??
    (!hasRoom && !held && { code: match?.status === "over" ? "game_over" : "match_full" });
  // A teacher could not tell forty guests apart.
  const lacksName = Boolean(match?.robozzle) && !state.choices.name.trim();
  const canJoin = hasRoom && !lacksName && joining === null && bareCode(code) !== "";
  return h(
    "section",
    { class: "card", key: "join" },
    h("h2", {}, t(code === linkedCode && !failure && !held ? "lobby.invited" : "lobby.joinTitle")),
    form(
      () => canJoin && act(join, randomToken()),
      textField(t("lobby.code"), code, (code) => act({ code, problems: {} }), {
        autocomplete: "off",
        autocapitalize: "characters",
      }),
      isWhole(state) && !preview && note(t("lobby.checking")),
      match && hasRoom && !held && h("p", { class: "invitation", role: "status" }, invitation(state, match)),
      held && h("p", { role: "status" }, t(held.isHost && hasRoom ? "lobby.ownInvite" : "lobby.seated")),
      held && link(t("lobby.goToMatch"), placeOf(held), { class: "button primary" }),
      hasRoom && nameField(state, act),
      hasRoom && lacksName && note(t("lobby.needsName")),
      problem(failure ? explain(failure) : null),
      hasRoom &&
        (held
          ? submitButton(t("lobby.anotherSeat"), { class: "", disabled: !canJoin })
          : submitButton(t("lobby.join"), { disabled: !canJoin })),
    ),
  );
}

/** Who is asking, and what the game is. @param {State} state @param {Schemas["Match"]} match */
function invitation(state, match) {
  const { seats, checkers, remaining_ms, increment_ms, turn_remaining_ms } = match;
  // Those who are in a race have only joined it.
  const people = match.robozzle ? [] : takenSeats(match).filter((seat) => seats[seat].bot === null);
  const values = { game: gameName(state, match), names: seatNames(match, people), count: people.length };
  const sentences = [t(people.length > 0 ? "lobby.invites" : "lobby.invitesNobody", values)];
  if (match.game === "party") sentences.push(t("lobby.seats", { count: seats.length }));
  if (checkers) sentences.push(t(`lobby.youPlay.${sidesOf(checkers)[seats.findIndex(({ name }) => name === null)]}`));
  if (remaining_ms) sentences.push(t("lobby.timed", { clock: timeControlText(remaining_ms[0], increment_ms ?? 0) }));
  if (turn_remaining_ms && !match.robozzle)
    sentences.push(t("lobby.turnLimit", { time: limitText(turn_remaining_ms) }));
  return sentences.join(" ");
}
