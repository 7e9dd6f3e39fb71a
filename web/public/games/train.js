// The magic train. Each step is one request, and the reply holds the next board.

import { call } from "../shared/api.js";
import { button, card, field, html, note, row, select, statusLine, svg } from "../shared/dom.js";
import { report } from "../shared/errors.js";
import { oneAtATime, pause } from "../shared/tasks.js";

/** @typedef {{ board: string[], train: number[][], seed: number | null, status: string }} Game */

const HEADINGS = [
  { mov: "U", name: "Up", arrow: "↑" },
  { mov: "L", name: "Left", arrow: "←" },
  { mov: "D", name: "Down", arrow: "↓" },
  { mov: "R", name: "Right", arrow: "→" },
];
const SWIPE_PIXELS = 20;

/**
 * @param {SVGSVGElement} drawing
 * @param {Game} game
 */
function drawBoard(drawing, { board, train, status }) {
  const [rows, cols] = [board.length, board[0].length];
  const rails = [...board.map((_, y) => `M0 ${y}h${cols}`), ...[...board[0]].map((_, x) => `M${x} 0v${rows}`)];
  const fruit = board.flatMap((line, y) =>
    [...line].flatMap((cell, x) =>
      cell === "*" ? svg("circle", { class: "fruit", cx: x + 0.5, cy: y + 0.5, r: 0.27 }) : [],
    ),
  );
  const points = train.map(([y, x]) => `${x + 0.5},${y + 0.5}`).join(" ");
  const [y, x] = train[0];
  drawing.setAttribute("viewBox", `0 0 ${cols} ${rows}`);
  drawing.ariaLabel = `A board of ${rows} by ${cols}, with the engine at row ${y}, column ${x}`;
  drawing.replaceChildren(
    svg("path", { class: "rails", d: rails.join("") }),
    ...fruit,
    svg("polyline", { class: "wagons", points }),
    svg("polyline", { class: "windows", points }),
    svg("rect", { class: "engine", x: x + 0.1, y: y + 0.1, width: 0.8, height: 0.8, rx: 0.2 }),
    svg("text", { x: x + 0.5, y: y + 0.5, "font-size": 0.55 }, status === "crashed" ? "✕" : "@"),
  );
}

/**
 * @param {SVGSVGElement} surface
 * @param {(mov: string) => unknown} steer
 */
function onSwipe(surface, steer) {
  let start = { x: 0, y: 0 };
  surface.addEventListener("pointerdown", ({ x, y }) => (start = { x, y }));
  surface.addEventListener("pointerup", ({ x, y }) => {
    const [across, down] = [x - start.x, y - start.y];
    if (Math.hypot(across, down) < SWIPE_PIXELS) return;
    void report(() => steer(Math.abs(across) > Math.abs(down) ? (across > 0 ? "R" : "L") : down > 0 ? "D" : "U"));
  });
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} leaving
 */
export async function mountTrain(root, leaving) {
  const nextTask = oneAtATime(leaving);
  /** @type {Game} */
  let game;
  let steps = 0;
  let isPiloted = false;
  let signal = nextTask();
  /** Key presses wait their turn, so that none is played on a stale board. */
  let queue = Promise.resolve();

  const drawing = svg("svg", { class: "drawing train", role: "img" });
  const status = statusLine();
  const verdict = note("");
  const size = select(
    [4, 6, 10, 16, 30].map((side) => [side, `${side} × ${side}`]),
    10,
    newGame,
  );
  const speed = select(
    [
      [160, "Slow"],
      [45, "Brisk"],
      [0, "Instant"],
    ],
    45,
  );
  const pilotButton = button("Autopilot", () => (isPiloted ? takeOver() : pilot()));

  function draw() {
    drawBoard(drawing, game);
    const score = `Length ${game.train.length}, after ${steps} ${steps === 1 ? "step" : "steps"}.`;
    status.textContent = `${{ crashed: "Crashed! ", won: "The board is full! " }[game.status] ?? ""}${score}`;
    status.ariaLive = isPiloted ? "off" : "polite";
    pilotButton.ariaPressed = String(isPiloted);
    pilotButton.disabled = game.status !== "playing";
  }

  function takeOver() {
    [signal, isPiloted, verdict.textContent] = [nextTask(), false, ""];
    if (game) draw();
  }

  async function newGame() {
    takeOver();
    game = await call("/train/new", { rows: Number(size.value), cols: Number(size.value) }, signal);
    steps = 0;
    draw();
  }

  /**
   * @param {string} mov
   * @param {AbortSignal} signal
   */
  async function drive(mov, signal) {
    if (game.status !== "playing") return;
    const reply = await call("/train", { board: game.board, train: game.train, seed: game.seed, mov }, signal);
    game = { ...reply, board: reply.board ?? game.board, train: reply.train ?? game.train };
    steps += reply.moved;
    draw();
  }

  /** @param {string} mov */
  function steer(mov) {
    if (isPiloted) takeOver();
    const asked = signal;
    queue = queue.catch(() => {}).then(() => drive(mov, asked));
    return queue;
  }

  async function pilot() {
    signal = nextTask();
    const own = signal;
    isPiloted = true;
    try {
      while (game.status === "playing") {
        const plan = await call("/train/best", { board: game.board, train: game.train }, own);
        if (plan.error) throw new Error(plan.error);
        verdict.textContent = plan.safe
          ? "The autopilot cannot crash from here."
          : "The autopilot promises nothing from here.";
        for (const mov of speed.value === "0" ? [plan.mov] : plan.mov) {
          await Promise.all([drive(mov, own), pause(Number(speed.value), own)]);
        }
      }
    } finally {
      if (!own.aborted) takeOver();
    }
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const heading = HEADINGS.find(({ name }) => event.key === `Arrow${name}`);
    if (!heading || event.altKey || event.metaKey || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    void report(() => steer(heading.mov));
  }

  const pad = HEADINGS.map(({ mov, name, arrow }) => {
    const key = button(arrow, () => steer(mov), { "aria-label": name });
    key.style.gridArea = mov;
    return key;
  });
  await newGame();
  addEventListener("keydown", onKey, { signal: leaving });
  onSwipe(drawing, steer);
  size.addEventListener("change", () => size.blur());
  root.append(
    card(status, drawing),
    card(
      html("div", { class: "pad" }, ...pad),
      note(
        "Steer with the arrow keys, these buttons, or a swipe. Eat the round fruit until the train fills the board.",
      ),
      row(field("Board", size), field("Autopilot speed", speed)),
      row(button("New game", newGame, { class: "primary" }), pilotButton),
      verdict,
    ),
  );
}
