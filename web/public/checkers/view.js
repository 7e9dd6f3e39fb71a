// Draws a game of checkers and its controls.

import { h } from "../frame/dom.js";
import { randomSeed } from "../frame/tasks.js";
import { BASE } from "../frame/transport.js";
import {
  button,
  card,
  dialog,
  dropDown,
  form,
  iconButton,
  loading,
  note,
  primary,
  row,
  screen,
  segments,
  shareable,
  submitButton,
  textField,
  toolbar,
} from "../frame/widgets.js";
import { boardView, sideAtBottom } from "./board.js";
import { editorScreen, startDraft } from "./editor.js";
import { openDialog, titleOf } from "./files.js";
import { moveList } from "./move-list.js";
import { reviewCard } from "./review.js";
import {
  askForGame,
  claimDraw,
  goTo,
  playOn,
  positionOf,
  step,
  takeSeat,
  touchSquare,
  turnOf,
  undo,
  variantOf,
  writeComment,
} from "./state.js";
import { ROOT } from "./tree.js";
import { because, endingText, SIDES, variantChoices } from "./words.js";

/** @import { Game, Seat, State } from "./state.js" */
/** @typedef {import("../frame/runtime.js").Act<State>} Act */

/** @type {[Seat, string][]} */
const SEATS = [
  ["b", "Black"],
  ["w", "White"],
  ["both", "Both"],
];
/** @type {[string, string][]} */
export const LEVELS = [
  "1: beginner",
  "2",
  "3: casual",
  "4",
  "5",
  "6: club",
  "7",
  "8: expert",
  "9",
  "10: strongest",
].map((label, index) => [String(index + 1), label]);
const PICTURE_PIXELS = "720";

/** @param {State} state @param {Act} act */
export function view(state, act) {
  const { variants, game, shown, draft } = state;
  if (!variants || !game || shown?.position.variant !== game.variant) return [loading()];
  if (draft) return [editorScreen(state, draft, act)];
  const { position, motion } = shown;
  const board = boardView({
    variant: variantOf(state, game.variant),
    letters: position.board,
    isFlipped: isFlipped(state, game),
    onTouch: (square) => act(touchSquare, square),
    legal: turnOf(state) === "user" ? position.legal : [],
    picked: state.picked,
    last: position.last,
    hint: state.hint === "wanted" ? null : state.hint,
    motion,
  });
  return [
    screen("checkers", {
      status: status(state, game),
      stage: [board],
      controls: controls(state, game, act),
      panel: panel(state, game, act),
    }),
    state.dialog === "new" && newGameDialog(state, act),
    state.dialog === "open" && openDialog(state, act),
    state.dialog === "share" && shareDialog(state, game, act),
  ];
}

/** The server's rows have one side at the bottom, which differs by variant. @param {State} state @param {Game} game */
function isFlipped(state, { seat, variant }) {
  return (seat !== "both" && seat !== sideAtBottom(variantOf(state, variant))) !== state.isFlipped;
}

/** @param {State} state @param {Game} game */
function status(state, { tree, cursor, seat }) {
  const position = positionOf(state) ?? state.shown?.position;
  const { ending } = tree[cursor];
  if (state.opening) return "Setting up the board…";
  if (state.sending) return `Playing ${state.sending.move}…`;
  if (!position) return "";
  const turn = turnOf(state);
  if (ending && turn === "nobody") return `${ending.winner === seat ? "Well played! " : ""}${endingText(ending)}`;
  if (turn === "claim") return `A draw can be claimed${because(position.reason)}.`;
  if (turn === "opponent") return "The opponent is thinking…";
  const toMove = seat === position.player ? `Your move, as ${SIDES[seat]}.` : `${SIDES[position.player]} to move.`;
  if (state.hint) return `${toMove} ${state.hint === "wanted" ? "Looking for a hint…" : `Try ${state.hint.move}.`}`;
  const mustCapture = position.legal.length > 0 && position.legal.every(({ captures }) => captures.length > 0);
  return mustCapture ? `${toMove} A capture must be made.` : toMove;
}

