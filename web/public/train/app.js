// The magic train. Each step is one request, and the reply holds the next board.

import { ask, randomSeed } from "../frame/tasks.js";
import { drove, fresh, planned, started, steer } from "./state.js";
import { view } from "./view.js";

/** @import { State } from "./state.js" */

/** @param {State} state */
function nextRequest({ game, starting, keys, pilot, stepMs }) {
  if (starting) {
    const { maze, ...request } = starting;
    return ask("/train/new", request, started);
  }
  if (game?.status !== "playing") return null;
  const { board, train, seed, wrap } = game;
  if (keys) return ask("/train", { board, train, seed, wrap, mov: keys[0] }, drove);
  if (!pilot) return null;
  if (!pilot.route) return ask("/train/best", { board, train, wrap }, planned);
  const mov = stepMs === 0 ? pilot.route : pilot.route[0];
  return ask("/train", { board, train, seed, wrap, mov }, drove, { afterMs: stepMs });
}

/** @type {import("../frame/runtime.js").App<State>} */
export const train = {
  key: "train",
  fresh: () => fresh(randomSeed()),
  saved: ({ game, earlier, starting, keys, stepMs }) => ({ game, earlier, starting, keys, stepMs }),
  tasks: (state) => [nextRequest(state)],
  view,
  keys: {
    ArrowUp: (state) => steer(state, "U"),
    ArrowDown: (state) => steer(state, "D"),
    ArrowLeft: (state) => steer(state, "L"),
    ArrowRight: (state) => steer(state, "R"),
  },
};
