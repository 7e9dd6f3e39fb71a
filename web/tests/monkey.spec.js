// Presses things at random in two windows, with latency, failed requests and reloads. The seed fixes the choices but not
// the timing. MONKEY_SEEDS=50 runs more seeds.

import { expect } from "@playwright/test";
import { breakServer, loseReply, test } from "./fixtures.js";

const SEEDS = Number(process.env.MONKEY_SEEDS ?? 1);
/** The rounds are short, or a later press would often free a page that had stuck. */
const [ROUNDS, STEPS_A_ROUND] = [12, 8];
const MAX_LATENCY_MS = 300;
const TEXTS = ["", "3", "Ana <b>", "1. 11-15 22-18 *", "W:W18:B1", "AAAA-AAAA", "{"];
const KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Escape", "Home", "End"];
/** What the page says only while it waits for the server. */
const WAITING =
  /^(Loading|Playing|Setting up|The opponent is|Sending|Starting|Making|Checking)|Looking for a |Estimating/;

/** A linear congruential generator, which returns numbers from 0 up to 1. */
function generator(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

const choice = (random, list) => list[Math.floor(random() * list.length)];

async function meddle(route, random) {
  await new Promise((resolve) => setTimeout(resolve, random() * MAX_LATENCY_MS));
  const faults = [
    () => route.abort(),
    () => loseReply(route),
    () => route.fulfill({ status: 500, json: { error: "a fault", code: "internal", field: null } }),
    () => route.fulfill({ status: 503, json: { error: "busy", code: "overloaded", field: null } }),
  ];
  return random() < 0.25 ? choice(random, faults)() : route.continue();
}

/** Runs in the page. It uses a field itself, and returns the place of any other control. */
function useControl([kind, which, value, text]) {
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.querySelector("main");
  const all = (selector) => [...scope.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const others = all("button:enabled:not(.grid *, .copy), a[href^='#'], select, textarea, input:not([type=file])");
  // These move a game on, and are chosen most often. A piece in hand is put down before another is picked up.
  const hasTargets = all(".target").length > 0;
  const play = all(
    hasTargets
      ? ".target"
      : ".movable, :is(.overlay, .palette, .destinations, .train .controls) button:enabled, .primary:enabled",
  );
  const pool = [kind < 0.65 ? play : [], kind < 0.7 ? all(".grid button") : [], others].find((list) => list.length > 0);
  const control = pool?.[Math.floor(which * pool.length)];
  if (control?.matches("select")) {
    control.selectedIndex = Math.floor(value * control.length);
    control.dispatchEvent(new Event("change"));
  } else if (control?.matches("textarea, input:not([type=checkbox])")) {
    control.value = text;
    control.dispatchEvent(new Event("input"));
  } else if (control) {
    control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = control.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }
}

async function step(page, random) {
  const roll = random();
  if (roll < 0.03) return page.reload();
  if (roll < 0.1) return page.keyboard.press(choice(random, KEYS));
  const place = await page.evaluate(useControl, [random(), random(), random(), choice(random, TEXTS)]);
  if (place) await page.mouse.click(...place, { clickCount: roll > 0.9 ? 2 : 1 });
  await page.waitForTimeout(random() * 250);
}

/** Runs in the page. It does what a player would about a fault, and says what the page is still waiting for. */
function whatIsAwaited() {
  document.querySelector("main .toast button")?.click();
  const toast = document.querySelector(".toast");
  const text = document.querySelector("main [role=status]")?.textContent ?? "";
  const isBotDue = location.hash === "#party" && text.startsWith("Waiting");
  return [toast?.textContent ?? "", text, isBotDue];
}

/** Runs in the page. The page recovers from a bad save, but it must never have written one. */
function reportBadSaves() {
  const check = () => {
    const text = document.querySelector(".toast")?.textContent ?? "";
    if (text.startsWith("The saved game")) reportError(new Error(text));
  };
  new MutationObserver(check).observe(document, { childList: true, characterData: true, subtree: true });
}

async function expectAtRest(page) {
  await expect(async () => {
    const [toast, text, isBotDue] = await page.evaluate(whatIsAwaited);
    expect({ toast, isBotDue }).toEqual({ toast: "", isBotDue: false });
    expect(text).not.toMatch(WAITING);
  }).toPass({ timeout: 60_000, intervals: [250] });
}

for (const [index, tab] of ["checkers", "puzzles", "train", "robozzle", "party", "friends"].entries()) {
  for (let seed = 1; seed <= SEEDS; seed++) {
    test(`${tab} never sticks, and its save always loads, with seed ${seed}`, async ({ page, context }) => {
      test.slow();
      const [random, network] = [generator(1000 * seed + index), generator(seed)];
      await context.addInitScript(reportBadSaves);
      const windows = [page, await context.newPage()];
      let isMeddling = false;
      let requests = 0;
      for (const window of windows) {
        // A request that the page has given up cannot be answered.
        await breakServer(window, (route) => {
          requests += Number(isMeddling);
          return (isMeddling ? meddle(route, network) : route.continue()).catch(() => {});
        });
        await window.goto(`/#${tab}`);
      }
      for (let round = 0; round < ROUNDS; round++) {
        isMeddling = true;
        for (let count = 0; count < STEPS_A_ROUND; count++) await step(windows[random() < 0.7 ? 0 : 1], random);
        isMeddling = false;
        await Promise.all(windows.map(expectAtRest));
      }
      expect(requests, "requests that the presses caused").toBeGreaterThan(5);
      for (const window of windows) {
        await window.reload();
        await expectAtRest(window);
      }
    });
  }
}
