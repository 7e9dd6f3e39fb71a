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
  link,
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
import { lookUp, t } from "../text/index.js";
import { boardView, sideAtBottom } from "./board.js";
import { editorScreen, startDraft } from "./editor.js";
import { fileNotes, openDialog, titleOf } from "./files.js";
import { moveList } from "./move-list.js";
import { touchSquare } from "./picking.js";
import { reviewCard } from "./review.js";
import {
  claimDraw,
  goTo,
  playOn,
  positionOf,
  startChosenGame,
  step,
  takeSeat,
  turnOf,
  undo,
  usersTurn,
  writeComment,
} from "./state.js";
import { ROOT } from "./tree.js";
import { variantOf } from "./variants.js";
import {
  endingText,
  FAULTS,
  refusalText,
  sideChoices,
  variantChoices,
  variantName,
  variantRules,
  withReason,
} from "./words.js";

/** @import { Arrow } from "./board.js" */
/** @import { Game, State } from "./state.js" */
/** @typedef {import("../frame/runtime.js").Act<State>} Act */

const SEATS = /** @type {const} */ (["b", "w", "both"]);
const LEVELS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
const PICTURE_PIXELS = "720";

/** @param {State} state @param {Act} act */
export function view(state, act) {
  const { variants, game, shown, draft } = state;
  if (!variants || !game || shown?.position.variant !== game.variant) return null;
  if (draft) return [editorScreen(state, draft, act)];
  const { position, motion } = shown;
  const board = boardView({
    variant: variantOf(state, game.variant),
    letters: position.board,
    isFlipped: isFlipped(state, game),
    onTouch: (square) => act((state) => touchSquare(state, usersTurn(state), square)),
    turn: usersTurn(state)?.position,
    picked: state.picked,
    standsOn: state.standsOn,
    last: position.last,
    arrows: arrows(state, game),
    motion,
  });
  return [
    screen("checkers", {
      status: status(state, game),
      stage: [board],
      controls: controls(state, game, act),
      panel: panel(state, game, act),
    }),
    state.choosing && newGameDialog(state, state.choosing, act),
    state.dialog === "open" && openDialog(state, act),
    state.dialog === "share" && shareDialog(state, game, act),
  ];
}

