// The controls for each minigame. They only produce a number; the server scores it.

import { button, field, html, note, row } from "../shared/dom.js";
import { report } from "../shared/errors.js";
import { pause } from "../shared/tasks.js";

/** @import { Schemas } from "../shared/api.js" */
/** @typedef {Schemas["MinigamePending"]} Prompt */
/** @typedef {(value: number) => unknown} Answer */

/** @type {Record<Schemas["Minigame"], string>} */
export const TITLES = {
  cards: "pick the highest card",
  lucky_stick: "pull the longest stick",
  number: "guess the secret number",
  vowels: "count the vowels",
  race: "run the race",
  rockets: "launch the rocket",
  rock_paper_scissors: "duel at rock, paper, scissors",
};
export const HANDS = ["Rock", "Paper", "Scissors"];
const GLIMPSE_MS = 4000;

/**
 * @param {Prompt} prompt
 * @param {Answer} answer
 * @param {(value: number) => string} label
 */
function choices({ min, max, taken }, answer, label) {
  const values = Array.from({ length: max - min + 1 }, (_, index) => min + index);
  return [
    row(...values.map((value) => button(label(value), () => answer(value), { disabled: taken.includes(value) }))),
  ];
}

/**
 * @param {Prompt} prompt
 * @param {Answer} answer
 * @param {AbortSignal} signal
 */
function vowels({ phrase = "", min, max }, answer, signal) {
  const stage = html("div", { class: "stack" });
  const count = html("input", { type: "number", min, max, required: true });
  const form = html("form", { class: "stack" }, field("Vowels", count), html("button", { class: "primary" }, "Answer"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void report(() => answer(count.valueAsNumber));
  });
  async function glimpse() {
    stage.replaceChildren(html("p", { class: "status", role: "status" }, phrase));
    await pause(GLIMPSE_MS, signal);
    stage.replaceChildren(form);
    count.focus();
  }
  stage.append(button("Show the phrase", glimpse, { class: "primary" }));
  return [note("The phrase is shown for a moment only."), stage];
}

/**
 * A button to hammer. The clock starts at the first press.
 * @param {string} goal
 * @param {(presses: number) => unknown} onPress
 */
function masher(goal, onPress) {
  let presses = 0;
  const element = button(
    "Press!",
    () => {
      element.textContent = `Press! ${++presses}`;
      return onPress(presses);
    },
    { class: "primary masher" },
  );
  // Holding Enter down would otherwise press by itself.
  element.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
  return [note(`${goal} Click, tap, or use the space bar.`), element];
}

/**
 * @param {Prompt} prompt
 * @param {Answer} answer
 * @param {AbortSignal} signal
 */
function race({ seconds = 0, max }, answer, signal) {
  let total = 0;
  return masher(`Press as often as you can in ${seconds} seconds.`, async (presses) => {
    total = presses;
    if (presses > 1) return;
    await pause(seconds * 1000, signal);
    await answer(Math.min(total, max));
  });
}

/**
 * @param {Prompt} prompt
 * @param {Answer} answer
 */
function rockets({ presses: needed, min, max }, answer) {
  let began = 0;
  return masher(`Press ${needed} times, as fast as you can.`, (presses) => {
    if (presses === 1) began = performance.now();
    if (presses === needed) return answer(Math.max(min, Math.min(max, Math.round(performance.now() - began))));
  });
}

/**
 * @param {Prompt} prompt
 * @param {Answer} answer
 * @param {AbortSignal} signal
 * @returns {HTMLElement[]}
 */
export function minigameControls(prompt, answer, signal) {
  switch (prompt.game) {
    case "cards":
      return choices(prompt, answer, (value) => `Card ${value + 1}`);
    case "lucky_stick":
      return choices(prompt, answer, (value) => `Stick ${value + 1}`);
    case "number":
      return choices(prompt, answer, String);
    case "rock_paper_scissors":
      return choices(prompt, answer, (value) => HANDS[value]);
    case "vowels":
      return vowels(prompt, answer, signal);
    case "race":
      return race(prompt, answer, signal);
    case "rockets":
      return rockets(prompt, answer);
  }
}
