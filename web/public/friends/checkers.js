// The screen of a hosted game of checkers: the board, the clocks and the offers.

import { boardView, pieceView, sideAtBottom } from "../checkers/board.js";
import { moveList } from "../checkers/move-list.js";
import { touchSquare } from "../checkers/picking.js";
import { amend, fromLines } from "../checkers/tree.js";
import { variantOf } from "../checkers/variants.js";
import { refusalText, variantName, variantRules, withReason } from "../checkers/words.js";
import { h } from "../frame/dom.js";
import { localTime } from "../frame/transport.js";
import { button, card, iconButton, link, note, screen, toolbar } from "../frame/widgets.js";
import { lookUp, t } from "../text/index.js";
import { rematchButton, rematchOffer } from "./afterwards.js";
import { callOff, ourTurn, ownSeat, seatOf, send, sendIfSure, timeLeft } from "./state.js";
import { clockText, seatNames, sidesOf } from "./words.js";

/** @import { Child } from "../frame/dom.js" */
/** @import { Schemas } from "../frame/types.js" */
/** @import { State } from "./state.js" */
/** @typedef {import("../frame/runtime.js").Act<State>} Act */
/** @typedef {Schemas["Match"] & { checkers: Schemas["MatchCheckers"] }} Match */

const LOW_TIME_MS = 20_000;

/** @param {State} state @param {Match} match @param {Child} sharing @param {Act} act */
export function checkersScreen(state, match, sharing, act) {
  const [{ checkers, result }, seat] = [match, ownSeat(state)];
  const { fen, moves, position } = checkers;
  const [variant, sides] = [variantOf(state, checkers.variant), sidesOf(checkers)];
  const board = boardView({
    variant,
    letters: position.board,
    isFlipped: (seat !== null && sides[seat] !== sideAtBottom(variant)) !== state.isFlipped,
    onTouch: (square) => act((state) => touchSquare(state, ourTurn(state), square)),
    turn: ourTurn(state)?.position,
    picked: state.picked,
    standsOn: state.standsOn,
    last: position.last,
    motion: state.motion,
  });
  const ending = result ? { winner: sides[result.winners[0]] ?? null, reason: result.reason } : undefined;
  const tree = amend(fromLines({ moves }), moves.length, { ending });
  const flip = iconButton("flip", t("checkers.flip"), () => act({ isFlipped: !state.isFlipped }));
  return screen("checkers hosted", {
    status: result ? `${resultText(match, result, seat)} ${rematchOffer(state, match)}` : status(state, match),
    // A countdown would be read out again every second.
    isBusy: isFirstMove(state, match),
    scores: h(
      "div",
      { class: "players" },
      sides.map((side, seat) => playerView(state, match, seat, side)),
    ),
    stage: [board],
    controls: [toolbar(actions(state, match, act), flip)],
    panel: [
      card(
        variantName(variant),
        moveList({ variant, fen, tree, cursor: moves.length }),
        h("details", {}, h("summary", {}, t("checkers.rules")), note(variantRules(variant))),
      ),
      sharing,
    ],
  });
}

/** Whether a seat is to make its first move, which is off the clock and has a limit of its own. @param {State} state @param {Match} match */
function isFirstMove({ movers }, { waiting_for, deadline }) {
  return deadline !== null && !movers.includes(waiting_for[0]);
}

/** @param {State} state @param {Match} match @param {number} seat @param {Schemas["Side"]} side */
function playerView(state, match, seat, side) {
  const isDue = match.waiting_for.includes(seat);
  const isRunning = isDue && !isFirstMove(state, match);
  const stored = match.remaining_ms?.[seat] ?? (isRunning ? match.turn_remaining_ms : null);
  const ms = stored !== null && isRunning ? timeLeft(state, stored) : stored;
  const clock = ms !== null && h("time", { class: ms < LOW_TIME_MS && "low" }, clockText(ms));
  return h(
    "div",
    { "aria-current": isDue },
    pieceView(side),
    h("span", { class: "name" }, match.seats[seat].name),
    clock,
  );
}

/** The text for something that a seat did, as the reader sees it. @param {Match} match @param {number | null} reader @param {number} seat @param {string} deed */
function deedText(match, reader, seat, deed) {
  return lookUp(`match.${seat === reader ? "own" : "other"}.${deed}`, { name: seatNames(match, [seat]) });
}

/** @param {State} state @param {Match} match */
function status(state, match) {
  const { action, refusal, answer } = state;
  const [{ checkers, waiting_for, deadline }, reader] = [match, ownSeat(state)];
  const isOurs = waiting_for[0] === reader;
  if (action || (isOurs && seatOf(state) === null)) return t("match.sending");
  if (refusal) return refusalText(refusal, variantOf(state, checkers.variant));
  const sentences = [
    isOurs ? t("match.yourMove") : t("match.toMove", { name: seatNames(match, waiting_for) }),
    checkers.draw_offer !== null && deedText(match, reader, checkers.draw_offer, "offer_draw"),
    checkers.takeback_offer !== null && deedText(match, reader, checkers.takeback_offer, "offer_takeback"),
    answer && deedText(match, reader, answer.seat, answer.action),
    deadline &&
      isFirstMove(state, match) &&
      t("match.firstMove", { time: clockText(Math.max(0, localTime(deadline) - state.now)) }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {Match} match @param {Schemas["MatchResult"]} result @param {number | null} reader */
function resultText(match, { winners, reason }, reader) {
  if (winners.length !== 1) return withReason(t("ending.drawn"), reason);
  const outcome = winners[0] === reader ? t("match.youWin") : t("match.wins", { name: seatNames(match, winners) });
  const deed = deedText(match, reader, 1 - winners[0], reason);
  return deed ? `${outcome}: ${deed}.` : withReason(outcome, reason);
}

/** @param {State} state @param {Match} match @param {Act} act @returns {Child[]} */
function actions(state, match, act) {
  const { id, result, checkers } = match;
  const seat = ownSeat(state);
  const study = link(t("match.study"), `#checkers?match=${id}`);
  if (result) return [rematchButton(state, match, act), study];
  if (seat === null) return [study];
  const [{ draw_offer, takeback_offer, moves }, isSending] = [checkers, state.action !== null];
  /** @type {(label: string, action: Schemas["MatchAction"], isOff?: boolean) => Child} */
  const sender = (label, action, isOff = false) =>
    button(label, () => act(send, { action }), { key: action, disabled: isOff || isSending });
  if (takeback_offer === 1 - seat)
    return [sender(t("match.acceptTakeback"), "accept_takeback"), sender(t("match.decline"), "decline_takeback")];
  if (draw_offer === 1 - seat)
    return [sender(t("match.acceptDraw"), "accept_draw"), sender(t("match.decline"), "decline_draw")];
  const resignation = { title: t("match.resignQuestion"), yes: t("match.resignYes"), no: t("keepPlaying") };
  return [
    sender(t("match.takeback"), "offer_takeback", takeback_offer !== null || moves.length <= seat),
    sender(t("match.offerDraw"), "offer_draw", draw_offer !== null),
    state.movers.includes(seat)
      ? button(t("match.resign"), () => act(sendIfSure, resignation, { action: "resign" }), { disabled: isSending })
      : button(t("match.abort"), () => act(callOff), { disabled: isSending }),
  ];
}
