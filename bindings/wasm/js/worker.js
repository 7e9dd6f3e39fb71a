// Runs the WebAssembly modules, one request at a time. `rust/host.rs` declares what they import.
// This file imports nothing, because the package holds it as text and starts workers from that.

/** @typedef {import("./messages.js").Job} Job */
/** @typedef {import("./messages.js").Outcome} Outcome */

/** WebAssembly's memory never shrinks, so a module that has grown past this is started afresh. */
const MAX_IDLE_BYTES = 96 * 2 ** 20;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @type {Map<string, import("./messages.js").File>} */
const files = new Map();
/** @type {Map<string, {memory: WebAssembly.Memory, answer: () => void}>} */
const instances = new Map();

/** One attempt at a job. */
class Attempt {
  /** @type {Outcome | undefined} The first one stands: a reply that lacked a file is of no use. */
  outcome;
  began = performance.now();
  deadline = Infinity;

  /** @param {Job} job */
  constructor(job) {
    this.job = job;
  }

  /** @param {string} name @returns {Uint8Array | undefined} */
  input(name) {
    const { request, unavailable } = this.job;
    const value = Object.hasOwn(request, name) ? request[/** @type {keyof typeof request} */ (name)] : files.get(name);
    if (value === undefined && !unavailable.includes(name)) {
      this.outcome ??= { kind: "missing", name, spentMs: performance.now() - this.began };
    }
    return typeof value === "string" ? encoder.encode(value) : /** @type {Uint8Array | undefined} */ (value);
  }
}

/** @type {Attempt} */
let attempt;

/** @param {WebAssembly.Module} module */
function instantiate(module) {
  /** @type {(start: number, length: number) => Uint8Array} */
  const bytes = (start, length) => new Uint8Array(exports.memory.buffer, start >>> 0, length);
  /** @type {(start: number, length: number) => string} */
  const text = (start, length) => decoder.decode(bytes(start, length));
  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const host = {
    input_length: (name, length) => attempt.input(text(name, length))?.length ?? -1,
    copy_input(name, length, target) {
      const input = attempt.input(text(name, length));
      if (input) bytes(target, input.length).set(input);
    },
    random: () => crypto.getRandomValues(new BigUint64Array(1))[0],
    begin_work(milliseconds) {
      attempt.deadline = attempt.began + milliseconds - attempt.job.spentMs;
      if (!attempt.job.maySearch) attempt.outcome ??= { kind: "slow" };
      return attempt.job.maySearch;
    },
    must_stop: () => attempt.outcome !== undefined || performance.now() >= attempt.deadline,
    reply(status, type, typeLength, body, bodyLength) {
      attempt.outcome ??= {
        kind: "reply",
        status,
        type: text(type, typeLength),
        body: bytes(body, bodyLength).slice(),
      };
    },
  };
  const exports = /** @type {{memory: WebAssembly.Memory, answer: () => void}} */ (
    new WebAssembly.Instance(module, { host }).exports
  );
  return exports;
}

/** @param {Job} job @returns {Outcome | undefined} */
function run(job) {
  for (const [name, file] of job.files) files.set(name, file);
  const instance = instances.get(job.module) ?? instantiate(/** @type {WebAssembly.Module} */ (files.get(job.module)));
  // It is kept only if it returns, as a module that has trapped may be in any state.
  instances.delete(job.module);
  attempt = new Attempt(job);
  instance.answer();
  if (instance.memory.buffer.byteLength <= MAX_IDLE_BYTES) instances.set(job.module, instance);
  return attempt.outcome;
}

globalThis.onmessage = (/** @type {{data: Job}} */ { data }) => {
  try {
    postMessage(run(data));
  } catch (error) {
    postMessage({ kind: "fault", cause: String(error) });
  }
};
