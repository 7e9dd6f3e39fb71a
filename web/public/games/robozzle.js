// RoboZZle. A run is animated from the server's trace.

import { call } from "../shared/api.js";
import { button, card, field, html, note, row, select, star, statusLine, svg } from "../shared/dom.js";
import { oneAtATime, pause } from "../shared/tasks.js";
import { COLORS, createEditor } from "./robozzle-editor.js";

/** @import { Schemas } from "../shared/api.js" */

/** In the order of the tile form's `point`. */
const HEADINGS = ["up", "right", "down", "left"];
const RESULTS = {
  clear: "Cleared!",
  fell: "The robot fell off.",
  timeout: "The run reached its limit.",
  end: "The program ended with stars left.",
};
/** The server's default, which it lowers by itself where less is allowed. */
const SEARCH_MS = 1000;

/**
 * @param {SVGSVGElement} drawing
 * @param {number[][]} board
 * @param {{ row: number, col: number, heading: string }} robot
 */
function drawBoard(drawing, board, robot) {
  const tiles = board.flatMap((line, y) => line.flatMap((tile, x) => (tile < 0 ? [] : { x, y, tile })));
  const [xs, ys] = [tiles.map(({ x }) => x), tiles.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - 0.8, Math.min(...ys) - 0.8];
  drawing.setAttribute("viewBox", `${left} ${top} ${Math.max(...xs) + 1.8 - left} ${Math.max(...ys) + 1.8 - top}`);
  drawing.ariaLabel = `The robot is at row ${robot.row}, column ${robot.col}, facing ${robot.heading}`;
  const place = `translate(${robot.col + 0.5} ${robot.row + 0.5}) rotate(${90 * HEADINGS.indexOf(robot.heading)})`;
  drawing.replaceChildren(
    ...tiles.map(({ x, y, tile }) =>
      svg(
        "g",
        { class: COLORS[tile % 3] },
        svg("rect", { class: "tile", x: x + 0.03, y: y + 0.03, width: 0.94, height: 0.94, rx: 0.12 }),
        svg("text", { x: x + 0.17, y: y + 0.18 }, COLORS[tile % 3][0].toUpperCase()),
        tile >= 3 && star(x + 0.5, y + 0.54, 0.3),
      ),
    ),
    svg("path", { class: "robot", d: "M0 -.36 .3 .32 0 .15 -.3 .32z", transform: place }),
  );
}

/** @param {Schemas["TileLevel"]} level */
function startOf({ point: [row, col, rotate] }) {
  return { row, col, heading: HEADINGS[rotate] };
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} leaving
 */
export async function mountRobozzle(root, leaving) {
  const nextTask = oneAtATime(leaving);
  const { levels } = await call("/robozzle/levels", undefined, leaving);
  /** @type {Pick<Schemas["RunRequest"], "level_id" | "puzzle">} How requests name the level. */
  let source = {};
  /** @type {Schemas["TileLevel"]} */
  let level = levels[0];

  const drawing = svg("svg", { class: "drawing robozzle", role: "img" });
  const status = statusLine();
  const progress = html("progress", { max: SEARCH_MS, "aria-label": "Search time used", hidden: true });
  const editor = createEditor(reset);
  const chooser = select(
    levels.map(({ id, title }) => [id, `${id}. ${title}`]),
    0,
    () => openLevel(Number(chooser.value)),
  );
  const speed = select(
    [
      [450, "Slow"],
      [140, "Brisk"],
      [10, "Fast"],
    ],
    140,
  );
  const pasted = html("textarea", { rows: 4, placeholder: '{"Colors": […], "Items": […], …}' });
  const nextButton = button("Next level", () => openLevel(Number(nextButton.value)), { class: "primary" });

  /** Stops whatever is going on, and returns the signal for what comes next. */
  function reset() {
    drawBoard(drawing, level.board, startOf(level));
    editor.highlight(null);
    status.textContent = "Fill the slots so that the robot collects every star.";
    progress.hidden = nextButton.hidden = true;
    return nextTask();
  }

  /** @param {number} id */
  function openLevel(id) {
    [source, level, chooser.value] = [{ level_id: id }, levels[id], String(id)];
    editor.open(level);
    reset();
  }

  async function openPuzzle() {
    let puzzle;
    try {
      puzzle = JSON.parse(pasted.value);
    } catch {
      throw new Error("That is not JSON. Paste the whole puzzle, from { to }.");
    }
    // Running no program is how a puzzle is turned into tiles to draw.
    level = (await call("/robozzle/run", { puzzle, program: [] }, reset())).level;
    [source, chooser.value] = [{ puzzle }, ""];
    editor.open(level);
    reset();
  }

  async function run() {
    const signal = reset();
    const reply = await call("/robozzle/run", { ...source, program: editor.program(), trace: true }, signal);
    const board = structuredClone(level.board);
    status.textContent = "Running…";
    for (const entry of reply.trace ?? []) {
      if (entry.color !== null) {
        const keepsStar = board[entry.row][entry.col] >= 3 && !entry.star;
        board[entry.row][entry.col] = entry.color + (keepsStar ? 3 : 0);
      }
      drawBoard(drawing, board, entry);
      editor.highlight(entry);
      await pause(Number(speed.value), signal);
    }
    drawBoard(drawing, reply.board, reply.robot);
    status.textContent = `${RESULTS[reply.result]} Steps: ${reply.steps}.`;
    nextButton.hidden = typeof reply.next_level !== "number";
    nextButton.value = String(reply.next_level);
  }

  /** @param {number[][][]} program The instructions to keep. */
  async function search(program) {
    const [signal, began] = [reset(), performance.now()];
    [status.textContent, progress.value, progress.hidden] = ["Searching…", 0, false];
    const ticker = setInterval(() => (progress.value = performance.now() - began), 50);
    try {
      return await call("/robozzle/solve", { ...source, program }, signal);
    } finally {
      clearInterval(ticker);
      if (!signal.aborted) reset();
    }
  }

  async function hint() {
    const { result, program } = await search(editor.program());
    if (program) {
      status.textContent = editor.addOneFrom(program) ?? "Your program already works. Run it.";
    } else {
      const cause = result === "unsolvable" ? "No solution starts like this." : "No way on was found in time.";
      status.textContent = `${cause} Try removing an instruction.`;
    }
  }

  async function solve() {
    const { result, program, length, shortest } = await search([]);
    if (program) {
      editor.set(program);
      status.textContent = `Solved in ${length} slots${shortest ? ", the fewest possible" : ""}. Run it.`;
    } else {
      status.textContent = result === "unsolvable" ? "This level cannot be solved." : "No solution was found in time.";
    }
  }

  root.append(
    card(
      status,
      progress,
      drawing,
      row(
        button("Run", run, { class: "primary" }),
        button("Stop", reset),
        button("Hint", hint),
        button("Solve", solve),
        nextButton,
      ),
    ),
    card(
      editor.element,
      note("Pick a slot, then a command. With a condition, it acts only on tiles of that colour. F1 runs first."),
      row(field("Level", chooser), field("Speed", speed)),
      html(
        "details",
        {},
        html("summary", {}, "Paste a robozzle.com puzzle"),
        html("div", { class: "stack" }, field("Puzzle as JSON", pasted), button("Open puzzle", openPuzzle)),
      ),
    ),
  );
  openLevel(0);
}
