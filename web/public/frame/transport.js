// The one way that the page talks to the server. Every request is safe to repeat, so it is sent until it is answered.

import { t } from "../text/index.js";
import { byId, render } from "./dom.js";
import { showExchange } from "./inspector.js";
import { button, toast } from "./widgets.js";

/** @import { Body, Path, Reply, Schemas } from "./types.js" */

/**
 * @typedef {object} Options
 * @property {string} [id] Takes the place of `{id}` in the path.
 * @property {string} [query]
 * @property {string} [token]
 * @property {"POST"} [method] For a POST with no body.
 * @property {number} [takesMs] How long the server may rightly spend on it.
 * @property {number} [longPollMs] How long it may wait for something to tell.
 */

/** The server that sent the page, unless a copy of the page names another in `<meta name="tablero-api">`. */
export const BASE = new URL(
  document.querySelector("meta[name=tablero-api]")?.getAttribute("content") ?? ".",
  location.href,
);

const SLOW_AFTER_MS = 2500;
/** It doubles whenever it runs out, so that a slow link gets through in the end. */
const FIRST_TIME_LIMIT_MS = 6000;
const FIRST_PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 4000;
/** What the server says when it is busy, and a proxy when the server is away. */
const PASSING_STATUSES = [502, 503, 504];

/** The `Date` header has only whole seconds, and takes time to arrive. */
const CLOCK_TOLERANCE_MS = 3000;

/** The worst is first. */
const TROUBLES = /** @type {const} */ (["away", "busy", "slow"]);
/** @typedef {typeof TROUBLES[number]} Trouble */

/** @type {Map<object, Trouble>} By request. */
const troubles = new Map();
/** Aborted when there is reason to try again at once. */
let wakeUp = new AbortController();
let isClockRunning = false;
let clockOffsetMs = 0;

export class Refusal extends Error {
  /** @param {number} status @param {Schemas["Failure"]} failure */
  constructor(status, failure) {
    super(failure.error);
    this.status = status;
    this.isServersFault = status >= 500;
    this.failure = failure;
  }
}

/**
 * Posts `body`, or gets the path if there is none. It ends only in a reply, a `Refusal` or an abort.
 * @template {Path} P
 * @param {P} path
 * @param {Body<P>} body
 * @param {AbortSignal} signal
 * @param {Options} options
 * @returns {Promise<Reply<P>>}
 */
export async function request(path, body, signal, { id = "", query, token, method, takesMs = 0, longPollMs }) {
  const url = new URL(path.slice(1).replace("{id}", encodeURIComponent(id)) + (query ? `?${query}` : ""), BASE);
  if (longPollMs) url.searchParams.set("wait_ms", String(longPollMs));
  const sent = body instanceof File ? body : JSON.stringify(body);
  const init = { method: sent ? "POST" : (method ?? "GET"), body: sent, headers: new Headers() };
  if (token) init.headers.set("Authorization", `Bearer ${token}`);
  let allowedMs = longPollMs ?? takesMs;
  const slow = setTimeout(() => troubles.has(init) || report(init, "slow"), allowedMs + SLOW_AFTER_MS);
  let [limitMs, pauseMs] = [FIRST_TIME_LIMIT_MS, FIRST_PAUSE_MS];
  try {
    for (;;) {
      const [woken, timeout] = [wakeUp.signal, AbortSignal.timeout(allowedMs + limitMs)];
      const answer = await attempt(url, { ...init, signal: AbortSignal.any([signal, woken, timeout]) });
      signal.throwIfAborted();
      if (answer && !PASSING_STATUSES.includes(answer.status)) {
        showExchange({ url: url.href, body: sent, token, status: answer.status, reply: answer.reply });
        if (answer.status !== 200) throw new Refusal(answer.status, answer.reply);
        return answer.reply;
      }
      // A long poll that is sent again must not wait, or the page would not learn that the server is back.
      url.searchParams.delete("wait_ms");
      allowedMs = takesMs;
      if (woken.aborted) continue;
      if (timeout.aborted) limitMs *= 2;
      report(init, answer ? "busy" : "away");
      await sleep(Math.max(pauseMs, answer?.retryAfterMs ?? 0), AbortSignal.any([signal, woken])).catch(() => {});
      pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS);
    }
  } finally {
    clearTimeout(slow);
    report(init, null);
  }
}

/** Null unless it was Tablero that answered. @param {URL} url @param {RequestInit} init */
async function attempt(url, init) {
  try {
    const response = await fetch(url, init);
    const reply = await response.json();
    readClock(response);
    const retryAfterMs = 1000 * Number(response.headers.get("Retry-After")) || 0;
    return typeof reply.error === "string" ? { status: response.status, reply, retryAfterMs } : null;
  } catch {
    return null;
  }
}

/** @param {Response} response */
function readClock({ headers }) {
  const offset = Date.parse(headers.get("Date") ?? "") - Date.now();
  clockOffsetMs = Math.abs(offset) > CLOCK_TOLERANCE_MS ? offset : 0;
}

/** A time of the server's, by this device's clock, which may be wrong. @param {string} time */
export function localTime(time) {
  return Date.parse(time) - clockOffsetMs;
}

/** @param {number} ms @param {AbortSignal} signal @returns {Promise<void>} */
export function sleep(ms, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
    setTimeout(resolve, ms);
  });
}

function tryNow() {
  const woken = wakeUp;
  wakeUp = new AbortController();
  woken.abort();
}

/** @param {object} request @param {Trouble | null} trouble */
function report(request, trouble) {
  if (trouble) troubles.set(request, trouble);
  else troubles.delete(request);
  drawBanner();
}

/** While it is, time spent out of touch is not free. @param {boolean} isRunning */
export function setClockRunning(isRunning) {
  if (isRunning === isClockRunning) return;
  isClockRunning = isRunning;
  drawBanner();
}

function drawBanner() {
  const worst = TROUBLES.find((trouble) => [...troubles.values()].includes(trouble));
  const message = worst === "away" && isClockRunning ? "awayOnClock" : worst;
  render(byId("connection"), [message && toast(t(`connection.${message}`), button(t("connection.tryNow"), tryNow))]);
}

addEventListener("languagechange", drawBanner);
// A phone that has slept has connections that look open and are dead.
addEventListener("online", tryNow);
addEventListener("offline", tryNow);
document.addEventListener("visibilitychange", () => document.hidden || tryNow());
