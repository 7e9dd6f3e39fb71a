// Boards with walls. Each letter is a block of 2 x 2 cells, as the autopilot can always fill a board of such blocks.

const BLOCK = 2;

// biome-ignore format: each row of a picture has its own line
export const MAZES = {
  pillars: [
    ".....",
    ".#.#.",
    ".....",
    ".#.#.",
    ".....",
  ],
  rooms: [
    "...#...",
    ".......",
    "...#...",
    "#.###.#",
    "...#...",
    ".......",
    "...#...",
  ],
  spiral: [
    ".......",
    ".#####.",
    ".#...#.",
    ".#.#.#.",
    ".#.###.",
    ".#.....",
    ".######",
  ],
  comb: [
    ".......",
    ".#.#.#.",
    ".#.#.#.",
    ".#.#.#.",
    ".#.#.#.",
    ".#.#.#.",
    ".#.#.#.",
  ],
};

/** @typedef {number | keyof typeof MAZES} Layout The side of an open board, or the name of a maze. */

/** The fields of `/train/new` for a layout. @param {Layout} layout */
export function boardOf(layout) {
  if (typeof layout === "number") return { rows: layout, cols: layout };
  const blocks = MAZES[layout];
  const side = BLOCK * blocks.length;
  const cells = Array.from({ length: side * side }, (_, index) => [Math.floor(index / side), index % side]);
  const walls = cells.filter(([row, col]) => blocks[Math.floor(row / BLOCK)][Math.floor(col / BLOCK)] === "#");
  return { rows: side, cols: side, walls };
}
