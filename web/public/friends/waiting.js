// The screen of a match that has not started.

import { h } from "../frame/dom.js";
import { addressOf, card, note, shareable } from "../frame/widgets.js";
import { t } from "../text/index.js";

/** @import { Child } from "../frame/dom.js" */
/** @import { Schemas } from "../frame/types.js" */
/** @import { State } from "./state.js" */

/** @param {State} state @param {Schemas["Match"]} match @param {Child} watching */
export function waitingRoom({ ticket }, { seats }, watching) {
  const names = seats.map(({ name }) => h("li", {}, name ?? t("match.openSeat")));
  return h(
    "div",
    { class: "columns" },
    card(
      t("match.waitingTitle"),
      h("p", { role: "status" }, t("match.waitingForFriend")),
      h("ul", {}, names),
      ticket && shareable(t("match.inviteLink"), addressOf(`#friends?invite=${ticket.invite}`)),
      ticket && shareable(t("lobby.code"), ticket.invite),
      ticket && note(t("match.canLeave")),
      watching,
    ),
  );
}
