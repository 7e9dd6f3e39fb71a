// The screen of a hosted game of checkers: the board, the clocks and the offers.

import { boardView, pieceView, sideAtBottom } from "../checkers/board.js";
import { moveList } from "../checkers/move-list.js";
import { touchSquare } from "../checkers/picking.js";
import { amend, fromLines } from "../checkers/tree.js";
import { variantOf } from "../checkers/variants.js";
import { endingText, moverOf, OTHER, refusalText } from "../checkers/words.js";
import { h } from "../frame/dom.js";
import { button, card, dialog, iconButton, note, primary, screen, toolbar } from "../frame/widgets.js";
import { ourTurn, ownSeat, seatOf, send, timeLeft } from "./state.js";
import { clockText } from "./words.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { State } from "./state.js" */
/** @typedef {import("../frame/runtime.js").Act<State>} Act */

const LOW_TIME_MS = 20_000;

/** @param {State} state @param {Schemas["Match"]} match @param {import("../frame/dom.js").View} sharing @param {Act} act */
export function checkersScreen(state, match, sharing, act) {
  if (!match.checkers) return [];
  const { fen, moves, position, draw_offer } = match.checkers;
  const variant = variantOf(state, match.checkers.variant);
  const sides = [moverOf(fen), OTHER[moverOf(fen)]];
  const [{ result }, seat] = [match, ownSeat(state)];
  const ending =
    result && result.reason !== "aborted"
      ? { winner: sides[result.winners[0]] ?? null, reason: result.reason }
      : undefined;
  const board = boardView({
    variant,
    letters: position.board,
    isFlipped: (seat !== null && sides[seat] !== sideAtBottom(variant)) !== state.isFlipped,
    onTouch: (square) => act((state) => touchSquare(state, ourTurn(state), square)),
    turn: ourTurn(state)?.position,
    picked: state.picked,
    last: position.last,
    motion: state.motion,
  });
  const players = match.seats.map(({ name }, seat) => {
    const isDue = match.waiting_for.includes(seat);
    const stored = match.remaining_ms?.[seat];
    // A seat's first move is off the clock.
    const ms = stored !== undefined && isDue && moves.length > seat ? timeLeft(state, stored) : stored;
    const clock = ms !== undefined && h("time", { class: ms < LOW_TIME_MS && "low" }, clockText(ms));
    return h("div", { "aria-current": isDue }, pieceView(sides[seat]), h("span", { class: "name" }, name), clock);
  });
  const [waitedFor, offerer] = [match.waiting_for[0], draw_offer].map((seat) => match.seats[seat ?? -1]?.name);
  const turn = seatOf(state) === null ? `${waitedFor} to move.` : "Your move.";
  const going = state.action ? "Sending…" : `${turn}${offerer ? ` ${offerer} offers a draw.` : ""}`;
  const over = ending ? endingText(ending) : "The match was called off, as a first move never came.";
  const tree = amend(fromLines({ moves }), moves.length, { ending });
  const keepPlaying = () => act({ isResigning: false });
  return [
    screen("checkers", {
      status: result ? over : ((state.refusal && refusalText(state.refusal, variant)) ?? going),
      scores: h("div", { class: "players" }, players),
      stage: [board],
      controls: [
        toolbar(
          actions(state, match, act),
          iconButton("flip", "Turn the board", () => act({ isFlipped: !state.isFlipped })),
        ),
      ],
      panel: [
        card(
          variant.name,
          moveList({ variant, fen, tree, cursor: moves.length }),
          h("details", {}, h("summary", {}, "Rules"), note(variant.rules)),
        ),
        sharing,
      ],
    }),
    state.isResigning &&
      !result &&
      dialog(
        "Resign this game?",
        keepPlaying,
        toolbar(
          button("Keep playing", keepPlaying),
          primary("Yes, resign", () => act(send, { action: "resign" })),
        ),
      ),
  ];
}

/** @param {State} state @param {Schemas["Match"]} match @param {Act} act */
function actions({ ticket }, { id, result, checkers }, act) {
  const study = h("a", { class: "button", href: `#checkers?match=${id}` }, "Study the game");
  if (result) return [h("a", { class: "button primary", href: "#friends" }, "Another match"), study];
  if (!ticket) return [study];
  const offer = checkers?.draw_offer ?? null;
  if (offer !== null && offer !== ticket.seat) {
    return [
      primary("Accept the draw", () => act(send, { action: "accept_draw" })),
      button("Decline", () => act(send, { action: "decline_draw" })),
    ];
  }
  return [
    button("Offer a draw", () => act(send, { action: "offer_draw" }), { disabled: offer !== null }),
    button("Resign", () => act({ isResigning: true })),
  ];
}