/** @param {State} state @param {Game} game @param {Act} act */
function controls(state, { tree, cursor }, act) {
  const [turn, position, node] = [turnOf(state), positionOf(state), tree[cursor]];
  const [atStart, atEnd] = [{ disabled: cursor === ROOT }, { disabled: node.children.length === 0 }];
  const canClaim = position?.status === "drawn" && !node.ending;
  const canGoOn =
    turn === "claim" || turn === "paused" || (turn === "nobody" && node.ending && position?.status !== "won");
  return [
    toolbar(
      iconButton("first", "First move", () => act(step, "first"), atStart),
      iconButton("back", "Back", () => act(step, "back"), atStart),
      iconButton("forward", "Forward", () => act(step, "forward"), atEnd),
      iconButton("last", "Last move", () => act(step, "last"), atEnd),
      iconButton("flip", "Turn the board", () => act({ isFlipped: !state.isFlipped })),
    ),
    toolbar(
      turn !== "claim" && button("New game", () => act({ dialog: "new" })),
      button("Undo", () => act(undo), { disabled: cursor === ROOT && !state.sending }),
      canClaim && primary("Claim the draw", () => act(claimDraw)),
      canGoOn
        ? primary("Play on", () => act(playOn))
        : button("Hint", () => act({ hint: "wanted" }), { disabled: turn !== "user" }),
    ),
  ];
}

/** @param {State} state @param {Game} game @param {Act} act */
function panel(state, game, act) {
  const { tree, cursor, fen, tags, seat, review } = game;
  const variant = variantOf(state, game.variant);
  const isReviewing = state.errand === "review";
  return [
    card(
      titleOf(tags ?? {}) || variant.name,
      moveList({ variant, fen, tree, cursor, verdicts: review?.verdicts, onChoose: (id) => act(goTo, id) }),
      toolbar(
        button(isReviewing ? "Reviewing…" : "Review", () => act({ errand: "review" }), {
          disabled: isReviewing || tree.length === 1,
        }),
        button("Open", () => act({ dialog: "open" })),
        button("Save", () => act({ errand: "save" }), { title: "Save as PDN" }),
        button("Share", () => act({ dialog: "share" })),
      ),
    ),
    reviewCard(game, act),
    card(
      "This game",
      row(
        segments("You play", SEATS, seat, (seat) => act(takeSeat, seat)),
        levelChoice(state, act),
      ),
      textField("Comment on this move", tree[cursor].comment ?? "", (text) => act(writeComment, text), { rows: 1 }),
      button("Set up a position", () => act(startDraft)),
      h("details", {}, h("summary", {}, "Rules"), note(variant.rules)),
    ),
  ];
}

/** @param {State} state @param {Act} act */
function levelChoice({ level }, act) {
  return dropDown("Opponent's level", LEVELS, String(level), (level) => act({ level: Number(level) }));
}

/** @param {State} state @param {Act} act */
function newGameDialog(state, act) {
  const { next, variants } = state;
  return dialog(
    "New game",
    () => act({ dialog: null }),
    form(
      () => act(askForGame, randomSeed()),
      dropDown("Variant", variantChoices(variants ?? []), next.variant, (variant) =>
        act({ next: { ...next, variant } }),
      ),
      note(variantOf(state, next.variant).rules),
      row(
        segments("You play", SEATS, next.seat, (seat) => act({ next: { ...next, seat } })),
        levelChoice(state, act),
      ),
      submitButton("Start", { autofocus: true }),
      note("The game on the board is kept, under Open."),
    ),
  );
}

/** @param {State} state @param {Game} game @param {Act} act */
function shareDialog(state, game, act) {
  const fen = state.shown?.position.fen ?? game.fen;
  const query = new URLSearchParams({
    variant: game.variant,
    fen,
    flip: String(isFlipped(state, game)),
    size: PICTURE_PIXELS,
  });
  const address = new URL(`checkers/diagram.png?${query}`, BASE).href;
  return dialog(
    "Share this position",
    () => act({ dialog: null }),
    h("img", { class: "diagram", src: address, alt: "The position as a picture" }),
    h("a", { class: "button primary", href: address, download: "position.png" }, "Save the picture"),
    shareable("Link to the picture", address),
    shareable("FEN", fen),
  );
}
