// The entry for browsers.

/** @import { Outcome, Platform } from "./messages.js" */

// These two would otherwise be fetched a round trip later.
import "./assets.js";
import "./pool.js";
import { connect } from "./api.js";
import { ASSET_URLS } from "./asset-urls.js";
import { WORKER_SOURCE } from "./worker-source.js";

export { TableroError } from "./api.js";

/** This is kept before a page can put ours in its place. */
const network = globalThis.fetch.bind(globalThis);

/** @type {string | undefined} */
let workerUrl;

/** @type {Platform["read"]} */
async function read(file, folder) {
  const url = folder === undefined ? ASSET_URLS[file] : `${String(folder).replace(/\/$/, "")}/${file}`;
  const response = await network(url);
  if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * Workers start from text in memory, which works with the network off, and when the package is on a CDN.
 * @type {Platform["spawn"]}
 */
async function spawn(onFault) {
  workerUrl ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  const worker = new Worker(workerUrl);
  /** @type {(outcome: Outcome) => void} */
  let finish = () => {};
  worker.onmessage = ({ data }) => finish(data);
  worker.onerror = ({ message }) => {
    onFault();
    finish({ kind: "fault", cause: message ?? "no worker would start; the page must allow worker-src blob:" });
  };
  return {
    run: (job) =>
      new Promise((resolve) => {
        finish = resolve;
        worker.postMessage(job);
      }),
    terminate: () => worker.terminate(),
  };
}

export const { call, configure, fetch, preload } = connect({ read, spawn });
