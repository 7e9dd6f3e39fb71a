/** @import { File, Job, Outcome, Platform, Thread } from "./messages.js" */

/** @typedef {{thread: Promise<Thread>, sent: Set<string>}} Member */

/** Workers that are started as they are needed, and the queue for them. */
export class Pool {
  /** @type {Member[]} */
  #idle = [];
  /** @type {(() => void)[]} */
  #queue = [];
  #busy = 0;
  #platform;
  #size;

  /** @param {Platform} platform @param {number} size */
  constructor(platform, size) {
    this.#platform = platform;
    this.#size = size;
  }

  /** Whether it has a worker, and none is at work. */
  get isIdle() {
    return this.#idle.length > 0 && this.#busy === 0;
  }

  /** Starts a worker ahead of the first job. */
  warm() {
    if (this.#idle.length + this.#busy === 0) this.#idle.push(this.#spawn());
  }

  /**
   * @param {Omit<Job, "files">} job
   * @param {Map<string, File>} files All that are loaded.
   * @param {AbortSignal} [signal]
   * @returns {Promise<Outcome>}
   */
  async run(job, files, signal) {
    await this.#takeTurn(signal);
    const member = this.#idle.pop() ?? this.#spawn();
    let isSound = false;
    try {
      const thread = await unlessAborted(member.thread, signal);
      const unsent = [...files].filter(([name]) => !member.sent.has(name));
      for (const [name] of unsent) member.sent.add(name);
      const outcome = await unlessAborted(thread.run({ ...job, files: unsent }), signal);
      isSound = outcome.kind !== "fault";
      return outcome;
    } finally {
      // A search cannot hear a message, and shared memory needs special headers. So to stop it is to end its worker.
      if (isSound) this.#idle.push(member);
      else member.thread.then((thread) => thread.terminate()).catch(() => {});
      this.#passTurn();
    }
  }

  /** @returns {Member} */
  #spawn() {
    const discard = () => {
      this.#idle = this.#idle.filter((other) => other !== member);
    };
    /** @type {Member} */
    const member = { thread: this.#platform.spawn(discard), sent: new Set() };
    member.thread.catch(discard);
    return member;
  }

  /** @param {AbortSignal} [signal] */
  async #takeTurn(signal) {
    signal?.throwIfAborted();
    if (this.#busy < this.#size) {
      this.#busy += 1;
      return;
    }
    const turn = new Promise((resolve) => this.#queue.push(() => resolve(undefined)));
    try {
      await unlessAborted(turn, signal);
    } catch (reason) {
      turn.then(() => this.#passTurn());
      throw reason;
    }
  }

  #passTurn() {
    const next = this.#queue.shift();
    if (next) next();
    else this.#busy -= 1;
  }
}

/**
 * @template T
 * @param {Promise<T>} promise
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export function unlessAborted(promise, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
