// The things that a state can be waiting for. The runtime starts a task when its key is first listed, and stops it
// when the key no longer is.

import { explain } from "./messages.js";
import { request, sleep } from "./transport.js";

/** @import { Body, Path, Reply, Schemas } from "./types.js" */
/** @import { Options } from "./transport.js" */

/**
 * @template State
 * @typedef {object} Task
 * @property {string} key
 * @property {(signal: AbortSignal) => Promise<unknown>} run
 * @property {(state: State, result: any, now: number) => State} done
 * @property {(state: State, failure: Schemas["Failure"]) => State} refused
 * @property {boolean} [isForDisplay] Whether every window runs it. Only one window runs any other task.
 * @property {boolean} [isOptional] Whether the player may give it up after a fault of the server.
 */

/**
 * A request. `afterMs` waits before it is sent. A refusal becomes the state's `notice`, and `refused` then applies.
 * @template State
 * @template {Path} P
 * @param {P} path
 * @param {Body<P>} body
 * @param {(state: State, reply: Reply<P>, now: number) => State} replied
 * @param {Options & { afterMs?: number, isOptional?: boolean, refused?: Task<State>["refused"] | Partial<State> }} [options]
 * @returns {Task<State>}
 */
export function ask(path, body, replied, { afterMs = 0, isOptional, refused, ...options } = {}) {
  const sent = body instanceof File ? [body.name, body.lastModified] : body;
  return {
    key: JSON.stringify([path, options.id, options.query, sent]),
    async run(signal) {
      if (afterMs > 0) await sleep(afterMs, signal);
      return request(path, body, signal, options);
    },
    isOptional,
    done: replied,
    refused(state, failure) {
      // The task then stays listed, and the runtime shows its refusal until it is tried again.
      if (!refused) return state;
      const told = { ...state, notice: explain(failure) };
      return typeof refused === "function" ? refused(told, failure) : { ...told, ...refused };
    },
  };
}

/**
 * A timer. It starts again for as long as it is listed.
 * @template State
 * @param {string} key
 * @param {number} ms
 * @param {(state: State, now: number) => State} rang
 * @returns {Task<State>}
 */
export function after(key, ms, rang) {
  return {
    key,
    run: (signal) => sleep(ms, signal),
    done: (state, _, now) => rang(state, now),
    refused: (state) => state,
  };
}

/**
 * A timer that has run since `began`, even while the page was closed.
 * @template State
 * @param {string} key
 * @param {number} began
 * @param {number} ms
 * @param {(state: State, now: number) => State} rang
 * @returns {Task<State>}
 */
export function since(key, began, ms, rang) {
  // The device's clock may have been put back.
  return { ...after(key, ms, rang), run: (signal) => sleep(Math.min(ms, began + ms - Date.now()), signal) };
}

/**
 * Something done to the browser, such as a download.
 * @template State
 * @param {string} key
 * @param {() => void} action
 * @param {(state: State) => State} done
 * @returns {Task<State>}
 */
export function perform(key, action, done) {
  return { key, run: async () => action(), done, refused: (state) => state };
}

/**
 * Marks a task that only fetches or times what this window shows, and does not move the game on.
 * @template State
 * @param {Task<State>} task
 * @returns {Task<State>}
 */
export function forDisplay(task) {
  return { ...task, isForDisplay: true };
}

/** The page chooses every seed, so that a request which is sent again, or copied, gives the same reply. */
export function randomSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}
