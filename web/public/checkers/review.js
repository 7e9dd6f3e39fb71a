// The engine's verdict on each move, and a graph of who stood better.

import { h } from "../frame/dom.js";
import { ask } from "../frame/tasks.js";
import { button, card, link, note, toolbar } from "../frame/widgets.js";
import { lookUp, t } from "../text/index.js";
import { changeGame, goTo, question } from "./state.js";
import { addMove, endOf, pathTo } from "./tree.js";
import { FAULTS, OTHER, SIDES, sideName } from "./words.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Game, State } from "./state.js" */
/** @typedef {import("../frame/runtime.js").Act<State>} Act */

const REVIEW_MS = 10_000;
const [WIDTH, HEIGHT] = [300, 70];
/** A lead of this many hundredths of a man is drawn three quarters of the way to the edge. */
const LARGE_LEAD = 200;
const SHOWN_PLIES = 6;

/** It reviews the line that is on the board, to its end. @param {State} state */
export function reviewTask({ game, errand }) {
  if (!game || errand !== "review") return null;
  const request = question(game, endOf(game.tree, game.cursor));
  return ask("/checkers/review", request, reviewed, {
    takesMs: REVIEW_MS,
    isOptional: true,
    refused: { errand: null },
  });
}

/** @param {State} state @param {Schemas["CheckersReviewReply"]} reply @returns {State} */
function reviewed(state, { plies, losing_ply }) {
  const nodes = state.game ? pathTo(state.game.tree, endOf(state.game.tree, state.game.cursor)) : [];
  const verdicts = Object.fromEntries(plies.map((ply, index) => [nodes[index], ply]));
  return changeGame(
    { ...state, errand: null },
    { isAsRead: false, review: { nodes, verdicts, losing: losing_ply === null ? null : nodes[losing_ply] } },
  );
}

/** A side's mistakes and blunders, in order. @param {Game} game @param {string} side */
export function mistakesOf({ review }, side) {
  const plies = review?.nodes.map((node) => ({ node, ply: review.verdicts[node] })) ?? [];
  return plies.filter(({ ply }) => ply.player === side && ["mistake", "blunder"].includes(ply.verdict));
}

/** Adds the engine's line as a variation, and goes to its first move. @param {State} state @returns {State} */
function showBetter(state) {
  if (!state.game?.review) return state;
  const { review, cursor } = state.game;
  let { tree } = state.game;
  const nodes = [tree[cursor].parent];
  for (const move of review.verdicts[cursor].line.slice(0, SHOWN_PLIES)) {
    [tree, nodes[nodes.length]] = addMove(tree, nodes[nodes.length - 1], move, false);
  }
  return goTo(changeGame(state, { tree }), nodes[1] ?? cursor);
}

/** @param {Game} game @param {Act} act */
export function reviewCard(game, act) {
  const { cursor, review, seat } = game;
  if (!review) return null;
  const { nodes, verdicts, losing } = review;
  const ply = verdicts[cursor];
  const fault = ply && lookUp(`review.${ply.verdict}`, { move: ply.move, best: ply.best });
  const kinds = /** @type {const} */ (["inaccuracy", "mistake", "blunder"]);
  const rows = SIDES.map((side) => {
    const own = nodes.map((id) => verdicts[id]).filter(({ player }) => player === side);
    const counts = kinds.map((kind) => h("td", {}, own.filter(({ verdict }) => verdict === kind).length));
    return h("tr", {}, h("th", {}, sideName(side)), counts);
  });
  const headings = kinds.map((kind) => h("th", { class: kind }, t(`review.tally.${kind}`)));
  const lessons = SIDES.filter((side) => seat !== OTHER[side] && mistakesOf(game, side).length > 0).map((side) =>
    link(t(seat === side ? "drill.learn" : `drill.learn.${side}`), `#mistakes/${side}`),
  );
  return card(
    t("review.heading"),
    graph(nodes, verdicts, cursor, (id) => act(goTo, id)),
    fault ? h("p", {}, fault) : note(t("review.choose")),
    toolbar(
      fault && button(t("review.showBetter"), () => act(showBetter)),
      losing !== null && losing !== cursor && button(t("review.goToLosing"), () => act(goTo, losing)),
    ),
    lessons,
    h("table", { class: "tally" }, h("tr", {}, h("td"), headings), rows),
  );
}

/**
 * @param {number[]} nodes
 * @param {Record<number, Schemas["ReviewedPly"]>} verdicts
 * @param {number} cursor
 * @param {(id: number) => void} onChoose
 */
function graph(nodes, verdicts, cursor, onChoose) {
  const width = WIDTH / (nodes.length + 0.5);
  const points = nodes.map((id, index) => {
    const lead = Math.tanh(verdicts[id].white_score / LARGE_LEAD);
    return { id, x: (index + 1) * width, y: (HEIGHT / 2) * (1 - 0.9 * lead), verdict: verdicts[id].verdict };
  });
  const outline = points.map(({ x, y }) => `L${x} ${y}`).join("");
  const current = points.find(({ id }) => id === cursor);
  return h(
    "svg",
    { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("review.graph") },
    h("path", { class: "lead", d: `M0 ${HEIGHT}V${HEIGHT / 2}${outline}H${WIDTH}V${HEIGHT}z` }),
    h("path", { class: "even", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    current && h("path", { class: "current", d: `M${current.x} 0V${HEIGHT}` }),
    points.map(({ x, y, verdict }) => FAULTS[verdict] && h("circle", { class: verdict, cx: x, cy: y, r: 3.5 })),
    points.map(({ id, x }) => h("rect", { x: x - width / 2, width, height: HEIGHT, onclick: () => onChoose(id) })),
  );
}
