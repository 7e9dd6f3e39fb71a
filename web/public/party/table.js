// The party's screen, for a game on this device and for a hosted one.

import { h } from "../frame/dom.js";
import { some } from "../frame/messages.js";
import { button, card, note, primary, screen, toolbar } from "../frame/widgets.js";
import { together } from "../text/index.js";
import { boardView, initial, letterOf } from "./board.js";
import { goCard, stoppedCard } from "./minigame.js";
import { newsFor, TITLES } from "./narration.js";

/** @import { Child } from "../frame/dom.js" */
/** @import { Schemas } from "../frame/types.js" */
/** @import { Game, Line } from "./narration.js" */
/** @typedef {import("./minigame.js").Playing & { log: Line[], reel: import("./reel.js").Frame[] }} Seated */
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
 */

const PLACES = ["1st", "2nd", "3rd", "4th"];

/** The minigame that a person here is to answer now. @param {Seated} state @param {Game} game @param {number | null} seat */
export function promptOf({ reel }, { pending }, seat) {
  return pending.type === "minigame" && seat !== null && reel.length === 0 ? pending : null;
}

/** @template {Seated} State @param {State} state @param {Table<State>} table @param {import("../frame/runtime.js").Act<State>} act */
export function tableScreen(state, table, act) {
  const { game, decide } = table;
  const { pending } = game;
  const [frame] = state.reel;
  const isStopped = state.go.stage === "stopped";
  const seat = frame || isStopped ? null : table.seat;
  const options = pending.type === "move" && seat !== null ? pending.options : [];
  // A second click is never a decision, as a new button may have taken the place of the first.
  const once = (/** @type {Decision} */ decision) => (/** @type {MouseEvent} */ event) =>
    event.detail > 1 || act(decide, decision);
  const choices = options.map((option, index) =>
    button([h("b", {}, letterOf(index)), describe(option, game, seat)], once({ action: "move", to: option.to })),
  );
  const news = seat === null || pending.type !== "roll" ? [] : newsFor(state.log, seat);
  const skip = () => act((/** @type {State} */ now) => ({ ...now, reel: [] }));
  return screen("party", {
    status: frame?.text ?? status(table),
    scores: scoreboard(frame ?? game, table, !frame),
    stage: [
      boardView(
        game.cells,
        frame ?? game,
        options.map(({ to }) => to),
        (to) => act(decide, { action: "move", to }),
      ),
      overlay(state, table, act),
    ],
    controls: [
      frame && !isStopped && toolbar(button("Skip", skip)),
      pending.type === "roll" &&
        seat !== null &&
        toolbar(primary("Roll", once({ action: "roll" }), { mounted: takeFocus })),
      choices.length > 0 &&
        h("div", { class: "list destinations", role: "group", "aria-label": "Destinations" }, choices),
      news.length > 0 &&
        h(
          "ul",
          { class: "news", tabindex: 0, "aria-label": "Since your last roll" },
          news.map(({ text }) => h("li", {}, text)),
        ),
    ],
    panel: [
      ...table.panel,
      card(
        "What happened",
        h(
          "ol",
          { class: "log", tabindex: 0 },
          state.log.toReversed().map(({ text }) => h("li", {}, text)),
        ),
      ),
      card(
        "How to play",
        note(
          `Pass the star with ${some(game.rules.star_price, "coin")} to buy it. The most stars win, and then the most coins.`,
        ),
        note(
          `Green cells give ${game.rules.green_coins} coins, red ones take ${game.rules.red_coins}, and yellow ones draw a card.`,
        ),
        note("Stopping on a rival's cell, of any colour, can start a duel. A minigame ends each round."),
      ),
    ],
  });
}

/** The button that had it is gone. @param {HTMLElement} element */
function takeFocus(element) {
  if (document.activeElement === document.body) element.focus({ preventScroll: true });
}

/** @template State @param {Table<State>} table */
function status({ game: { pending, players }, seat, waitingFor }) {
  const names = (/** @type {number[]} */ seats) => together(seats.map((seat) => players[seat].name));
  if (pending.type === "over") return `Game over: ${names(pending.winners)} won!`;
  if (seat === null) return `Waiting for ${names(waitingFor)}…`;
  if (pending.type === "minigame") return `${TITLES[pending.game]}: ${names(pending.participants)}.`;
  return pending.type === "roll"
    ? `${names([seat])} to roll.`
    : `${names([seat])} rolled ${pending.dice.join(" and ")}. Choose where to go.`;
}

/** @param {Schemas["PartyOption"]} option @param {Game} game @param {number | null} seat */
function describe({ to, kind, path }, { rules, star, players }, seat) {
  const plain = "Plain cell";
  const effects = {
    green: `Win ${rules.green_coins} coins`,
    red: `Lose ${rules.red_coins} coins`,
    yellow: "Draw a card",
    white: plain,
    intersection: plain,
  };
  const rivals = players.filter(({ cell }, other) => cell === to && other !== seat).map(({ name }) => name);
  const parts = [effects[kind], path.includes(star) && "past the ★", rivals.length > 0 && `may duel ${rivals[0]}`];
  return parts.filter(Boolean).join(", ");
}

/** @param {string} name @param {number} seat */
function badge(name, seat) {
  return h("span", { class: `badge seat-${seat}`, "aria-hidden": true }, initial(name));
}

/** @template State @param {Pick<Game, "players">} scene @param {Table<State>} table @param {boolean} showsTurn */
function scoreboard({ players }, { game, waitingFor, clock }, showsTurn) {
  const chips = players.map(({ name, stars, coins }, seat) =>
    h(
      "li",
      { "aria-current": showsTurn && waitingFor.includes(seat) },
      h("span", { class: "name" }, badge(name, seat), name),
      h(
        "span",
        { role: "img", "aria-label": `${some(stars, "star")}, ${some(coins, "coin")}` },
        `★${stars} `,
        h("i", { class: "coin" }),
        coins,
      ),
    ),
  );
  const facts = [`Round ${game.round} of ${game.rounds}`, `★ costs ${some(game.rules.star_price, "coin")}`, clock];
  return h(
    "div",
    {},
    h("ul", { class: "chips", "aria-label": "Players" }, chips),
    note(facts.filter(Boolean).join(" · ")),
  );
}

/** @template {Seated} State @param {State} state @param {Table<State>} table @param {import("../frame/runtime.js").Act<State>} act */
function overlay(state, { game, seat, isShared, decide, again }, act) {
  if (state.go.stage === "stopped") return stoppedCard(state.go);
  const { pending, players } = game;
  const prompt = promptOf(state, game, seat);
  if (prompt && seat !== null) {
    const stake = state.log.findLast((line) => line.stake)?.stake;
    const turn = { game, prompt, name: players[seat].name, stake, isShared };
    return goCard(state, turn, (state, value) => decide(state, { action: "answer", value }), act);
  }
  if (pending.type !== "over" || state.reel.length > 0) return null;
  const rows = pending.ranking.map(({ player, place, stars, coins }) => {
    const { name } = players[player];
    return h(
      "tr",
      {},
      h("td", {}, PLACES[place - 1]),
      h("th", {}, badge(name, player), name),
      h("td", {}, stars),
      h("td", {}, coins),
    );
  });
  const headings = ["Place", "Player", "Stars", "Coins"].map((text) => h("td", { class: "note" }, text));
  return h(
    "div",
    { class: "card overlay" },
    h("h2", {}, "Final ranking"),
    h("table", { class: "ranking" }, h("tr", {}, headings), rows),
    again,
  );
}
