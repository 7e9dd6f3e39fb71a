// Keeps the tasks that are running equal to those that a game's state lists.

import { isLeasedElsewhere, takeLease } from "./lease.js";
import { Refusal } from "./transport.js";

/** @import { Task } from "./tasks.js" */

/**
 * @template State
 * @typedef {{ task: Task<State>, stop: AbortController, refusal: Refusal | null }} Run
 */

const RETRY_MS = 2000;

/** @template State */
export class Runner {
  /** @type {Map<string, Run<State>>} By the task's key. */
  #runs = new Map();
  /** @type {Task<State>[]} */
  #wanted = [];

  /**
   * @param {string} key The game's.
   * @param {(task: Task<State>, change: (state: State) => State) => void} finished
   */
  constructor(key, finished) {
    this.key = key;
    this.finished = finished;
  }

  /** With no argument, it only renews the lease, or sees whether that has changed hands. @param {Task<State>[]} wanted */
  update(wanted = this.#wanted) {
    this.#wanted = wanted;
    const mayPlay = !isLeasedElsewhere(this.key);
    if (mayPlay && wanted.some((task) => !task.isForDisplay)) takeLease(this.key);
    const allowed = new Map(wanted.filter((task) => mayPlay || task.isForDisplay).map((task) => [task.key, task]));
    for (const [key, { stop }] of this.#runs) {
      if (allowed.has(key)) continue;
      stop.abort();
      this.#runs.delete(key);
    }
    for (const [key, task] of allowed) {
      const run = this.#runs.get(key);
      // One request may come to serve another purpose. Its reply is then for the task that is listed now.
      if (run) run.task = task;
      else void this.#start({ task, stop: new AbortController(), refusal: null });
    }
  }

  /** A task that was refused, and is still wanted. It is not sent again until `retry`. */
  get stuck() {
    const run = [...this.#runs.values()].find(({ refusal }) => refusal);
    return run?.refusal ? { task: run.task, refusal: run.refusal } : null;
  }

  retry() {
    for (const [key, { refusal, stop }] of this.#runs) {
      if (!refusal) continue;
      stop.abort();
      this.#runs.delete(key);
    }
  }

  /** Nobody may be there to ask, as at a television, and a match goes on meanwhile. @param {Run<State>} run */
  #retryLater({ task, stop }) {
    setTimeout(() => {
      if (stop.signal.aborted) return;
      this.#runs.delete(task.key);
      this.finished(task, (state) => state);
    }, RETRY_MS);
  }

  /** @param {Run<State>} run */
  async #start(run) {
    const { signal } = run.stop;
    this.#runs.set(run.task.key, run);
    /** @type {unknown} */
    let result;
    try {
      result = await run.task.run(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      run.refusal = error;
    }
    // Another window may have taken the lease a moment ago.
    if (!signal.aborted) this.update();
    if (signal.aborted) return;

    const { task, refusal } = run;
    if (!refusal) {
      this.#runs.delete(task.key);
      const now = Date.now();
      this.finished(task, (state) => task.done(state, result, now));
    } else if (refusal.isServersFault) {
      // The request may be sound, so what the player asked for is kept.
      this.finished(task, (state) => state);
      if (task.isForDisplay) this.#retryLater(run);
    } else {
      this.finished(task, (state) => task.refused(state, refusal.failure));
    }
  }
}
