/** The text of `worker.js`. `build.js` writes this module. */
export const WORKER_SOURCE: string;
