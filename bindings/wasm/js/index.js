// The entry for browsers.

/** @import { Outcome, Thread } from "./messages.js" */

// These two would otherwise be fetched a round trip later.
import "./assets.js";
import "./pool.js";
import { connect } from "./api.js";
import { LoadError } from "./service.js";

export { TableroError } from "./api.js";

/** This is kept before a page can put ours in its place. */
const network = globalThis.fetch.bind(globalThis);

/** @type {Promise<string> | undefined} */
let workerCopy;

/** @param {URL} url */
async function read(url) {
  const response = await network(url);
  if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Workers start from a copy in memory, which works with the network off, and when the package is on a CDN. */
async function copyWorker() {
  try {
    const source = await read(new URL("./worker.js", import.meta.url));
    return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  } catch (cause) {
    workerCopy = undefined;
    throw new LoadError("worker.js", cause);
  }
}

/** @returns {Promise<Thread>} */
async function spawn() {
  workerCopy ??= copyWorker();
  const worker = new Worker(await workerCopy);
  /** @type {Outcome | undefined} */
  let fault;
  /** @type {(outcome: Outcome) => void} */
  let finish = () => {};
  worker.onmessage = ({ data }) => finish(data);
  worker.onerror = ({ message }) => {
    fault = { kind: "fault", cause: message ?? "no worker would start; the page must allow worker-src blob:" };
    finish(fault);
  };
  return {
    run: (job) =>
      new Promise((resolve) => {
        finish = resolve;
        if (fault) resolve(fault);
        else worker.postMessage(job);
      }),
    terminate: () => worker.terminate(),
  };
}

export const { call, fetch, preload } = connect({ read, spawn });
