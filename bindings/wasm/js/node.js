// The entry for Node.

/** @import { Outcome, Platform } from "./messages.js" */

import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { connect } from "./api.js";
import { WORKER_SOURCE } from "./worker-source.js";

export { TableroError } from "./api.js";

/** The worker's script, and then the two globals that a browser would give it. */
const SCRIPT = `${WORKER_SOURCE}
const { parentPort } = require("node:worker_threads");
globalThis.postMessage = (outcome) => parentPort.postMessage(outcome);
parentPort.on("message", (data) => globalThis.onmessage({ data }));`;

/** This is a path, because webpack would turn `new URL(…, import.meta.url)` into an address on the web. */
const OWN_FOLDER = join(dirname(fileURLToPath(import.meta.url)), "assets");

/** @type {Platform["read"]} */
async function read(file, folder = OWN_FOLDER) {
  const path = String(folder).startsWith("file:") ? fileURLToPath(String(folder)) : String(folder);
  return new Uint8Array(await readFile(join(path, file)));
}

/** @type {Platform["spawn"]} */
async function spawn(onFault) {
  // The program's own flags, such as --input-type or a loader, are not meant for this worker.
  const worker = new Worker(SCRIPT, { eval: true, execArgv: [] });
  /** @type {(outcome: Outcome) => void} */
  let finish = () => {};
  /** @param {unknown} cause */
  function fail(cause) {
    onFault();
    finish({ kind: "fault", cause: String(cause) });
  }
  worker.on("message", (outcome) => finish(outcome));
  // An error that nothing listens for would end the whole program.
  worker.on("error", fail);
  worker.on("exit", (code) => fail(`the worker exited with code ${code}`));
  // Only a worker that is at work keeps the program alive. Adding a listener undoes this, so it comes last.
  worker.unref();
  return {
    async run(job) {
      worker.ref();
      /** @type {Outcome} */
      const outcome = await new Promise((resolve) => {
        finish = resolve;
        worker.postMessage(job);
      });
      worker.unref();
      return outcome;
    },
    terminate: () => void worker.terminate(),
  };
}

export const { call, configure, fetch, preload } = connect({ read, spawn });
