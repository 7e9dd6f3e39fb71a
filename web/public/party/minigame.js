// One person's go at a minigame. It only produces a number; the server scores it.
//
// Every stage begins with its buttons off, so that a double click or a late press cannot act for the next person.
// A go is saved as it happens, so a reload gives no second try.

import { h } from "../frame/dom.js";
import { after, since } from "../frame/tasks.js";
import { button, form, note, primary, submitButton, textField } from "../frame/widgets.js";
import { t } from "../text/index.js";
import { focusedCard } from "./cards.js";
import { answerText, prizesText, stakeText } from "./narration.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Game } from "./log.js" */
/** @typedef {Schemas["MinigamePending"]} Prompt */

/**
 * @typedef {object} Go
 * @property {"intro" | "glimpse" | "countdown" | "playing" | "choosing" | "stopped"} stage
 * @property {boolean} isArmed
 * @property {number} count The countdown, and then the presses.
 * @property {number} began
 * @property {string} text What has been typed, or the score once it has stopped.
 */
/** @typedef {{ go: Go, seenPhrase: string | null }} Playing The part of a game's state that this module keeps. */

/**
 * How a game's state is told an answer.
 * @template State
 * @typedef {(state: State, value: number) => State} Answer
 */

const ARMING_MS = 700;
const COUNT_MS = 800;
const GLIMPSE_MS = 4000;
const STOP_MS = 1800;

/** Someone who presses Space too early or too late must not scroll the page. */
export const KEYS = { " ": /** @template State @param {State} state */ (state) => state };

/** @type {Go} */
export const NEW_GO = { stage: "intro", isArmed: false, count: 3, began: 0, text: "" };

/** @template {Playing} State @param {State} state @param {Partial<Go>} changes @returns {State} */
function changeGo(state, changes) {
  return { ...state, go: { ...state.go, ...changes } };
}

/** The next person's go. A score stays up for its moment. @template {Playing} State @param {State} state @returns {State} */
export function nextGo(state) {
  return state.go.stage === "stopped" ? state : { ...state, go: NEW_GO };
}

/** @param {Game} game @param {Prompt} prompt */
const phraseKey = (game, prompt) => `${game.round} ${prompt.phrase}`;

/**
 * @template {Playing} State
 * @param {State} state @param {Game} game @param {Prompt | null} prompt Null unless a person is to answer now.
 * @param {Answer<State>} answer
 */
export function goTask({ go }, game, prompt, answer) {
  /** @type {(ms: number, rang: (state: State, now: number) => State) => import("../frame/tasks.js").Task<State>} */
  const timer = (ms, rang) => after(`go ${go.stage}`, ms, rang);
  if (go.stage === "stopped") return timer(STOP_MS, (state) => ({ ...state, go: NEW_GO }));
  if (!prompt) return null;
  switch (go.stage) {
    case "glimpse":
      return since("glimpse", go.began, GLIMPSE_MS, (state) => ({
        ...state,
        go: NEW_GO,
        seenPhrase: phraseKey(game, prompt),
      }));
    case "countdown":
      return timer(COUNT_MS, (state, began) => {
        const count = state.go.count - 1;
        return changeGo(state, count > 0 ? { count } : { stage: "playing", count, began });
      });
    case "playing":
      return prompt.seconds
        ? since("race", go.began, 1000 * prompt.seconds, (state) => stop(state, prompt, state.go.count, answer))
        : null;
    default:
      return !go.isArmed && timer(ARMING_MS, (state) => changeGo(state, { isArmed: true }));
  }
}

/**
 * @template {Playing} State
 * @param {State} state @param {Prompt} prompt @param {number} score @param {Answer<State>} answer
 */
function stop(state, { game, min, max }, score, answer) {
  const text = answerText({ game, secret: null }, score);
  return answer(changeGo(state, { stage: "stopped", text }), Math.max(min, Math.min(max, score)));
}

/** @template {Playing} State @param {State} state @param {Prompt} prompt @param {number} now @param {Answer<State>} answer */
function press(state, prompt, now, answer) {
  if (state.go.stage !== "playing") return state;
  const [count, ms] = [state.go.count + 1, now - state.go.began];
  return count === prompt.presses ? stop(state, prompt, ms, answer) : changeGo(state, { count });
}

/** @param {Go} go */
export function stoppedCard({ text }) {
  return h(
    "div",
    { class: "card overlay", key: "stopped" },
    h("p", { class: "large" }, t("minigame.stop")),
    h("p", {}, text),
  );
}

