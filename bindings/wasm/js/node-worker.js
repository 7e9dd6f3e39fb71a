// Gives worker.js the two globals that a browser would.

import { parentPort } from "node:worker_threads";
import "./worker.js";

globalThis.postMessage = (/** @type {unknown} */ outcome) => parentPort?.postMessage(outcome);
parentPort?.on("message", (data) =>
  globalThis.onmessage?.call(globalThis.window, /** @type {MessageEvent} */ ({ data })),
);
