// The party's screen, for a game on this device and for a hosted one.

import { h } from "../frame/dom.js";
import { button, card, note, primary, screen, toolbar } from "../frame/widgets.js";
import { t } from "../text/index.js";
import { badge, boardView } from "./board.js";
import { rankingCard, resultCard } from "./cards.js";
import { newsFor, stakeOf } from "./log.js";
import { goCard, stoppedCard } from "./minigame.js";
import { coinsText, diceText, namesOf, narrate, starsText, verdictText } from "./narration.js";
import { dismissResult, isTelling, resultOf, skipReel } from "./reel.js";

/** @import { Child } from "../frame/dom.js" */
/** @import { Schemas } from "../frame/types.js" */
/** @import { Game, Line } from "./log.js" */
/** @typedef {import("./minigame.js").Playing & import("./reel.js").Telling & { log: Line[] }} Seated */
/** @typedef {{ action: "roll" } | { action: "move", to: number } | { action: "answer", value: number }} Decision */

/**
 * @template State
 * @typedef {object} Table
 * @property {Game} game
 * @property {number | null} seat The person here who is to decide now.
 * @property {number[]} waitingFor
 * @property {boolean} isShared Whether several people play on this device.
 * @property {(state: State, decision: Decision) => State} decide
 * @property {Child[]} panel
 * @property {Child} [again] The way to another game.
 * @property {string} [clock]
 * @property {Child} [standIn] What a controller shows in place of the board.
 */

/** The minigame that a person here is to answer now. @param {Seated} state @param {Game} game @param {number | null} seat */
export function promptOf(state, { pending }, seat) {
  return pending.type === "minigame" && seat !== null && !isTelling(state) ? pending : null;
}

/** @template {Seated} State @param {State} state @param {Table<State>} table @param {import("../frame/runtime.js").Act<State>} act */
export function tableScreen(state, table, act) {
  const { game, decide } = table;
  const { pending } = game;
  const [frame] = state.reel;
  const isStopped = state.go.stage === "stopped";
  const result = resultOf(state);
  const seat = isTelling(state) || isStopped ? null : table.seat;
  const options = pending.type === "move" && !isTelling(state) ? pending.options : [];
  const choose = (/** @type {Decision} */ decision) => () => act(decide, decision);
  const choices = options.map((option, index) =>
    button([h("b", {}, index + 1), describe(option, game, seat)], choose({ action: "move", to: option.to })),
  );
  const news = seat === null || pending.type !== "roll" ? [] : newsFor(state.log, seat);
  return screen(table.standIn ? "party controller" : "party", {
    status: isStopped ? t("minigame.stop") : (tellingText(state, table) ?? status(table)),
    scores: scoreboard({ ...(frame ?? game), round: (result ?? frame ?? game).round }, table, !isTelling(state)),
    stage: [
      table.standIn ||
        boardView(
          game.cells,
          frame ?? game,
          options.map(({ to }) => to),
          (to) => seat !== null && act(decide, { action: "move", to }),
        ),
      overlay(state, table, act),
    ],
    controls: [
      // A controller keeps pace with the television.
      frame && !isStopped && !result && !table.standIn && toolbar(button(t("skip"), () => act(skipReel))),
      pending.type === "roll" &&
        seat !== null &&
        toolbar(primary(t("party.roll"), choose({ action: "roll" }), { mounted: takeFocus })),
      choices.length > 0 &&
        seat !== null &&
        h("div", { class: "list destinations", role: "group", "aria-label": t("party.destinations") }, choices),
      news.length > 0 &&
        h(
          "ul",
          { class: "news", tabindex: 0, "aria-label": t("party.news") },
          news.map((line) => h("li", {}, narrate(line, game))),
        ),
    ],
    panel: [
      ...table.panel,
      card(
        t("party.log"),
        h(
          "ol",
          { class: "log", tabindex: 0 },
          state.log.toReversed().map((line) => h("li", {}, narrate(line, game))),
        ),
      ),
      card(
        t("party.how"),
        note(t("party.howStars", { coins: coinsText(game.rules.star_price) })),
        note(t("party.howCells", { green: coinsText(game.rules.green_coins), red: coinsText(game.rules.red_coins) })),
        note(t("party.howDuels")),
      ),
    ],
  });
}

