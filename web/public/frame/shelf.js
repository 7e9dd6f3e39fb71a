// The things that a player has put aside, such as earlier games. Nothing unfinished leaves the shelf unless they say so.

import { t } from "../text/index.js";
import { h } from "./dom.js";
import { askFirst } from "./question.js";
import { button, iconButton, note } from "./widgets.js";

/** @import { Child } from "./dom.js" */

const KEPT_FINISHED = 20;

/** @template Game @param {Game[]} games Latest first. @param {(game: Game) => boolean} isFinished */
export function tidied(games, isFinished) {
  const dropped = games.filter(isFinished).slice(KEPT_FINISHED);
  return games.filter((game) => !dropped.includes(game));
}

/**
 * A row of a list: the controls that open a thing, and a button that deletes it, after asking.
 * @template State
 * @param {Child[]} controls
 * @param {{ title: string, detail?: string, remove: (state: State) => State }} deletion
 * @param {import("./runtime.js").Act<State>} act
 */
export function deletable(controls, { title, detail = t("cannotUndo"), remove }, act) {
  const question = { title: t("deleteQuestion", { title }), detail, yes: t("delete"), change: remove };
  const ask = () => act((/** @type {State} */ state) => askFirst(state, question));
  return h("div", { class: "item" }, controls, iconButton("bin", t("deleteThis", { title }), ask));
}

/**
 * The list of a state's earlier games.
 * @template Game
 * @template {{ earlier: Game[] }} State
 * @param {State & { earlier: Game[] }} state
 * @param {(game: Game) => string} titleOf
 * @param {(state: State, game: Game) => State} open
 * @param {import("./runtime.js").Act<State>} act
 */
export function earlierGames({ earlier }, titleOf, open, act) {
  const rows = earlier.map((game) => {
    const title = titleOf(game);
    const remove = (/** @type {State} */ state) => ({
      ...state,
      earlier: state.earlier.filter((other) => other !== game),
    });
    return deletable([button(title, () => act(open, game))], { title, remove }, act);
  });
  const list = h("div", { class: "list", role: "group", "aria-label": t("earlierGames") }, rows);
  return earlier.length > 0
    ? [h("h2", {}, t("earlierGames")), list, note(t("shelfRule", { count: KEPT_FINISHED }))]
    : [];
}
