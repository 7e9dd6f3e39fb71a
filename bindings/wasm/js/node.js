// The entry for Node.

/** @import { Thread } from "./messages.js" */

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { connect } from "./api.js";

export { TableroError } from "./api.js";

/** @returns {Promise<Thread>} */
async function spawn() {
  // The program's own flags, such as --input-type or a loader, are not meant for this worker.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
  worker.unref();
  return {
    async run(job) {
      // Only a worker that is at work keeps the program alive.
      worker.ref();
      worker.postMessage(job);
      const [outcome] = await once(worker, "message");
      worker.unref();
      return outcome;
    },
    terminate: () => void worker.terminate(),
  };
}

export const { call, fetch, preload } = connect({ read: async (url) => new Uint8Array(await readFile(url)), spawn });
