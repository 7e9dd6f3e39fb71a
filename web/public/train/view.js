// Draws the train and its controls.

import { h } from "../frame/dom.js";
import { earlierGames } from "../frame/shelf.js";
import { randomSeed } from "../frame/tasks.js";
import { button, card, iconButton, note, primary, screen, segments, toolbar } from "../frame/widgets.js";
import { labelled, t } from "../text/index.js";
import { askForGame, steer, switchTo, takeBackCrash, togglePilot } from "./state.js";

/** @import { Game, State } from "./state.js" */
/** @typedef {import("../frame/runtime.js").Act<State>} Act */

const HEADINGS = /** @type {const} */ (["left", "up", "down", "right"]);
const SIDES = [4, 6, 10, 16, 30];
/** @type {[number, import("../text/index.js").Key][]} */
const SPEEDS = [
  [180, "slow"],
  [60, "brisk"],
  [0, "train.fastest"],
];
const SWIPE_PIXELS = 20;

let swipeStart = { x: 0, y: 0 };

/** @param {State} state @param {Act} act */
export function view(state, act) {
  const { game, pilot, stepMs } = state;
  if (!game) return null;
  const side = game.board.length;
  const newGame = () => act(askForGame, side, randomSeed());
  const sizes = SIDES.map((side) => /** @type {[number, string]} */ ([side, `${side}×${side}`]));
  const promise = pilot?.isSafe ? t("train.safe") : t("train.unsafe");
  const score = t("train.score", {
    length: game.train.length,
    cells: side * side,
    steps: t("train.steps", { count: game.steps }),
  });
  const ending =
    game.status !== "playing" &&
    h(
      "div",
      { class: "card overlay" },
      h("h2", {}, t(`train.${game.status}`)),
      toolbar(
        primary(t("playAgain"), newGame),
        game.status === "crashed" && button(t("train.takeBack"), () => act(takeBackCrash)),
      ),
    );
  return [
    screen("train", {
      status: game.status === "playing" ? score : `${t(`train.${game.status}`)} ${score}`,
      isBusy: pilot !== null,
      stage: [drawing(game, (heading) => act(steer, heading)), ending],
      controls: [
        toolbar(
          HEADINGS.map((name) => iconButton(name, t(`train.steer.${name}`), () => act(steer, name[0].toUpperCase()))),
        ),
        toolbar(
          button(t("newGame"), newGame),
          button(pilot ? t("train.takeOver") : t("train.autopilot"), () => act(togglePilot), {
            disabled: game.status !== "playing",
          }),
        ),
      ],
      panel: [
        card(
          t("train.title"),
          note(t("train.about")),
          segments(t("train.newGameOn"), sizes, side, (side) => act(askForGame, side, randomSeed())),
          segments(t("train.speed"), labelled(SPEEDS), stepMs, (stepMs) => act({ stepMs })),
          pilot && pilot.isSafe !== null && note(promise),
        ),
        state.earlier.length > 0 && h("section", { class: "card" }, earlierGames(state, titleOf, switchTo, act)),
      ],
    }),
  ];
}

/** @param {Game} game */
function titleOf({ board, train }) {
  return t("train.earlier", { board: `${board.length}×${board.length}`, length: train.length });
}

/** @param {Game} game @param {(heading: string) => void} onSwipe */
function drawing({ board, train, status }, onSwipe) {
  const side = board.length;
  const rails = board.map((_, index) => `M0 ${index + 0.5}h${side}M${index + 0.5} 0v${side}`);
  const fruit = board.flatMap((line, y) => [...line].flatMap((cell, x) => (cell === "*" ? [apple(x, y)] : [])));
  // The line runs a little past the last wagon, or rounding could drop its dash.
  const points = [...train, train[train.length - 1].map((index) => index + 0.02)]
    .map(([y, x]) => `${x + 0.5},${y + 0.5}`)
    .join(" ");
  const [y, x] = train[0];
  const [behindY, behindX] = train[1] ?? [y, x - 1];
  const degrees = (Math.atan2(y - behindY, x - behindX) * 180) / Math.PI;
  const props = {
    class: `drawing ${status}`,
    viewBox: `0 0 ${side} ${side}`,
    role: "img",
    "aria-label": t("train.engine", { row: y + 1, col: x + 1 }),
    onpointerdown: (/** @type {PointerEvent} */ { x, y }) => {
      swipeStart = { x, y };
    },
    onpointerup(/** @type {PointerEvent} */ { x, y }) {
      const [across, down] = [x - swipeStart.x, y - swipeStart.y];
      if (Math.hypot(across, down) < SWIPE_PIXELS) return;
      if (Math.abs(across) > Math.abs(down)) onSwipe(across > 0 ? "R" : "L");
      else onSwipe(down > 0 ? "D" : "U");
    },
  };
  return h(
    "svg",
    props,
    h("rect", { class: "meadow", width: side, height: side, rx: side / 60 }),
    h("path", { class: "rails", d: rails.join("") }),
    h("g", {}, fruit),
    h("polyline", { class: "couplings", points }),
    h("polyline", { class: "wagons", points }),
    h("polyline", { class: "windows", points }),
    h(
      "g",
      { transform: `translate(${x + 0.5} ${y + 0.5}) rotate(${degrees})` },
      h("path", { class: "engine", d: "M-.42 -.38h.5a.38 .38 0 0 1 0 .76h-.5z" }),
      h("rect", { class: "cab", x: -0.36, y: -0.27, width: 0.28, height: 0.54, rx: 0.06 }),
      h("circle", { class: "cab", cx: 0.17, r: 0.12 }),
    ),
  );
}

/** @param {number} x @param {number} y */
function apple(x, y) {
  return h(
    "g",
    { key: `${x},${y}`, transform: `translate(${x + 0.5} ${y + 0.5})` },
    h("circle", { class: "fruit", cy: 0.04, r: 0.29 }),
    h("path", { class: "leaf", d: "M0 -.2q0 -.22 .24 -.2q0 .2 -.24 .2" }),
  );
}
