// Checkers. The game is a starting position and a list of moves; the server says everything else.

import { call } from "../shared/api.js";
import { button, card, field, html, note, options, redraw, row, select, statusLine } from "../shared/dom.js";
import { report } from "../shared/errors.js";
import { oneAtATime, pause } from "../shared/tasks.js";

/** @import { Schemas } from "../shared/api.js" */
/** @typedef {Schemas["CheckersPosition"]} Position */

const SIDES = { b: "Black", w: "White" };
/** @type {Record<string, string>} */
const PIECES = { b: "black man", B: "black king", w: "white man", W: "white king", 0: "empty" };
/** @type {Record<string, string>} */
const REASONS = {
  no_moves: "the other side has no move",
  repetition: "by repetition",
  forty_moves: "after forty moves",
};
const THINKING_PAUSE_MS = 300;

/** @param {Position} position */
function describe({ status, winner, reason, player, legal }) {
  if (winner && reason) return `${SIDES[winner]} wins: ${REASONS[reason]}.`;
  const turn = `${SIDES[player]} to move${legal[0]?.captures.length ? ", and must capture" : ""}.`;
  return status === "drawn" && reason ? `Drawn ${REASONS[reason]}. ${turn}` : turn;
}

/**
 * @param {Position} position
 * @param {number[]} path The squares clicked so far.
 */
function continuations(position, path) {
  return position.legal.filter((move) => path.every((square, index) => move.path[index] === square));
}

/**
 * @param {Position} position
 * @param {number[] | null} path The squares clicked so far, or null while the user may not move.
 * @param {boolean} flipped
 * @param {(square: number) => unknown} onClick
 */
function drawSquares(position, path, flipped, onClick) {
  const next = path ? continuations(position, path).map((move) => move.path[path.length]) : [];
  const squares = Array.from({ length: 32 }, (_, index) => {
    const [number, boardRow] = [index + 1, Math.floor(index / 4)];
    const col = (index % 4) * 2 + 1 - (boardRow % 2);
    const piece = position.board[boardRow * 8 + col];
    const offer = next.includes(number) && (path?.length ? "target" : "movable");
    const marks = [offer, path?.includes(number) && "chosen", position.last?.path.includes(number) && "last"];
    const label = `${number}, ${PIECES[piece]}${offer ? (path?.length ? ", move here" : ", can move") : ""}`;
    const square = button(html("small", {}, String(number)), () => onClick(number), {
      class: marks.filter(Boolean).join(" "),
      "aria-label": label,
      "data-key": number,
      tabindex: offer ? 0 : -1,
    });
    square.style.gridArea = flipped ? `${8 - boardRow} / ${8 - col}` : `${boardRow + 1} / ${col + 1}`;
    if (piece !== "0")
      square.append(html("span", { class: `piece ${piece.toLowerCase()}` }, "BW".includes(piece) && "♛"));
    return square;
  });
  return flipped ? squares.reverse() : squares;
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} leaving
 */
