// Which window may run a game's tasks. It is the one that the player last used, for as long as it keeps saying so.
// The Web Locks API would do this, but a page on plain HTTP does not have it.

import { forget, load, store } from "./storage.js";

/** How often a window that has tasks renews its lease. */
export const RENEWAL_MS = 1000;
/** After this long, a window that has crashed or is frozen has lost it. */
const LEASE_MS = 3500;

const WINDOW = crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @param {string} key */
const leaseKey = (key) => `${key}.lease`;
/** The device's clock may also have been put back. @param {{ at: number }} lease */
const ageOf = ({ at }) => Math.abs(Date.now() - at);

/** @param {string} key */
export function isLeasedElsewhere(key) {
  const lease = load(leaseKey(key));
  return lease !== null && lease.window !== WINDOW && ageOf(lease) < LEASE_MS;
}

/** Takes the lease, even from another window, or renews it. @param {string} key */
export function takeLease(key) {
  const lease = load(leaseKey(key));
  if (lease?.window === WINDOW && ageOf(lease) < RENEWAL_MS / 2) return;
  store(leaseKey(key), JSON.stringify({ window: WINDOW, at: Date.now() }));
}

/** @param {string} key */
export function releaseLease(key) {
  if (load(leaseKey(key))?.window === WINDOW) forget(leaseKey(key));
}