/** A hint, or else a move that the review has marked, with the better one. @param {State} state @param {Game} game @returns {Arrow[]} */
function arrows(state, { cursor, review }) {
  if (state.hint && state.hint !== "wanted") return [{ move: state.hint.move, kind: "advised" }];
  const ply = review?.verdicts[cursor];
  if (!ply || !FAULTS[ply.verdict] || !positionOf(state)) return [];
  return [
    { move: ply.move, kind: "faulty" },
    { move: ply.best, kind: "advised" },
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
  if (state.opening) return t("checkers.settingUp");
  if (state.sending) return t("checkers.playing", { move: state.sending.move });
  if (!position) return "";
  if (state.refusal) return refusalText(state.refusal, variantOf(state, position.variant));
  const turn = turnOf(state);
  if (ending && turn === "nobody")
    return `${ending.winner === seat ? t("checkers.wellPlayed") : ""} ${endingText(ending)}`;
  if (turn === "claim") return withReason(t("ending.claimable"), position.reason);
  if (turn === "opponent") return t("checkers.thinking");
  const toMove = t(`checkers.${seat === position.player ? "yourMove" : "toMove"}.${position.player}`);
  if (state.hint === "wanted") return `${toMove} ${t("lookingForHint")}`;
  if (state.hint) return `${toMove} ${t("checkers.try", { move: state.hint.move })}`;
  const mustCapture = position.legal.length > 0 && position.legal.every(({ captures }) => captures.length > 0);
  return mustCapture ? `${toMove} ${t("refusal.capture_required")}` : toMove;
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
      iconButton("first", t("checkers.first"), () => act(step, "first"), atStart),
      iconButton("back", t("checkers.back"), () => act(step, "back"), atStart),
      iconButton("forward", t("checkers.forward"), () => act(step, "forward"), atEnd),
      iconButton("last", t("checkers.last"), () => act(step, "last"), atEnd),
      iconButton("flip", t("checkers.flip"), () => act({ isFlipped: !state.isFlipped })),
    ),
    toolbar(
      turn !== "claim" && button(t("newGame"), () => act({ choosing: { ...state.next, level: state.level } })),
      button(t("undo"), () => act(undo), { disabled: cursor === ROOT && !state.sending }),
      canClaim && primary(t("checkers.claim"), () => act(claimDraw)),
      canGoOn
        ? primary(t("checkers.playOn"), () => act(playOn))
        : button(t("hint"), () => act({ hint: "wanted" }), { disabled: turn !== "user" }),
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
      titleOf(tags ?? {}) || variantName(variant),
      moveList({ variant, fen, tree, cursor, verdicts: review?.verdicts, onChoose: (id) => act(goTo, id) }),
      tags && titleOf(tags) && note(variantName(variant)),
      fileNotes(state, game, act),
      toolbar(
        button(isReviewing ? t("review.busy") : t("review.title"), () => act({ errand: "review" }), {
          disabled: isReviewing || tree.length === 1,
        }),
        button(t("checkers.open"), () => act({ dialog: "open" })),
        button(t("checkers.save"), () => act({ errand: "save" }), { title: t("checkers.saveAsPdn") }),
        button(t("share"), () => act({ dialog: "share" })),
      ),
    ),
    reviewCard(game, act),
    card(t("drill.practice"), toolbar(link(t("drill.daily"), "#daily"), link(t("drill.puzzles"), "#puzzles"))),
    card(
      t("checkers.thisGame"),
      row(
        segments(t("checkers.youPlay"), sideChoices(SEATS), seat, (seat) => act(takeSeat, seat)),
        levelChoice(state.level, (level) => act({ level })),
      ),
      textField(t("checkers.comment"), tree[cursor].comment ?? "", (text) => act(writeComment, text), { rows: 1 }),
      button(t("setUp.title"), () => act(startDraft)),
      h("details", {}, h("summary", {}, t("checkers.rules")), note(variantRules(variant))),
    ),
  ];
}

/** @param {number} level @param {(level: number) => void} choose */
function levelChoice(level, choose) {
  /** @type {[string, string][]} */
  const choices = LEVELS.map((level) => [level, lookUp(`checkers.level.${level}`) ?? level]);
  return dropDown(t("checkers.opponent"), choices, String(level), (level) => choose(Number(level)));
}

/** @param {State} state @param {NonNullable<State["choosing"]>} choosing @param {Act} act */
function newGameDialog(state, choosing, act) {
  const choose = (/** @type {Partial<typeof choosing>} */ changes) => act({ choosing: { ...choosing, ...changes } });
  return dialog(
    t("newGame"),
    () => act({ choosing: null }),
    form(
      () => act(startChosenGame, randomSeed()),
      dropDown(t("checkers.variant"), variantChoices(state.variants ?? []), choosing.variant, (variant) =>
        choose({ variant }),
      ),
      note(variantRules(variantOf(state, choosing.variant))),
      row(
        segments(t("checkers.youPlay"), sideChoices(SEATS), choosing.seat, (seat) => choose({ seat })),
        levelChoice(choosing.level, (level) => choose({ level })),
      ),
      submitButton(t("start"), { autofocus: true }),
      note(t("checkers.kept")),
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
    t("checkers.sharePosition"),
    () => act({ dialog: null }),
    h("img", { class: "diagram", src: address, alt: t("checkers.picture") }),
    h("a", { class: "button primary", href: address, download: "position.png" }, t("checkers.savePicture")),
    shareable(t("checkers.pictureLink"), address),
    shareable("FEN", fen),
  );
}
