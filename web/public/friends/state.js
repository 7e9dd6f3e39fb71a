// The state of a hosted match as one seat, or a watcher, sees it.

import { NOTHING_PICKED, putDown } from "../checkers/picking.js";
import { variantOf } from "../checkers/variants.js";
import { askFirst } from "../frame/question.js";
import { NEW_GO } from "../party/minigame.js";
import { NOTHING_TO_TELL } from "../party/reel.js";
import { freshBench } from "../robozzle/bench.js";
import { t } from "../text/index.js";

/** @import { Schemas } from "../frame/types.js" */
/** @typedef {Schemas["MatchEntry"]} Entry */

/**
 * @typedef {object} Own
 * @property {string | null} notice
 * @property {import("./tickets.js").Ticket | null} ticket Null for a watcher.
 * @property {Schemas["VariantDescription"][] | null} variants
 * @property {Schemas["Match"] | null} match
 * @property {boolean} isSharedScreen Whether a whole room looks at this screen.
 * @property {boolean} isController
 * @property {boolean} isUnseated Whether the ticket's seat has been given up, or taken away.
 * @property {import("./tickets.js").Ticket | "lobby" | null} goingTo Another match to go to. Going to the lobby gives up the ticket.
 * @property {boolean} hasDroppedTicket
 * @property {{ status: string, version: number, isOff: boolean } | null} rematch How the next match stands.
 * @property {boolean} wantsRematch
 * @property {boolean} isLost Whether the server has no such match.
 * @property {number} heardAt When `match` came, by this device's clock.
 * @property {number} now
 * @property {Schemas["MatchActionRequest"] | null} action It is sent until the server has it.
 * @property {Schemas["MatchActionRequest"][]} submissions The programs of a race that the server has yet to get.
 * @property {Schemas["CampaignLevel"][] | null} campaign
 * @property {number} answeredTurn The last turn whose decision the server has taken from us.
 * @property {import("../checkers/picking.js").Motion | null} motion
 * @property {number} goTurn The turn that `go` is for.
 * @property {boolean} isFlipped
 * @property {number[]} movers The seats that have made a move of checkers, even one that was taken back.
 * @property {Entry | null} lastEntry
 * @property {{ action: string, seat: number } | null} answer To an offer in checkers.
 */
/** @typedef {Own & import("../robozzle/bench.js").Bench & import("../checkers/picking.js").Picking & import("../party/table.js").Seated} State */

/** How long the server may hold a request for news of a match. */
export const WAIT_MS = 20_000;
const DECISIONS = ["move", "roll", "answer"];

/** @param {State["ticket"]} ticket @param {boolean} isSharedScreen @returns {State} */
export function fresh(ticket, isSharedScreen) {
  return {
    ...freshBench(),
    notice: null,
    ticket,
    variants: null,
    match: null,
    isSharedScreen,
    isController: ticket?.isController ?? false,
    isUnseated: false,
    goingTo: null,
    hasDroppedTicket: false,
    rematch: null,
    wantsRematch: false,
    isLost: false,
    heardAt: 0,
    now: 0,
    action: null,
    submissions: [],
    campaign: null,
    answeredTurn: -1,
    ...NOTHING_PICKED,
    motion: null,
    isFlipped: false,
    movers: [],
    lastEntry: null,
    answer: null,
    log: [],
    ...NOTHING_TO_TELL,
    go: NEW_GO,
    goTurn: -1,
    seenPhrase: null,
  };
}

/** Null for a watcher, and for a host with no seat. @param {State} state */
export function ownSeat({ ticket, isUnseated }) {
  return isUnseated ? null : (ticket?.seat ?? null);
}

/** Our seat, if its decision is due. @param {State} state */
export function seatOf(state) {
  const [{ match, action, answeredTurn }, seat] = [state, ownSeat(state)];
  return seat !== null && !action && match?.waiting_for.includes(seat) && match.turn > answeredTurn ? seat : null;
}

/** @param {State} state @param {Omit<Schemas["MatchActionRequest"], "turn">} action @returns {State} */
export function send(state, action) {
  return state.action ? state : { ...state, action: { ...action, turn: state.match?.turn } };
}

/** @param {State} state @param {{ title: string, detail?: string, yes: string, no?: string }} question @param {Schemas["MatchActionRequest"]} action */
export function sendIfSure(state, question, action) {
  return askFirst(state, { ...question, change: (state) => send(state, action) });
}

/** @param {State} state */
export function callOff(state) {
  const question = {
    title: t("match.callOffQuestion"),
    detail: t("match.callOffDetail"),
    yes: t("match.callOffYes"),
    no: t("match.notNow"),
  };
  return sendIfSure(state, question, { action: "abort" });
}

/** @param {State} state @param {string} detail What becomes of the seat. */
export function leave(state, detail) {
  return sendIfSure(
    state,
    { title: t("match.leaveQuestion"), detail, yes: t("match.leaveYes"), no: t("keepPlaying") },
    { action: "leave" },
  );
}

/**
 * The match itself comes by following it, so that no entry of its log is missed.
 * @param {State} state @param {Schemas["MatchActionReply"]} reply @returns {State}
 */
export function accepted(state, { match, entries }) {
  if (!state.action) return state;
  const { action, turn } = state.action;
  const { draw_offer, takeback_offer } = match.checkers ?? {};
  const isOfferIgnored =
    entries.length === 0 &&
    match.turn === turn &&
    !match.result &&
    (action === "offer_draw" ? draw_offer === null : action === "offer_takeback" && takeback_offer === null);
  return {
    ...state,
    action: null,
    goingTo: action === "leave" ? "lobby" : null,
    answeredTurn: DECISIONS.includes(action) ? (turn ?? 0) : state.answeredTurn,
    notice: isOfferIgnored ? t("match.offeredAlready") : state.notice,
  };
}

/** @param {State} state @param {Schemas["Failure"]} failure @returns {State} */
export function actionRefused(state, { code }) {
  // The first `leave` went through, and its reply was lost.
  const hasLeft = state.action?.action === "leave" && code === "unauthorized";
  return { ...putDown(state), action: null, goingTo: hasLeft ? "lobby" : null };
}

/** Null unless we are to move in checkers. @param {State} state @returns {import("../checkers/picking.js").Turn<State> | null} */
export function ourTurn(state) {
  if (!state.match?.checkers || !state.variants || seatOf(state) === null) return null;
  const { variant, fen, moves, position } = state.match.checkers;
  /** @type {(state: State, move: Schemas["CheckersMove"]) => State} */
  const play = (state, { move }) => send(state, { action: "move", move });
  return { variant: variantOf(state, variant), position, game: { variant, fen, moves }, play };
}

/** A time from the server, run on to the present. @param {State} state @param {number} ms */
export function timeLeft({ now, heardAt }, ms) {
  return Math.max(0, ms - (now - heardAt));
}
