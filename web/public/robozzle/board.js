// Draws a level's tiles and its robot.

import { h } from "../frame/dom.js";
import { star } from "../frame/icons.js";
import { t } from "../text/index.js";
import { COLORS, colorLetter, colorName } from "./program.js";

/** @import { Schemas } from "../frame/types.js" */
/** @typedef {{ board: number[][], row: number, col: number, turns: number }} Scene `turns` are quarters, clockwise from up. */

export const HOLE = -1;
/** Added to a tile's colour when it has a star. */
export const STARRED = 3;

const HEADINGS = /** @type {const} */ (["up", "right", "down", "left"]);
/** @type {Record<string, number>} */
const TURNS = { left: -1, right: 1 };

/** The level after some entries of a trace. @param {Schemas["TileLevel"]} level @param {Schemas["RunStep"][]} entries */
export function sceneAfter(level, entries) {
  const board = structuredClone(level.board);
  let [row, col, turns] = level.point;
  for (const entry of entries) {
    // Counting turns, where a heading would wrap round, makes the robot spin the short way.
    [row, col, turns] = [entry.row, entry.col, turns + (TURNS[entry.action] ?? 0)];
    if (entry.color !== null) board[row][col] = entry.color + (board[row][col] >= STARRED && !entry.star ? STARRED : 0);
  }
  return { board, row, col, turns };
}

/** @param {number} tile */
export function tileName(tile) {
  if (tile === HOLE) return t("editor.hole");
  return tile >= STARRED ? t("editor.starred", { color: colorName(tile - STARRED) }) : colorName(tile);
}

/** @param {Scene} scene @param {boolean} isCropped Whether to leave out the empty rows and columns around the tiles. */
export function boardView({ board, row, col, turns }, isCropped) {
  const tiles = board.flatMap((line, y) => line.flatMap((tile, x) => (tile === HOLE ? [] : [{ x, y, tile }])));
  const [xs, ys] = [tiles.map(({ x }) => x), tiles.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - 0.6, Math.min(...ys) - 0.6];
  const box = isCropped
    ? [left, top, Math.max(...xs) + 1.6 - left, Math.max(...ys) + 1.6 - top]
    : [0, 0, board[0].length, board.length];
  const heading = t(`robozzle.heading.${HEADINGS.at(turns % HEADINGS.length) ?? "up"}`);
  const label = t("robozzle.robot", { row: row + 1, col: col + 1, heading });
  return h(
    "svg",
    { class: "drawing", viewBox: box.join(" "), role: "img", "aria-label": label },
    h("g", {}, tiles.map(tileView)),
    h("path", {
      class: (board[row]?.[col] ?? HOLE) === HOLE ? "robot fallen" : "robot",
      d: "M0 -.36 .3 .32 0 .15 -.3 .32z",
      style: { translate: `${col + 0.5}px ${row + 0.5}px`, rotate: `${90 * turns}deg` },
    }),
  );
}

/** @param {{ x: number, y: number, tile: number }} place */
function tileView({ x, y, tile }) {
  const color = COLORS[tile % STARRED];
  return h(
    "g",
    { key: `${x},${y}`, class: color },
    h("rect", { x: x + 0.03, y: y + 0.03, width: 0.94, height: 0.94, rx: 0.12 }),
    h("text", { x: x + 0.18, y: y + 0.19 }, colorLetter(tile % STARRED)),
    tile >= STARRED && star(x + 0.5, y + 0.54, 0.3),
  );
}
