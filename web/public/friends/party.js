// The screen of a hosted party.

import { h } from "../frame/dom.js";
import { after, forDisplay } from "../frame/tasks.js";
import { button, checkbox, note } from "../frame/widgets.js";
import { badge } from "../party/board.js";
import { goTask } from "../party/minigame.js";
import { dismissResult, reelTask, resultOf } from "../party/reel.js";
import { promptOf, tableScreen } from "../party/table.js";
import { t } from "../text/index.js";
import { rematchButton, rematchOffer } from "./afterwards.js";
import { leave, ownSeat, seatOf, send, timeLeft } from "./state.js";
import { clockText } from "./words.js";

/** @import { Child } from "../frame/dom.js" */
/** @import { Schemas } from "../frame/types.js" */
/** @import { State } from "./state.js" */
/** @typedef {import("../frame/runtime.js").Act<State>} Act */
/** @typedef {Schemas["Match"] & { party: Schemas["PartyGame"] }} Match */

/** How long a watcher is shown a minigame's result. Nobody may be there to dismiss it. */
const RESULT_MS = 6000;

/** @param {State} state @param {Schemas["PartyGame"]} game */
export function partyTasks(state, game) {
  const reel = reelTask(state);
  const isWatchingResult = ownSeat(state) === null && resultOf(state) !== null;
  return [
    reel && forDisplay(reel),
    isWatchingResult && forDisplay(after("result", RESULT_MS, (/** @type {State} */ state) => dismissResult(state))),
    goTask(state, game, promptOf(state, game, seatOf(state)), (state, value) =>
      send(state, { action: "answer", value }),
    ),
  ];
}

/** @param {State} state @param {Match} match @param {Child} sharing @param {Act} act */
export function partyScreen(state, match, sharing, act) {
  const [ms, seat] = [match.turn_remaining_ms, ownSeat(state)];
  const table = {
    game: match.party,
    seat: seatOf(state),
    waitingFor: match.waiting_for,
    isShared: false,
    decide: send,
    standIn:
      seat !== null &&
      state.isController &&
      h("div", { class: "stand-in" }, badge(match.party.players[seat].name, seat), note(t("match.lookUp"))),
    panel: [
      state.ticket?.isController &&
        checkbox(t("match.showBoard"), !state.isController, (isShown) => act({ isController: !isShown })),
      seat !== null && !match.result && button(t("match.leave"), () => act(leave, t("match.leaveDetail"))),
      !state.isSharedScreen && sharing,
    ],
    again: h(
      "div",
      { class: "stack" },
      match.rematch && note(rematchOffer(state, match)),
      rematchButton(state, match, act),
    ),
    clock: ms === null ? undefined : t("match.left", { time: clockText(timeLeft(state, ms)) }),
  };
  return tableScreen(state, table, act);
}
