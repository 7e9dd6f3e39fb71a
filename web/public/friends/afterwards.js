// What a player can do once a match is over.

import { after, ask, forDisplay } from "../frame/tasks.js";
import { localTime } from "../frame/transport.js";
import { link, primary } from "../frame/widgets.js";
import { t } from "../text/index.js";
import { ownSeat, WAIT_MS } from "./state.js";
import { seatNames } from "./words.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { State } from "./state.js" */

/** How long after its last change a finished match is still followed, to hear of a rematch. */
const LINGER_MS = 600_000;
const FOLLOW_MS = 1000;

export function anotherMatch() {
  return link(t("match.another"), "#friends", { class: "button primary" });
}

/** @param {State} state */
export function mayHearOfRematch({ match, heardAt }) {
  if (!match?.result || match.robozzle || match.result.reason === "aborted") return false;
  return heardAt - localTime(match.updated_at) < LINGER_MS;
}

/** @param {State} state @param {string} id */
export function rematchTasks(state, id) {
  return [askingTask(state, id), followingTask(state), televisionTask(state)];
}

/** Only the new match says whether it still waits, has started, or was called off. @param {State} state */
function followingTask({ match, rematch }) {
  if (!match?.rematch || (rematch && rematch.status !== "waiting")) return null;
  const options = {
    id: match.rematch.id,
    query: `after=${rematch?.version ?? 0}&cells=false`,
    longPollMs: rematch ? WAIT_MS : undefined,
  };
  /** @type {(state: State, reply: Schemas["MatchReply"]) => State} */
  const heard = (state, { match: { status, version, result } }) => ({
    ...state,
    rematch: { status, version, isOff: result?.reason === "aborted" },
  });
  /** @type {(state: State) => State} */
  const refused = (state) => ({ ...state, notice: null, rematch: { status: "over", version: 0, isOff: true } });
  return forDisplay(ask("/matches/{id}", undefined, heard, { ...options, refused }));
}

/** Nobody is at the television to follow its players to their rematch. @param {State} state */
function televisionTask({ isSharedScreen, match, rematch }) {
  if (!isSharedScreen || !match?.rematch || rematch?.status !== "playing") return null;
  const goingTo = { id: match.rematch.id, seat: null, token: "", invite: "", isHost: false };
  return after("follow", FOLLOW_MS, (/** @type {State} */ state) => ({ ...state, goingTo }));
}

/** @param {State} state @param {string} id */
function askingTask({ wantsRematch, ticket }, id) {
  if (!wantsRematch || !ticket) return null;
  /** @type {(state: State, reply: Schemas["MatchRematchReply"]) => State} */
  const seated = (state, { match, seat }) => ({
    ...state,
    wantsRematch: false,
    goingTo: { id: match.id, seat, token: ticket.token, invite: "", isHost: false, isController: state.isController },
  });
  return ask("/matches/{id}/rematch", undefined, seated, {
    id,
    method: "POST",
    token: ticket.token,
    refused: { wantsRematch: false },
  });
}

/** Empty unless someone else has asked for one. @param {State} state @param {Schemas["Match"]} match */
export function rematchOffer(state, match) {
  if (state.rematch?.isOff) return t("match.rematchOff");
  if (state.rematch?.status !== "waiting") return "";
  const seats = match.rematch?.seats.filter((seat) => seat !== ownSeat(state)) ?? [];
  return seats.length > 0 ? t("match.rematchOffered", { names: seatNames(match, seats), count: seats.length }) : "";
}

/** @param {State} state @param {Schemas["Match"]} match @param {import("../frame/runtime.js").Act<State>} act */
export function rematchButton(state, { rematch }, act) {
  const seat = ownSeat(state);
  if (state.rematch?.isOff) return anotherMatch();
  if (seat === null)
    return rematch ? link(t("match.goToRematch"), `#match/${rematch.id}`, { class: "button primary" }) : anotherMatch();
  const label = rematch?.seats.includes(seat) ? "match.goToRematch" : rematch ? "match.acceptRematch" : "match.rematch";
  return primary(t(label), () => act({ wantsRematch: true }), { disabled: state.wantsRematch });
}
