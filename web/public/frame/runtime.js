// Runs a game. Its state changes only through pure functions, and all else follows from that state: what is drawn,
// what is saved, and which requests and timers are under way.
//
// So a player's action only records what they want, such as `move: "11-15"`. The game then lists a request for it
// among its tasks, and the reply makes the change. The wish is saved too, so a reload sends it again.

import { t } from "../text/index.js";
import { byId, h, render } from "./dom.js";
import { concealExchange } from "./inspector.js";
import { explain } from "./messages.js";
import { load, store, storedText } from "./storage.js";
import { Refusal } from "./transport.js";
import { button, toast } from "./widgets.js";

/** @import { Child } from "./dom.js" */
/** @import { Task } from "./tasks.js" */

/**
 * Changes the state: by a pure function and its further arguments, or by new values for some fields.
 * @template State
 * @typedef {<Args extends unknown[]>(change: ((state: State, ...args: Args) => State) | Partial<State>, ...args: Args) => void} Act
 */

/**
 * @template State
 * @typedef {object} App
 * @property {string} key Where it is saved.
 * @property {() => State} fresh
 * @property {(state: State) => Partial<State>} saved What survives a reload, and is shared with other windows.
 * @property {(state: State) => Partial<State>} [cached] What is still of use when another window changes that.
 * @property {(state: State, query: string) => State} [open] Follows a link.
 * @property {(state: State) => (Task<State> | false | null | undefined | "")[]} tasks
 * @property {(state: State, act: Act<State>) => Child[]} view
 * @property {(state: State) => boolean} [hasSecret] Whether the last request must be kept from the players.
 * @property {Record<string, (state: State) => State>} [keys] By `KeyboardEvent.key`.
 */

/**
 * @template {{ notice: string | null }} State
 * @param {App<State>} app
 * @param {string} query
 * @returns {() => void} Stops it.
 */
export function mount(app, query = "") {
  const root = byId("game");
  const leaving = new AbortController();
  /** @type {Map<string, {stop: AbortController, wasRefused: boolean}>} */
  const running = new Map();
  let text = storedText(app.key);
  /** @type {State} */
  let state = { ...app.fresh(), ...load(app.key) };
  /** A window that is only following another does not save, so it can never overwrite a newer game. */
  let isFollowing = false;
  let canSave = true;

  /** Takes up what another window has saved, if it has. */
  function follow() {
    if (storedText(app.key) === text) return false;
    [text, isFollowing] = [storedText(app.key), true];
    state = { ...app.fresh(), ...app.cached?.(state), ...load(app.key) };
    refresh();
    return true;
  }

  /** @param {State} next */
  function become(next) {
    const [before, after] = [Object.values(app.saved(state)), app.saved(next)];
    state = next;
    if (!isFollowing && Object.values(after).some((value, index) => value !== before[index])) {
      const wasStored = store(app.key, JSON.stringify(after));
      if (canSave && !wasStored) state = { ...state, notice: t("save.refused") };
      [text, canSave] = [storedText(app.key), wasStored];
    }
    refresh();
  }

  /** @type {Act<State>} */
  function act(change, ...args) {
    if (leaving.signal.aborted || follow()) return;
    isFollowing = false;
    const quiet = { ...state, notice: null };
    become(typeof change === "function" ? change(quiet, ...args) : { ...quiet, ...change });
  }

  /** @param {Task<State>} task */
  async function start(task) {
    const run = { stop: new AbortController(), wasRefused: false };
    running.set(task.key, run);
    let change;
    try {
      change = await task.run(run.stop.signal);
    } catch (error) {
      if (run.stop.signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      // It stays listed, so that it is not sent again until the player asks.
      run.wasRefused = true;
      const { failure } = error;
      change = (/** @type {State} */ now) => task.refused({ ...now, notice: explain(failure) }, failure);
    }
    if (run.stop.signal.aborted) return;
    if (!run.wasRefused) running.delete(task.key);
    if (!follow()) become(change(state));
  }

  function retry() {
    for (const [key, { wasRefused }] of running) if (wasRefused) running.delete(key);
    act({});
  }

  function refresh() {
    const wanted = new Map(app.tasks(state).flatMap((task) => (task ? [[task.key, task]] : [])));
    for (const [key, { stop }] of running) {
      if (wanted.has(key)) continue;
      stop.abort();
      running.delete(key);
    }
    for (const [key, task] of wanted) if (!running.has(key)) void start(task);
    concealExchange(app.hasSecret?.(state) ?? false);
    render(root, [h("div", { key: app.key }, app.view(state, act)), notice()]);
  }

  function notice() {
    const isStuck = [...running.values()].some(({ wasRefused }) => wasRefused);
    const way = isStuck ? button(t("tryAgain"), retry) : button(t("close"), () => act({}));
    return state.notice && toast(state.notice, way);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const change = app.keys?.[event.key];
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
    if (!change || isTyping || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act(change);
  }

  try {
    refresh();
  } catch {
    store(`${app.key}.unreadable`, text ?? "");
    become({ ...app.fresh(), notice: t("save.unreadable") });
  }
  if (query && app.open) act(app.open, query);
  addEventListener("storage", follow, { signal: leaving.signal });
  addEventListener("languagechange", refresh, { signal: leaving.signal });
  addEventListener("keydown", onKey, { signal: leaving.signal });
  return () => {
    leaving.abort();
    for (const { stop } of running.values()) stop.abort();
    render(root, []);
  };
}
