// What a player can do once a match is over.

import { after, ask } from "../frame/tasks.js";
import { localTime } from "../frame/transport.js";
import { link, primary } from "../frame/widgets.js";
import { t } from "../text/index.js";
import { ownSeat } from "./state.js";
import { seatNames } from "./words.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { State } from "./state.js" */

/** How long after its last change a finished match is still followed, to hear of a rematch. */
const LINGER_MS = 600_000;
const FOLLOW_MS = 2000;

export function anotherMatch() {
  return link(t("match.another"), "#friends", { class: "button primary" });
}

/** @param {State} state */
export function mayHearOfRematch({ match, heardAt }) {
  if (!match?.result || match.robozzle || match.result.reason === "aborted") return false;
  return heardAt - localTime(match.updated_at) < LINGER_MS;
}

/** @param {State} state @param {string} id */
export function rematchTask({ wantsRematch, ticket, match, isSharedScreen }, id) {
  const next = match?.rematch?.id;
  // Nobody is at the television to follow its players there.
  if (isSharedScreen && next)
    return after("follow", FOLLOW_MS, (/** @type {State} */ state) => ({
      ...state,
      goingTo: { id: next, seat: null, token: "", invite: "", isHost: false },
    }));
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
  const seats = match.rematch?.seats.filter((seat) => seat !== ownSeat(state)) ?? [];
  return seats.length > 0 ? t("match.rematchOffered", { names: seatNames(match, seats), count: seats.length }) : "";
}

/** @param {State} state @param {Schemas["Match"]} match @param {import("../frame/runtime.js").Act<State>} act */
export function rematchButton(state, { rematch }, act) {
  const seat = ownSeat(state);
  if (seat === null)
    return rematch ? link(t("match.goToRematch"), `#match/${rematch.id}`, { class: "button primary" }) : anotherMatch();
  const label = rematch?.seats.includes(seat) ? "match.goToRematch" : rematch ? "match.acceptRematch" : "match.rematch";
  return primary(t(label), () => act({ wantsRematch: true }), { disabled: state.wantsRematch });
}