/** The button that had it is gone. @param {HTMLElement} element */
function takeFocus(element) {
  if (document.activeElement?.matches("body, .screen")) element.focus({ preventScroll: true });
}

/** Null unless something is being told. @template State @param {Seated} state @param {Table<State>} table */
function tellingText(state, { game, seat, clock }) {
  const [[frame], result] = [state.reel, resultOf(state)];
  if (result) return seat !== null && clock ? t("party.yourTimeRuns") : `${verdictText(result.scored, game)}.`;
  if (!frame) return null;
  return frame.fact ? narrate(frame.fact, game) : t("party.moving");
}

/** @template State @param {Table<State>} table */
function status({ game, seat, waitingFor }) {
  const { pending } = game;
  if (pending.type === "over")
    return t("party.over", { names: namesOf(game, pending.winners), count: pending.winners.length });
  if (seat === null) return t("party.waiting", { names: namesOf(game, waitingFor) });
  if (pending.type === "minigame") return `${t(`minigame.${pending.game}`)}: ${namesOf(game, pending.participants)}.`;
  const { name } = game.players[seat];
  return pending.type === "roll"
    ? t("party.toRoll", { name })
    : t("party.toChoose", { name, dice: diceText(pending.dice) });
}

/** @param {Schemas["PartyOption"]} option @param {Game} game @param {number | null} seat */
function describe({ to, kind, path }, { rules, star, players }, seat) {
  const plain = t("party.plain");
  const effects = {
    green: t("party.green", { coins: coinsText(rules.green_coins) }),
    red: t("party.red", { coins: coinsText(rules.red_coins) }),
    yellow: t("party.yellow"),
    white: plain,
    intersection: plain,
  };
  const rivals = players.filter(({ cell }, other) => cell === to && other !== seat).map(({ name }) => name);
  const canBuy = seat !== null && players[seat].coins >= rules.star_price;
  const parts = [
    effects[kind],
    path.includes(star) && t(canBuy ? "party.buysStar" : "party.cannotBuyStar"),
    rivals.length > 0 && t("party.mayDuel", { name: rivals[0] }),
  ];
  return parts.filter(Boolean).join(", ");
}

/** @template State @param {Pick<Game, "players" | "round">} scene @param {Table<State>} table @param {boolean} showsTurn */
function scoreboard({ players, round }, { game, waitingFor, clock }, showsTurn) {
  const chips = players.map(({ name, stars, coins }, seat) =>
    h(
      "li",
      { "aria-current": showsTurn && waitingFor.includes(seat) },
      h("span", { class: "name" }, badge(name, seat), name),
      h(
        "span",
        { role: "img", "aria-label": `${starsText(stars)}, ${coinsText(coins)}` },
        `★${stars} `,
        h("i", { class: "coin" }),
        coins,
      ),
    ),
  );
  const facts = [
    t("party.round", { round, rounds: game.rounds }),
    t("party.price", { coins: coinsText(game.rules.star_price) }),
    clock,
  ];
  return h(
    "div",
    {},
    h("ul", { class: "chips", "aria-label": t("party.players") }, chips),
    note(facts.filter(Boolean).join(" · ")),
  );
}

/** @template {Seated} State @param {State} state @param {Table<State>} table @param {import("../frame/runtime.js").Act<State>} act */
function overlay(state, { game, seat, isShared, decide, again }, act) {
  if (state.go.stage === "stopped") return stoppedCard(state.go);
  const result = resultOf(state);
  if (result) return resultCard(result.scored, game, () => act(dismissResult));
  const { pending, players } = game;
  const prompt = promptOf(state, game, seat);
  if (prompt && seat !== null) {
    const stake = stakeOf(state.log);
    const turn = { game, prompt, name: players[seat].name, stake, isShared };
    return goCard(state, turn, (state, value) => decide(state, { action: "answer", value }), act);
  }
  return pending.type === "over" && !isTelling(state) && rankingCard(pending, game, again);
}
