// The cards that cover the board with a minigame's result, or with the final ranking.

import { h } from "../frame/dom.js";
import { primary } from "../frame/widgets.js";
import { lookUp, t } from "../text/index.js";
import { badge } from "./board.js";
import { answerText, changeText, truthText, verdictText } from "./narration.js";

/** @import { Child } from "../frame/dom.js" */
/** @import { Schemas } from "../frame/types.js" */
/** @import { Game } from "./log.js" */

const RANKING_COLUMNS = /** @type {const} */ (["place", "player", "stars", "coins"]);

/** @param {Schemas["MinigameScoredEvent"]} scored @param {Game} game @param {() => void} dismiss */
export function resultCard(scored, game, dismiss) {
  const { participants, answers, points, coins } = scored;
  const bestFirst = [...participants.keys()].sort((one, other) => points[other] - points[one]);
  const rows = bestFirst.map((index) =>
    h(
      "tr",
      {},
      playerCell(game, participants[index]),
      h("td", {}, answerText(scored, answers[index])),
      h("td", {}, coins[index] !== 0 && changeText(coins[index])),
    ),
  );
  const truth = truthText(scored);
  return focusedCard(
    `result ${JSON.stringify(scored)}`,
    h("h2", {}, verdictText(scored, game)),
    truth && h("p", {}, truth),
    h("table", { class: "standings result" }, rows),
    primary(t("minigame.continue"), dismiss),
  );
}

/** @param {Schemas["OverPending"]} over @param {Game} game @param {Child} again */
export function rankingCard({ ranking }, game, again) {
  const headings = RANKING_COLUMNS.map((column) => h("td", { class: "note" }, t(`party.column.${column}`)));
  const rows = ranking.map(({ player, place, stars, coins }) =>
    h(
      "tr",
      {},
      h("td", {}, lookUp(`party.place.${place}`)),
      playerCell(game, player),
      h("td", {}, stars),
      h("td", {}, coins),
    ),
  );
  return h(
    "div",
    { class: "card overlay" },
    h("h2", {}, t("party.ranking")),
    h("table", { class: "standings ranking" }, h("tr", {}, headings), rows),
    again,
  );
}

/**
 * A new card takes the focus itself, so that a late key presses nothing, and no outline shows what the last person chose.
 * @param {string} key @param {(Child | Child[])[]} children
 */
export function focusedCard(key, ...children) {
  const mounted = (/** @type {HTMLElement} */ element) =>
    /** @type {HTMLElement} */ (element.querySelector("[autofocus]") ?? element).focus({ preventScroll: true });
  return h("div", { class: "card overlay", key, tabindex: -1, mounted }, ...children);
}

/** @param {Game} game @param {number} seat */
function playerCell({ players }, seat) {
  return h("th", {}, badge(players[seat].name, seat), players[seat].name);
}
