// The things that a state can be waiting for. The runtime starts a task when its key is first listed, and stops it
// when the key no longer is.

import { request, sleep } from "./transport.js";

/** @import { Body, Path, Reply, Schemas } from "./types.js" */
/** @import { Options } from "./transport.js" */

/**
 * @template State
 * @typedef {object} Task
 * @property {string} key
 * @property {(signal: AbortSignal) => Promise<(state: State) => State>} run
 * @property {(state: State, failure: Schemas["Failure"]) => State} refused The state already has a `notice`.
 */

/**
 * A request. `afterMs` waits before it is sent.
 * @template State
 * @template {Path} P
 * @param {P} path
 * @param {Body<P>} body
 * @param {(state: State, reply: Reply<P>, now: number) => State} replied
 * @param {Options & { afterMs?: number, refused?: Task<State>["refused"] | Partial<State> }} [options]
 * @returns {Task<State>}
 */
export function ask(path, body, replied, { afterMs = 0, refused = {}, ...options } = {}) {
  const sent = body instanceof File ? [body.name, body.lastModified] : body;
  return {
    key: JSON.stringify([path, options.query, sent]),
    async run(signal) {
      if (afterMs > 0) await sleep(afterMs, signal);
      const reply = await request(path, body, signal, options);
      const now = Date.now();
      return (state) => replied(state, reply, now);
    },
    refused: typeof refused === "function" ? refused : (state) => ({ ...state, ...refused }),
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
    async run(signal) {
      await sleep(ms, signal);
      const now = Date.now();
      return (state) => rang(state, now);
    },
    refused: (state) => state,
  };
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
  return {
    key,
    async run() {
      action();
      return done;
    },
    refused: (state) => state,
  };
}

/** The page chooses every seed, so that a request which is sent again, or copied, gives the same reply. */
export function randomSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}