/**
 * @template {Playing} State
 * @param {State} state
 * @param {{ game: Game, prompt: Prompt, name: string, stake?: import("./log.js").Stake, isShared: boolean }} turn
 *   `isShared` if several people answer on this device.
 * @param {Answer<State>} answer
 * @param {import("../frame/runtime.js").Act<State>} act
 */
export function goCard(state, { game, prompt, name, stake, isShared }, answer, act) {
  const { go } = state;
  const isTimed = prompt.game === "race" || prompt.game === "rockets";
  const needsGlimpse = prompt.game === "vowels" && state.seenPhrase !== phraseKey(game, prompt);
  const stage = go.stage === "intro" && !isShared && !isTimed && !needsGlimpse ? "choosing" : go.stage;
  const enter = (/** @type {Go["stage"]} */ stage) => () => act(changeGo, { ...NEW_GO, stage, began: Date.now() });
  const off = { disabled: !go.isArmed };
  const about = [
    h("p", {}, t(`minigame.how.${prompt.game}`, { seconds: prompt.seconds ?? 0, presses: prompt.presses ?? 0 })),
    note(prompt.game === "rock_paper_scissors" ? stake && stakeText(stake, game) : prizesText(game)),
  ];
  const bodies = {
    intro: () =>
      needsGlimpse
        ? [
            ...about,
            isShared && h("p", {}, t("minigame.together")),
            primary(t("minigame.showPhrase"), enter("glimpse"), off),
          ]
        : [
            ...about,
            isShared && h("p", {}, t("minigame.pass", { name })),
            primary(t("minigame.ready", { name }), enter(isTimed ? "countdown" : "choosing"), off),
          ],
    glimpse: () => [h("p", { class: "phrase" }, prompt.phrase)],
    countdown: () => [about[0], h("p", { class: "large masher" }, go.count)],
    playing: () => [
      about[0],
      masher(go, () =>
        act((/** @type {State} */ state, /** @type {number} */ now) => press(state, prompt, now, answer), Date.now()),
      ),
    ],
    choosing: () => [
      ...about,
      choices(
        go,
        prompt,
        (value) => act(answer, value),
        (text) => act(changeGo, { text }),
      ),
    ],
    stopped: () => [],
  };
  const heading = h("h2", {}, needsGlimpse ? t("minigame.vowels") : `${t(`minigame.${prompt.game}`)}: ${name}`);
  return focusedCard(`${stage} ${name}`, heading, bodies[stage]());
}

/** @param {Go} go @param {() => void} onPress */
function masher({ count }, onPress) {
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    // Holding a key down would otherwise press by itself.
    if (!event.repeat) onPress();
  }
  // A finger's press counts as it lands. A click with no pointer comes from assistive software.
  const onclick = (/** @type {MouseEvent} */ event) => event.detail === 0 && onPress();
  return primary(t("minigame.press"), onclick, {
    // A label that changed would make it a new button for the guard against double taps.
    "data-count": count,
    class: "primary large masher",
    autofocus: true,
    onpointerdown: onPress,
    onkeydown,
  });
}

/** @param {Go} go @param {Prompt} prompt @param {(value: number) => void} choose @param {(text: string) => void} type */
function choices({ isArmed, text }, { game, min, max, taken }, choose, type) {
  if (game === "vowels") {
    const isValid = /^\d+$/.test(text.trim()) && Number(text) >= min && Number(text) <= max;
    return form(
      () => choose(Number(text)),
      textField(t("minigame.vowelCount", { min, max }), text, type, {
        inputmode: "numeric",
        autocomplete: "off",
        autofocus: true,
      }),
      submitButton(t("minigame.answer"), { disabled: !isValid }),
    );
  }
  const values = Array.from({ length: max - min + 1 }, (_, index) => min + index);
  const buttons = values.map((value) =>
    button(choiceName(game, value), () => choose(value), { disabled: !isArmed || taken.includes(value) }),
  );
  return h("div", { class: "choices" }, buttons);
}

/** @param {Schemas["Minigame"]} game @param {number} value */
function choiceName(game, value) {
  if (game === "cards") return t("minigame.card", { number: value + 1 });
  if (game === "lucky_stick") return t("minigame.stick", { number: value + 1 });
  return answerText({ game, secret: null }, value);
}
