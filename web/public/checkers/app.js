// Checkers against the engine, or for study. The page keeps the moves, and the server says what they lead to.

import { after, ask, forDisplay, randomSeed } from "../frame/tasks.js";
import { draftTask } from "./editor.js";
import { exportTask, importTask, linkTo, savedFiles } from "./files.js";
import { guessTask, NOTHING_PICKED, putDown } from "./picking.js";
import { reviewTask } from "./review.js";
import {
  askForGame,
  dropRefusedMove,
  fresh,
  goTo,
  opened,
  played,
  positionOf,
  question,
  show,
  step,
  turnOf,
  usersTurn,
} from "./state.js";
import { view } from "./view.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Game, State } from "./state.js" */

/** A reply that came at once would be hard to follow. */
const THINKING_MS = 450;
const HINT_LEVEL = 9;

/** @param {Game} game */
function positionTask(game) {
  return forDisplay(ask("/checkers/play", question(game), show, { refused: dropRefusedMove }));
}

/** @param {State} state */
function playTask(state) {
  const { game, opening, sending, level } = state;
  if (opening) return ask("/checkers/play", question(opening), opened, { refused: { opening: null } });
  if (!game) return null;
  // A window that is new to the game needs a board to show.
  if (!state.shown) return positionTask(game);
  if (sending) {
    const request = question(game, sending.from);
    const refused = { sending: null, ...NOTHING_PICKED };
    return ask("/checkers/play", { ...request, moves: [...request.moves, sending.move] }, played, { refused });
  }
  if (!positionOf(state)) return positionTask(game);
  const search = { ...question(game), level, seed: game.seed };
  const [recorded] = game.tree[game.cursor].children;
  // Where the list has its reply, the opponent plays that, so that stepping through a game never changes it.
  if (turnOf(state) === "opponent" && recorded !== undefined) {
    return after(`reply ${recorded}`, THINKING_MS, (/** @type {State} */ now) => goTo(now, recorded));
  }
  if (turnOf(state) === "opponent") return ask("/checkers/best", search, answered, { afterMs: THINKING_MS });
  return (
    state.hint === "wanted" &&
    ask("/checkers/best", { ...search, level: HINT_LEVEL }, hinted, { isOptional: true, refused: { hint: null } })
  );
}

/** @param {State} state @param {Schemas["CheckersBestReply"]} reply */
function answered(state, { position }) {
  return played(state, position);
}

/** @param {State} state @param {Schemas["CheckersBestReply"]} reply @returns {State} */
function hinted(state, { position }) {
  return { ...state, hint: position.last };
}

/** @param {State} state @param {Schemas["VariantsReply"]} reply @param {number} seed @returns {State} */
function listed(state, { variants }, seed) {
  const next = { ...state, variants };
  return state.game || state.opening ? next : askForGame(next, seed, state.next);
}

/** @param {State} state */
function tasks(state) {
  if (state.variants)
    return [
      playTask(state),
      guessTask(state, usersTurn(state)),
      reviewTask(state),
      importTask(state),
      exportTask(state),
      draftTask(state),
    ];
  const seed = randomSeed();
  return [
    forDisplay(ask("/checkers/variants", undefined, (/** @type {State} */ now, reply) => listed(now, reply, seed))),
  ];
}

/** @type {import("../frame/runtime.js").App<State>} */
export const checkers = {
  key: "checkers",
  fresh,
  saved({ game, earlier, next, level, isFlipped, opening, sending, isBrowsing, draft, setUps, files }) {
    return {
      game,
      earlier,
      next,
      level,
      isFlipped,
      opening,
      sending,
      isBrowsing,
      draft,
      setUps,
      files: savedFiles(files),
    };
  },
  // An earlier release saved less about files.
  restored: (state) => ({ ...state, files: { ...fresh().files, ...state.files } }),
  cached: ({ variants, shown }) => ({ variants, shown }),
  open: linkTo,
  tasks,
  view,
  keys: {
    Home: (state) => step(state, "first"),
    ArrowLeft: (state) => step(state, "back"),
    ArrowRight: (state) => step(state, "forward"),
    End: (state) => step(state, "last"),
    Escape: (state) => (state.sending ? state : putDown(state)),
  },
};
