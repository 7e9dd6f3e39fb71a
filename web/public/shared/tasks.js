// Keeps requests and animations from outliving the action or the game that began them.

/**
 * Returns a function that cancels the task before, and gives the signal for the next one.
 * @param {AbortSignal} leaving
 */
export function oneAtATime(leaving) {
  let current = new AbortController();
  return () => {
    current.abort();
    current = new AbortController();
    return AbortSignal.any([leaving, current.signal]);
  };
}

/**
 * @param {number} ms
 * @param {AbortSignal} signal
 */
export async function pause(ms, signal) {
  await new Promise((resolve) => setTimeout(resolve, ms));
  signal.throwIfAborted();
}
