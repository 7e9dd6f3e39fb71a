// The numbered moves of a game, with its comments, variations and result.

import { classes, h } from "../frame/dom.js";
import { inViewOf } from "../frame/widgets.js";
import { t } from "../text/index.js";
import { lineFrom, ROOT } from "./tree.js";
import { endingText, FAULTS, GLYPHS, moverOf } from "./words.js";

/** @import { Child } from "../frame/dom.js" */
/** @import { Schemas } from "../frame/types.js" */
/** @import { Tree } from "./tree.js" */

/**
 * @typedef {object} List
 * @property {Schemas["VariantDescription"]} variant
 * @property {string} fen
 * @property {Tree} tree
 * @property {number} cursor
 * @property {(id: number) => void} [onChoose]
 * @property {Record<number, Schemas["ReviewedPly"]>} [verdicts] By node.
 */

/** @param {List} list */
export function moveList(list) {
  const { variant, fen, tree } = list;
  // A set-up may give the first move to the side that usually replies.
  const firstPly = moverOf(fen) === moverOf(variant.fen) ? 0 : 1;
  const [first] = tree[ROOT].children;
  const moves =
    first === undefined
      ? [h("span", { class: "note" }, t("checkers.noMoves")), result(tree[ROOT])]
      : line(list, first, firstPly);
  return h(
    "div",
    { class: "moves", role: "group", "aria-label": t("checkers.moves") },
    comment(tree[ROOT].comment),
    moves,
  );
}

/** @param {List} list @param {number} start @param {number} firstPly @returns {Child[]} */
function line(list, start, firstPly) {
  const { tree } = list;
  const parts = [];
  let isInterrupted = true;
  for (const [index, id] of lineFrom(tree, start).entries()) {
    const [node, ply] = [tree[id], firstPly + index];
    const [main, ...others] = tree[node.parent].children;
    const variations =
      main === id ? others.map((other) => h("div", { class: "variation" }, line(list, other, ply))) : [];
    const number = ply % 2 === 0 ? `${ply / 2 + 1}.` : isInterrupted && `${(ply + 1) / 2}…`;
    parts.push(comment(node.before), move(list, id, number), comment(node.comment), ...variations, result(node));
    isInterrupted = variations.length > 0 || Boolean(node.comment);
  }
  return parts;
}

/** @param {List} list @param {number} id @param {string | false} number */
function move({ tree, cursor, onChoose, verdicts }, id, number) {
  const verdict = verdicts?.[id]?.verdict;
  const written = tree[id].marks?.map((mark) => GLYPHS[mark] ?? mark).join("");
  const text = tree[id].move + ((verdict && FAULTS[verdict]) ?? written ?? "");
  const props = { class: classes("move", verdict), "aria-current": id === cursor };
  const link = onChoose && { type: "button", tabindex: -1, onclick: () => onChoose(id) };
  return h(
    "span",
    { key: id, class: "ply" },
    number && h("span", { class: "number" }, number),
    h(link ? "button" : "span", { ...props, ...link }, text),
    id === cursor && inViewOf(".moves"),
  );
}

/** @param {Tree[number]} node */
function result({ ending }) {
  return ending && h("strong", { class: "result" }, endingText(ending));
}

/** @param {string | undefined} text */
function comment(text) {
  return text && h("span", { class: "comment" }, text);
}
