// A hosted match. The page asks for whatever follows the version that it has, and the server holds that request until
// there is something. So coming back after any gap is the same as never having left.

import { guessTask, putDown } from "../checkers/picking.js";
import { variantsTask } from "../checkers/variants.js";
import { h } from "../frame/dom.js";
import { after, ask, forDisplay, perform } from "../frame/tasks.js";
import { pick } from "../frame/values.js";
import { addressOf, card, link, message, shareable } from "../frame/widgets.js";
import { KEYS } from "../party/minigame.js";
import { t } from "../text/index.js";
import { anotherMatch, mayHearOfRematch, rematchTasks } from "./afterwards.js";
import { checkersScreen } from "./checkers.js";
import { heard } from "./following.js";
import { partyScreen, partyTasks } from "./party.js";
import { raceScreen, raceTasks } from "./race.js";
import { accepted, actionRefused, fresh, ourTurn, seatOf, WAIT_MS } from "./state.js";
import { changeTickets, dropTicket, findTicket, HOST, placeOf, withTicket } from "./tickets.js";
import { keepWaitingTask, waitingRoom } from "./waiting.js";
import { gameName, takenSeats } from "./words.js";

/** @import { Child } from "../frame/dom.js" */
/** @import { State } from "./state.js" */
/** @import { Ticket } from "./tickets.js" */

const TICK_MS = 200;

/** @param {string} id @param {string | undefined} seat @returns {import("../frame/runtime.js").App<State>} */
export function hostedMatch(id, seat) {
  const ticket = findTicket(id, seat);
  return {
    key: `match.${id}.${ticket?.seat}`,
    fresh: () => fresh(ticket, seat === HOST),
    saved: (state) =>
      pick(state, [
        "action",
        "go",
        "goTurn",
        "results",
        "seenPhrase",
        "isController",
        "submissions",
        "work",
        "current",
        "stepMs",
      ]),
    cached: (state) =>
      pick(state, [
        "variants",
        "match",
        "heardAt",
        "now",
        "isUnseated",
        "movers",
        "rematch",
        "lastEntry",
        "answer",
        "log",
        "reel",
        "own",
        "campaign",
      ]),
    tasks: (state) => tasks(state, id),
    view: (state, act) => enlarged(state, view(state, act)),
    isTimed: (state) => state.ticket !== null && hasDeadline(state),
    hasSecret: ({ match }) => match?.party?.pending.type === "minigame",
    keys: { ...KEYS, Escape: (state) => (seatOf(state) === null ? state : putDown(state)) },
  };
}

/** @param {State} state */
function hasDeadline({ match }) {
  return match?.status === "playing" && match.deadline !== null;
}

/** @param {State} state @param {string} id */
function tasks(state, id) {
  const { match, ticket, action, goingTo } = state;
  const longPollMs = match ? WAIT_MS : undefined;
  const query = `after=${match?.version ?? 0}&history=${match?.history ?? ""}&linger=true`;
  const party = match?.party;
  /** @type {(state: State, failure: { code: string }) => State} */
  const lose = (state, { code }) => (code === "unknown_match" ? { ...state, isLost: true, notice: null } : state);
  return [
    (match?.status !== "over" || mayHearOfRematch(state)) &&
      !state.isLost &&
      forDisplay(ask("/matches/{id}", undefined, heard, { id, query, longPollMs, refused: lose })),
    action && ask("/matches/{id}/actions", action, accepted, { id, token: ticket?.token, refused: actionRefused }),
    goingTo &&
      perform(
        "go",
        () => goTo(ticket, goingTo),
        (/** @type {State} */ state) => /** @type {State} */ ({ ...state, goingTo: null }),
      ),
    state.isUnseated &&
      ticket &&
      !state.hasDroppedTicket &&
      perform(
        "drop",
        () => dropTicket(ticket),
        (/** @type {State} */ state) => /** @type {State} */ ({ ...state, hasDroppedTicket: true }),
      ),
    keepWaitingTask(state),
    ...rematchTasks(state, id),
    variantsTask(state),
    hasDeadline(state) && forDisplay(after("tick", TICK_MS, (/** @type {State} */ state, now) => ({ ...state, now }))),
    guessTask(state, ourTurn(state)),
    ...raceTasks(state, id),
    ...(party ? partyTasks(state, party) : []),
  ];
}

/** @param {Ticket | null} ticket @param {Ticket | "lobby"} place */
function goTo(ticket, place) {
  if (place !== "lobby") changeTickets((tickets) => withTicket(tickets, place));
  else if (ticket) dropTicket(ticket);
  location.assign(place === "lobby" ? "#friends" : placeOf(place));
}

/** @param {State} state @param {Child[] | null} view */
function enlarged({ isSharedScreen }, view) {
  return view && isSharedScreen ? [h("div", { class: "shared-screen" }, view)] : view;
}

/** @param {State} state @param {import("../frame/runtime.js").Act<State>} act */
function view(state, act) {
  const { match, ticket, variants } = state;
  if (state.isLost) return [message(t("match.none"), t("refusal.unknown_match"), anotherMatch())];
  if (!match || !variants) return null;
  const { checkers, party, robozzle, result } = match;
  if (result?.reason === "aborted") {
    const isLate = checkers && state.lastEntry?.action === "time" && takenSeats(match).length === match.seats.length;
    return [message(gameName(state, match), t(isLate ? "match.noFirstMove" : "match.calledOff"), anotherMatch())];
  }
  if (state.isUnseated && !result) {
    const rejoin = ticket?.invite && link(t("match.joinAgain"), `#friends?invite=${ticket.invite}`);
    return [message(gameName(state, match), t("match.removed"), rejoin, anotherMatch())];
  }
  const watching = shareable(t("match.watchLink"), addressOf(`#match/${match.id}`));
  if (robozzle) return [raceScreen(state, { ...match, robozzle }, watching, act)];
  if (match.status === "waiting") return [waitingRoom(state, match, watching, act)];
  const sharing = card(t(ticket ? "match.letWatch" : "match.watching"), watching);
  if (checkers) return [checkersScreen(state, { ...match, checkers }, sharing, act)];
  if (party) return [partyScreen(state, { ...match, party }, sharing, act)];
  return [message(gameName(state, match), t("lobby.state.over"), anotherMatch())];
}