export async function mountCheckers(root, leaving) {
  const nextTask = oneAtATime(leaving);
  /** @type {string | null} */
  let fen = null;
  /** @type {string[]} The moves played, then those that can be stepped forward through. */
  let line = [];
  let played = 0;
  /** @type {number[] | null} */
  let path = null;
  /** @type {Schemas["PdnGame"][]} */
  let fileGames = [];
  let position = await call("/checkers/play", {}, leaving);

  const board = html("div", { class: "checkers", role: "group", "aria-label": "Board" });
  const status = statusLine();
  const moveList = html("p", { class: "log", "aria-label": "Moves" });
  const level = select(
    Array.from({ length: 10 }, (_, index) => [index + 1, `Level ${index + 1}`]),
    3,
  );
  const you = select(
    [
      ["b", "Black"],
      ["w", "White"],
      ["both", "Both sides"],
    ],
    "b",
    () => goTo(played),
  );
  const undoButton = button("Undo", undo);
  const forwardButton = button("Forward", () => goTo(played + 1));
  const hintButton = button("Hint", hint);
  const file = html("input", { type: "file", accept: ".pdn,.txt" });
  const fileGame = select([], 0, openGame);
  const fileGameField = field("Game in the file", fileGame);
  fileGameField.hidden = true;
  file.addEventListener("change", () => report(importFile));

  const game = () => ({ fen, moves: line.slice(0, played) });
  const isEnginesTurn = () => you.value !== "both" && you.value !== position.player && position.legal.length > 0;

  function draw() {
    redraw(board, drawSquares(position, path, you.value === "b", click));
    status.textContent = path ? describe(position) : `${SIDES[position.player]} is thinking…`;
    moveList.replaceChildren(
      ...line.map((move, index) => html(index === played - 1 ? "mark" : "span", {}, `${move} `)),
    );
    undoButton.disabled = played === 0;
    forwardButton.disabled = played === line.length;
    hintButton.disabled = !path || position.legal.length === 0;
  }

  /** @param {number} plies */
  async function goTo(plies) {
    const signal = nextTask();
    position = await call("/checkers/play", { fen, moves: line.slice(0, plies) }, signal);
    played = plies;
    try {
      if (isEnginesTurn() && played === line.length) await reply(signal);
    } finally {
      // If the engine could not answer, the user may move for it.
      if (!signal.aborted) path = [];
      draw();
    }
  }

  /** @param {AbortSignal} signal */
  async function reply(signal) {
    path = null;
    draw();
    const request = call("/checkers/best", { ...game(), level: Number(level.value) }, signal);
    const [best] = await Promise.all([request, pause(THINKING_PAUSE_MS, signal)]);
    played = line.push(best.move);
    position = best.position;
  }

  /** @param {number} square */
  async function click(square) {
    if (!path) return;
    const begun = [[...path, square], [square]].find((squares) => continuations(position, squares).length > 0);
    path = begun ?? [];
    const [move, rival] = continuations(position, path);
    // Once a piece has left its square, a jump with no choice left finishes by itself.
    if (path.length < 2 || rival) return draw();
    line = [...line.slice(0, played), move.move];
    path = null;
    await goTo(line.length);
  }

  function undo() {
    const isPair = you.value === position.player && played >= 2;
    return goTo(played - (isPair ? 2 : 1));
  }

  async function hint() {
    const best = await call("/checkers/best", game(), nextTask());
    path = best.position.last?.path.slice(0, 1) ?? [];
    draw();
    status.textContent = `Try ${best.move}.`;
  }

  function newGame() {
    [fen, line] = [null, []];
    return goTo(0);
  }

  async function importFile() {
    if (!file.files?.length) return;
    fileGames = (await call("/checkers/pdn/import", file.files[0], leaving)).games;
    if (fileGames.length === 0) throw new Error("The file is empty.");
    const title = (/** @type {Record<string, string>} */ { Event, Black, White }) =>
      [Event, Black, White].filter(Boolean).join(" · ");
    fileGame.replaceChildren(...options(fileGames.map((game, index) => [index, `${index + 1}. ${title(game.tags)}`])));
    fileGameField.hidden = false;
    await openGame();
  }

  async function openGame() {
    const chosen = fileGames[Number(fileGame.value)];
    if (chosen.variant && chosen.variant !== "english") {
      throw new Error(`That game is ${chosen.variant} draughts, and this board plays English checkers.`);
    }
    if (chosen.fen) {
      [fen, line, you.value] = [chosen.fen, [...chosen.moves], "both"];
      await goTo(0);
    }
    if (chosen.error) throw new Error(chosen.error);
  }

  root.append(
    card(status, board),
    card(
      row(field("You play", you), field("Opponent", level)),
      row(button("New game", newGame, { class: "primary" }), undoButton, forwardButton, hintButton),
      note("Pick a ringed piece, then a dot. Tab and Enter work too."),
      html("h2", {}, "Moves"),
      moveList,
      field("Step through a PDN file", file),
      fileGameField,
    ),
  );
  path = [];
  draw();
}
