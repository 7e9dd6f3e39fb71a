// Datos Party on one device. The page keeps `state`, draws `game`, and offers whatever `game.pending` asks for.

import { h } from "../frame/dom.js";
import { ask, forDisplay, randomSeed } from "../frame/tasks.js";
import { button, card, dialog, note, primary, toolbar } from "../frame/widgets.js";
import { t } from "../text/index.js";
import { goTask, KEYS } from "./minigame.js";
import { isTelling, reelTask } from "./reel.js";
import { refused, setupForm, start } from "./setup.js";
import { advanced, decide, fresh, gameOf, rolled, seatOf, started, viewed } from "./state.js";
import { promptOf, tableScreen } from "./table.js";

/** @import { State } from "./state.js" */

/** @param {State} current */
function nextRequest(current) {
  const { state, bots, decision, starting } = current;
  if (starting) return ask("/party/new", starting.request, started, { refused });
  if (!state) return null;
  const pending = gameOf(current)?.pending;
  if (!pending) return forDisplay(ask("/party/view", { state }, viewed, { refused: { dialog: "setup" } }));
  const options = { refused: { decision: null } };
  if (decision?.action === "roll") return ask("/party/roll", { state }, rolled, options);
  if (decision?.action === "move") return ask("/party/move", { state, to: decision.to }, advanced, options);
  if (decision) return ask("/party/minigame", { state, value: decision.value }, advanced, options);
  const isBotDue = pending.type !== "over" && bots.includes(pending.player) && !isTelling(current);
  return isBotDue && ask("/party/auto", { state, seats: bots }, advanced);
}

/** @param {State} state */
function tasks(state) {
  const game = gameOf(state);
  const answer = (/** @type {State} */ state, /** @type {number} */ value) =>
    decide(state, { action: "answer", value });
  return [
    nextRequest(state),
    reelTask(state),
    game && goTask(state, game, promptOf(state, game, seatOf(state)), answer),
  ];
}

/** @param {State} state @param {import("../frame/runtime.js").Act<State>} act */
function view(state, act) {
  const game = state.shown?.game;
  if (!game && state.state && !state.dialog) return null;
  if (!game) {
    const about = note(t("party.about"));
    return [h("div", { class: "columns" }, card(t("party.title"), about, setupForm(state, act)))];
  }
  const { pending } = game;
  const people = pending.type === "minigame" ? pending.participants.filter((seat) => !state.bots.includes(seat)) : [];
  const [open, close] = [() => act({ dialog: "setup" }), () => act({ dialog: null, starting: null })];
  const table = {
    game,
    seat: seatOf(state),
    waitingFor: pending.type === "over" ? [] : [pending.player],
    isShared: people.length > 1,
    decide,
    panel: [toolbar(button(t("newGame"), open))],
    again: primary(t("playAgain"), open),
  };
  return [
    tableScreen(state, table, act),
    state.dialog === "setup" && dialog(t("newGame"), close, setupForm(state, act)),
    state.dialog === "confirm" &&
      dialog(
        t("party.leave"),
        close,
        h("p", {}, t("party.notOver")),
        toolbar(
          button(t("keepPlaying"), close),
          primary(t("party.startNew"), () => act(start, randomSeed())),
        ),
      ),
  ];
}

/** @type {import("../frame/runtime.js").App<State>} */
export const party = {
  key: "party",
  fresh,
  saved({ state, bots, log, results, decision, go, seenPhrase, earlier, setup, starting }) {
    return { state, bots, log, results, decision, go, seenPhrase, earlier, setup, starting };
  },
  cached: ({ shown }) => ({ shown }),
  tasks,
  view,
  keys: KEYS,
  hasSecret: (state) => state.shown?.game.pending.type === "minigame",
};
