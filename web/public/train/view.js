// The train's screen and its controls.

import { h } from "../frame/dom.js";
import { earlierGames } from "../frame/shelf.js";
import { randomSeed } from "../frame/tasks.js";
import { button, card, iconButton, note, primary, screen, segments, toolbar } from "../frame/widgets.js";
import { labelled, t } from "../text/index.js";
import { drawing } from "./board.js";
import { MAZES } from "./mazes.js";
import { askForGame, choicesOf, layoutOf, reopen, steer, takeBackCrash, togglePilot } from "./state.js";

/** @import { Layout } from "./mazes.js" */
/** @import { Game, State } from "./state.js" */
/** @typedef {import("../frame/runtime.js").Act<State>} Act */

const HEADINGS = /** @type {const} */ (["left", "up", "down", "right"]);
const SIDES = [4, 6, 10, 16, 30];
/** @type {[boolean, import("../text/index.js").Key][]} */
const EDGES = [
  [false, "train.edges.closed"],
  [true, "train.edges.wrap"],
];
/** @type {[number, import("../text/index.js").Key][]} */
const SPEEDS = [
  [180, "slow"],
  [60, "brisk"],
  [0, "train.fastest"],
];

/** @param {State} state @param {Act} act */
export function view(state, act) {
  const { game, pilot, stepMs } = state;
  if (!game) return null;
  const [layout, wrap] = choicesOf(state, game);
  const startOn = (/** @type {Layout} */ layout) => act(askForGame, layout, wrap, randomSeed());
  const newGame = () => startOn(layout);
  /** @type {(layouts: Layout[]) => [Layout, string][]} */
  const named = (layouts) => layouts.map((layout) => [layout, layoutName(layout)]);
  const cells = [...game.board.join("")].filter((cell) => cell !== "#").length;
  const promise = pilot?.isSafe ? t("train.safe") : t("train.unsafe");
  const score = t("train.score", {
    length: game.train.length,
    cells,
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
          segments(t("train.newGameOn"), named(SIDES), layout, startOn),
          segments(t("train.maze"), named(/** @type {Layout[]} */ (Object.keys(MAZES))), layout, startOn),
          segments(
            t("train.edges"),
            labelled(EDGES),
            wrap,
            (chosen) => chosen !== wrap && act(askForGame, layout, chosen, randomSeed()),
          ),
          wrap && note(t("train.wraps")),
          segments(t("train.speed"), labelled(SPEEDS), stepMs, (stepMs) => act({ stepMs })),
          pilot && pilot.isSafe !== null && note(promise),
        ),
        state.earlier.length > 0 && h("section", { class: "card" }, earlierGames(state, titleOf, reopen, act)),
      ],
    }),
  ];
}

/** @param {Game} game */
function titleOf(game) {
  return t("train.earlier", { board: layoutName(layoutOf(game)), length: game.train.length });
}

/** @param {Layout} layout */
function layoutName(layout) {
  return typeof layout === "number" ? `${layout}×${layout}` : t(`train.maze.${layout}`);
}
