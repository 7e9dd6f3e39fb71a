// Runs a game. Its state changes only through pure functions, and all else follows from that state: what is drawn,
// what is saved, and which requests and timers are under way.
//
// So a player's action only records what they want, such as `move: "11-15"`. The game then lists a request for it
// among its tasks, and the reply makes the change. The wish is saved too, so a reload sends it again.

import { t } from "../text/index.js";
import { byId, h, render } from "./dom.js";
import { concealExchange } from "./inspector.js";
import { RENEWAL_MS, releaseLease, takeLease } from "./lease.js";
import { explain } from "./messages.js";
import { questionDialog } from "./question.js";
import { Runner } from "./runner.js";
import { forget, store, storedText } from "./storage.js";
import { guardAgainstDoubleTap } from "./taps.js";
import { setClockRunning } from "./transport.js";
import { button, loading, toast } from "./widgets.js";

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
 * @property {(state: State) => State} [restored] Brings a save up to date, such as one of an earlier release.
 * @property {(state: State) => Partial<State>} [cached] What is still of use when another window changes that.
 * @property {(state: State, query: string) => State} [open] Follows a link.
 * @property {(state: State) => (Task<State> | false | null | undefined | "")[]} tasks
 * @property {(state: State, act: Act<State>) => Child[] | null} view Null while a task fetches what it needs.
 * @property {(state: State) => boolean} [hasSecret] Whether the last request must be kept from the players.
 * @property {(state: State) => boolean} [isTimed] Whether a clock on the server runs against the player.
 * @property {Record<string, (state: State) => State>} [keys] By `KeyboardEvent.key`.
 */

const BAD_REQUEST = 400;
/** Where keys have their own meaning. */
const FIELDS = "input, textarea, select, dialog";

/**
 * @template {{ notice: string | null, question?: import("./question.js").Question<State> }} State
 * @param {App<State>} app
 * @param {string} query
 * @returns {() => void} Stops it.
 */
export function mount(app, query = "") {
  const root = byId("game");
  const leaving = new AbortController();
  /** @type {Runner<State>} */
  const runner = new Runner(app.key, finished);
  let state = app.fresh();
  /** The save that `state` comes from. */
  let text = storedText(app.key);
  /** A window that is only following another does not save, so it can never overwrite a newer game. */
  let isFollowing = false;
  /** Whether the player has done anything since the save was read. */
  let hasActed = false;
  let canSave = true;

  /** @param {Partial<State>} [cached] */
  function restore(cached) {
    [text, hasActed] = [storedText(app.key), false];
    attempt(() => {
      const saved = { ...app.fresh(), ...cached, ...JSON.parse(text ?? "{}") };
      show(app.restored?.(saved) ?? saved, false);
    });
  }

  /** Takes up what another window has saved, if it has. */
  function follow() {
    if (storedText(app.key) === text) return false;
    isFollowing = true;
    restore(app.cached?.(state));
    return true;
  }

  /** @type {Act<State>} */
  function act(change, ...args) {
    if (leaving.signal.aborted || follow()) return;
    [isFollowing, hasActed] = [false, true];
    takeLease(app.key);
    const quiet = { ...state, notice: null, question: undefined };
    attempt(() => show(typeof change === "function" ? change(quiet, ...args) : { ...quiet, ...change }, true));
  }

  /** @param {Task<State>} task @param {(state: State) => State} change */
  function finished(task, change) {
    if (follow()) return;
    if (!task.isForDisplay) isFollowing = false;
    attempt(() => show(change(state), !isFollowing));
  }

  /** A state that cannot be drawn throws before it is saved. @param {State} next @param {boolean} shouldSave */
  function show(next, shouldSave) {
    const tasks = app.tasks(next).filter((task) => !!task);
    const view = app.view(next, act);
    if (!view && tasks.length === 0) throw new Error("There is nothing to show, and nothing to wait for.");
    state = shouldSave ? save(next) : next;
    runner.update(tasks);
    concealExchange(app.hasSecret?.(state) ?? false);
    setClockRunning(app.isTimed?.(state) ?? false);
    const parts = [...(view ?? [loading()]), state.question && questionDialog(state.question, act)];
    render(root, [h("div", { key: app.key }, withToast(parts, notice(!view)))]);
    guardAgainstDoubleTap();
  }

  /** @param {State} next @returns {State} */
  function save(next) {
    const [before, after] = [Object.values(app.saved(state)), app.saved(next)];
    if (Object.values(after).every((value, index) => value === before[index])) return next;
    const couldSave = canSave;
    canSave = store(app.key, JSON.stringify(after));
    text = storedText(app.key);
    return couldSave && !canSave ? { ...next, notice: t("save.refused") } : next;
  }

  /** No fault locks the page. It goes back to the save, and if that is what fails, it starts afresh. @param {() => void} work */
  function attempt(work) {
    try {
      work();
    } catch (error) {
      if (hasActed || text === null) reportError(error);
      if (hasActed) restore();
      else if (text !== null) startAfresh();
    }
  }

  /** The save is kept under another key, where its owner can still recover it. */
  function startAfresh() {
    store(`${app.key}.unreadable`, text ?? "");
    forget(app.key);
    [text, isFollowing] = [null, false];
    show({ ...app.fresh(), notice: t("save.unreadable") }, false);
  }

  function retry() {
    runner.retry();
    act({});
  }

  /** @param {boolean} isLoading */
  function notice(isLoading) {
    if (!runner.stuck)
      return state.notice
        ? toast(
            state.notice,
            button(t("close"), () => act({})),
          )
        : null;
    const { task, refusal } = runner.stuck;
    const giveUp = () => act((state) => ({ ...task.refused(state, refusal.failure), notice: null }));
    return toast(
      explain(refusal.failure),
      button(t("tryAgain"), retry),
      task.isOptional && button(t("cancel"), giveUp),
      // A bad request is the save's doing.
      isLoading && refusal.status === BAD_REQUEST && button(t("save.afresh"), startAfresh),
    );
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const change = app.keys?.[event.key];
    const takers = event.key === " " ? `${FIELDS}, button, summary` : FIELDS;
    const isTaken = event.target instanceof Element && event.target.closest(takers);
    if (!change || isTaken || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act(change);
  }

  const keepUp = () => follow() || runner.update();
  const renewal = setInterval(keepUp, RENEWAL_MS);
  const { signal } = leaving;
  addEventListener("storage", keepUp, { signal });
  addEventListener("pagehide", () => releaseLease(app.key), { signal });
  addEventListener("languagechange", () => show(state, false), { signal });
  addEventListener("keydown", onKey, { signal });
  restore();
  if (query && app.open) act(app.open, query);
  return () => {
    leaving.abort();
    clearInterval(renewal);
    runner.update([]);
    releaseLease(app.key);
    render(root, []);
  };
}

/** Nothing behind an open dialog can be pressed, so the toast goes inside it. @param {Child[]} view @param {Child} toast */
function withToast(view, toast) {
  const index = view.findLastIndex((child) => typeof child === "object" && child?.tag === "dialog");
  if (index < 0) return [...view, toast];
  const dialog = /** @type {import("./dom.js").View} */ (view[index]);
  return view.with(index, { ...dialog, children: [...dialog.children, toast] });
}
