// Setting up a position. The server checks it, and writes its FEN.

import { h } from "../frame/dom.js";
import { explain } from "../frame/messages.js";
import { ask, randomSeed } from "../frame/tasks.js";
import { button, card, dropDown, primary, screen, segments, textField, toolbar } from "../frame/widgets.js";
import { t } from "../text/index.js";
import { boardView, pieceView } from "./board.js";
import { askForGame } from "./state.js";
import { variantOf } from "./variants.js";
import { PIECES, pieceName, SIDES, sideChoices, variantChoices } from "./words.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Draft
 * @property {string} variant
 * @property {string} board
 * @property {Schemas["Side"]} player
 * @property {string} fen
 * @property {string} tool The letter that a touch puts on a square.
 * @property {Schemas["CheckersPlayRequest"] | null} checking A change that the server has yet to answer.
 * @property {string | null} problem
 * @property {Schemas["CheckersPlayRequest"][]} undo Latest first.
 */

const EMPTY = "0";
const KEPT_CHANGES = 50;

/** @param {State} state @returns {State} */
export function startDraft(state) {
  if (!state.shown) return state;
  const { variant, board, player, fen } = state.shown.position;
  return {
    ...state,
    draft: { variant, board, player, fen, tool: "w", checking: null, problem: null, undo: state.setUps },
  };
}

/** The history with the draft as it stands. @param {Draft} draft */
function remembered({ variant, board, player, undo }) {
  const isKnown = undo[0]?.variant === variant && undo[0].board === board && undo[0].player === player;
  return isKnown ? undo : [{ variant, board, player }, ...undo].slice(0, KEPT_CHANGES);
}

/** Undo brings the draft back when the editor is next opened. @param {State} state @returns {State} */
function closeDraft(state) {
  return { ...state, draft: null, opening: null, setUps: state.draft ? remembered(state.draft) : state.setUps };
}

/** @param {State} state @param {Partial<Draft>} changes @returns {State} */
function changeDraft(state, changes) {
  return { ...state, draft: state.draft && { ...state.draft, ...changes } };
}

/** @param {State} state @param {Schemas["CheckersPlayRequest"]} checking @param {Partial<Draft>} changes */
function edit(state, checking, changes = {}) {
  if (!state.draft) return state;
  return changeDraft(state, {
    checking: { variant: state.draft.variant, ...checking },
    undo: remembered(state.draft),
    ...changes,
  });
}

/** @param {State} state @param {{ board?: string, player?: Schemas["Side"] }} changes */
function editBoard(state, changes) {
  return edit(state, { board: state.draft?.board, player: state.draft?.player, ...changes }, changes);
}

/** @param {State} state @param {number} number */
function place(state, number) {
  if (!state.draft) return state;
  const { variant, board, tool } = state.draft;
  const { size, squares } = variantOf(state, variant);
  const square = squares.find((square) => square.number === number);
  if (!square) return state;
  const cell = square.row * size + square.col;
  return editBoard(state, { board: [...board].with(cell, board[cell] === tool ? EMPTY : tool).join("") });
}

/** @param {State} state */
function undoEdit(state) {
  const [checking, ...undo] = state.draft?.undo ?? [];
  return changeDraft(state, { checking, undo });
}

/** @param {State} state */
export function draftTask({ draft }) {
  /** @type {(state: State, position: Schemas["CheckersPosition"]) => State} */
  function checked(state, { variant, board, player, fen, status }) {
    // What the user is typing stays as they have it.
    const isTyped = state.draft?.checking?.fen === state.draft?.fen;
    const problem = status === "won" ? t("setUp.over") : null;
    return changeDraft(state, { variant, board, player, ...(isTyped ? {} : { fen }), checking: null, problem });
  }
  /** @type {(state: State, failure: Schemas["Failure"]) => State} */
  const refused = (state, failure) =>
    changeDraft({ ...state, notice: null }, { checking: null, problem: explain(failure) });
  return draft?.checking && ask("/checkers/play", draft.checking, checked, { refused });
}

/** @param {State} state @param {Draft} draft @param {import("../frame/runtime.js").Act<State>} act */
export function editorScreen(state, { board, player, fen, tool, checking, problem, undo, variant: id }, act) {
  const variant = variantOf(state, id);
  const tools = [...PIECES, EMPTY].map((letter) =>
    button(letter === EMPTY ? t("setUp.erase") : pieceView(letter), () => act(changeDraft, { tool: letter }), {
      "aria-label": pieceName(letter),
      "aria-pressed": letter === tool,
    }),
  );
  const reset = (/** @type {string} */ variant) => act(edit, { variant, fen: variantOf(state, variant).fen });
  return screen("checkers editing", {
    status: problem ?? t("setUp.about"),
    stage: [boardView({ variant, letters: board, isFlipped: false, onTouch: (square) => act(place, square) })],
    controls: [
      h("div", { class: "segments tools" }, tools),
      toolbar(
        primary(
          t("setUp.play"),
          () => act(askForGame, randomSeed(), { variant: id, fen, seat: state.game?.seat ?? "both" }),
          {
            disabled: Boolean(checking || problem),
          },
        ),
        button(t("undo"), () => act(undoEdit), { disabled: undo.length === 0 }),
        button(t("close"), () => act(closeDraft)),
      ),
    ],
    panel: [
      card(
        t("setUp.title"),
        segments(t("setUp.toMove"), sideChoices(SIDES), player, (player) => act(editBoard, { player })),
        dropDown(t("checkers.variant"), variantChoices(state.variants ?? []), id, reset),
        toolbar(
          button(t("setUp.clear"), () => act(editBoard, { board: EMPTY.repeat(board.length) })),
          button(t("setUp.reset"), () => reset(id)),
        ),
        textField("FEN", fen, (fen) => act(edit, { fen }, { fen }), { rows: 3, spellcheck: "false" }),
      ),
    ],
  });
}
