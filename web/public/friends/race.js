// A RoboZZle race: the racer's screen, and the live table that the teacher and watchers see.

import { h } from "../frame/dom.js";
import { ask, forDisplay } from "../frame/tasks.js";
import { button, card, note, primary, toolbar } from "../frame/widgets.js";
import {
  benchTasks,
  isPlayingBack,
  levelsOf,
  requestOf,
  send as sendErrand,
  taskOf,
  titleOf,
  turnTo,
} from "../robozzle/bench.js";
import { benchScreen, helpCard } from "../robozzle/bench-view.js";
import { t } from "../text/index.js";
import { anotherMatch } from "./afterwards.js";
import { withRaceLevels } from "./following.js";
import { callOff, leave, ownSeat, send, sendIfSure, timeLeft } from "./state.js";
import { invitation, removeButton } from "./waiting.js";
import { clockText, seatNames, takenSeats } from "./words.js";

/** @import { Child } from "../frame/dom.js" */
/** @import { Schemas } from "../frame/types.js" */
/** @import { State } from "./state.js" */
/** @typedef {import("../frame/runtime.js").Act<State>} Act */
/** @typedef {Schemas["Match"] & { robozzle: Schemas["MatchRace"] }} Match */
/** @typedef {{ attempts: number, stars_left: number, length: number, cleared: boolean }} Progress */

/** @param {State} state */
function isRacing(state) {
  return ownSeat(state) !== null && state.match?.status === "playing" && state.own.length > 0;
}

/** @param {State} state @param {string} id */
export function raceTasks(state, id) {
  if (!isRacing(state)) return [];
  const [submission] = state.submissions;
  const sent = (/** @type {State} */ state) => ({ ...state, submissions: state.submissions.slice(1) });
  /** @type {(state: State, reply: Schemas["Campaign"]) => State} */
  const listed = (state, { levels }) => withRaceLevels({ ...state, campaign: levels });
  return [
    !state.campaign && forDisplay(ask("/robozzle/levels", undefined, listed)),
    ...benchTasks(state),
    submission && ask("/matches/{id}/actions", submission, sent, { id, token: state.ticket?.token, refused: sent }),
  ];
}

/** A program is entered in the race as soon as it is run. @param {State} state @returns {State} */
function run(state) {
  const next = sendErrand(state, "run");
  if (next.errand !== "run") return next;
  /** @type {Schemas["MatchActionRequest"]} */
  const submission = { action: "submit", level: taskOf(state).index, program: requestOf(state).program };
  return { ...next, submissions: [...state.submissions, submission] };
}

/** @param {State} state @param {Match} match @param {Child} watching @param {Act} act */
export function raceScreen(state, match, watching, act) {
  return isRacing(state) ? racersScreen(state, match, act) : overview(state, match, watching, act);
}

/** @param {Match} match @param {number} seat */
function progressOf({ robozzle }, seat) {
  return /** @type {(Progress | null)[]} */ (robozzle.progress[seat]);
}

/** @param {State} state @param {Match} match */
function timeText(state, { turn_remaining_ms, status }) {
  return status === "playing" && turn_remaining_ms !== null
    ? t("match.left", { time: clockText(timeLeft(state, turn_remaining_ms)) })
    : "";
}

/** @param {State} state @param {Match} match @param {Act} act */
function racersScreen(state, match, act) {
  const [seat, levels, current] = [ownSeat(state) ?? 0, levelsOf(state), taskOf(state)];
  const [{ ranking }, progress] = [match.robozzle, progressOf(match, seat)];
  // The server knows before the robot has got there.
  const isRunning = state.errand === "run" || isPlayingBack(state);
  const isTicked = (/** @type {string} */ name, /** @type {number} */ index) =>
    state.work[name]?.isCleared || (progress[index]?.cleared && !(isRunning && name === current.name));
  const tabs = levels.map(({ name }, index) =>
    button(isTicked(name, index) ? `${index + 1}✓` : index + 1, () => act(turnTo, name), {
      "aria-pressed": name === current.name,
      title: t("race.level", { number: index + 1 }),
    }),
  );
  const place = t("race.place", { place: ranking.indexOf(seat) + 1, count: ranking.length });
  const facts = [titleOf(current.level), place, timeText(state, match)].filter(Boolean).join(" · ");
  const next = levels.find(({ name }, index) => name !== current.name && !progress[index]?.cleared);
  const cleared = h(
    "div",
    { class: "card overlay" },
    h("h2", {}, t("robozzle.cleared")),
    !next && h("p", {}, t("race.allCleared")),
    toolbar(
      next && primary(t("race.nextLevel"), () => act(turnTo, next.name)),
      button(t("robozzle.stay"), () => act(sendErrand, null)),
    ),
  );
  const parts = {
    heading: h("div", {}, h("div", { class: "segments level-tabs" }, tabs), note(facts)),
    hasHints: false,
    onRun: () => act(run),
    cleared,
    panel: [
      helpCard(state, act, note(t("race.counts"))),
      card(t("race.table"), standings(state, match, act)),
      button(t("match.leave"), () => act(leave, t("race.leaveDetail"))),
    ],
  };
  return benchScreen(state, parts, act);
}

/** @param {State} state @param {Match} match @param {Child} watching @param {Act} act */
function overview(state, match, watching, act) {
  const [{ ticket }, isOver] = [state, match.status === "over"];
  return h(
    "div",
    { class: "columns race" },
    card(
      t("race.title"),
      h("p", {}, h("strong", { role: "status" }, statusText(match)), ` ${timeText(state, match)}`),
      toolbar(controls(state, match, act)),
      standings(state, match, act),
    ),
    !isOver && ticket?.isHost && card(t("match.invite"), invitation(ticket, match), watching),
  );
}

/** @param {Match} match */
function statusText(match) {
  if (match.status === "waiting") return t("race.waiting", { count: takenSeats(match).length });
  if (!match.result) return t("race.running");
  const { winners } = match.result;
  return winners.length > 0 ? t("race.won", { name: seatNames(match, winners) }) : t("race.nobodyWon");
}

/** @param {State} state @param {Match} match @param {Act} act @returns {Child[]} */
function controls(state, { status }, act) {
  const off = { disabled: state.action !== null };
  if (status === "over") return [anotherMatch()];
  if (ownSeat(state) !== null) return [button(t("match.leave"), () => act(send, { action: "leave" }), off)];
  if (!state.ticket?.isHost) return [];
  if (status === "waiting")
    return [
      primary(t("race.start"), () => act(send, { action: "start" }), off),
      button(t("match.callOff"), () => act(callOff), off),
    ];
  const question = { title: t("race.finishQuestion"), yes: t("race.finishYes"), no: t("match.notNow") };
  return [button(t("race.finish"), () => act(sendIfSure, question, { action: "finish" }), off)];
}

/** @param {State} state @param {Match} match @param {Act} act @returns {Child[]} */
function standings(state, match, act) {
  const { levels, ranking } = match.robozzle;
  const headings = levels?.map((level, index) => h("th", { scope: "col", title: titleOf(level) }, index + 1)) ?? [];
  const rows = ranking.map((seat, index) =>
    h(
      "tr",
      { key: seat, "aria-current": seat === ownSeat(state) },
      h("td", {}, levels && index + 1),
      h("th", { scope: "row" }, match.seats[seat].name),
      headings.map((_, level) => progressCell(progressOf(match, seat)[level])),
      h("td", {}, match.status !== "over" && removeButton(state, match, seat, act)),
    ),
  );
  const table = h(
    "table",
    {},
    h("tr", {}, h("td"), h("th", { scope: "col" }, t("race.racer")), headings, h("td")),
    rows,
  );
  return rows.length > 0
    ? [h("div", { class: "race-table", tabindex: 0 }, table), levels && note(t("race.legend"))]
    : [];
}

/** @param {Progress | null} progress */
function progressCell(progress) {
  if (!progress) return h("td", { class: "note" }, "·");
  const { attempts, cleared, length, stars_left } = progress;
  const tries = h("small", {}, t("race.attempts", { count: attempts }));
  return h("td", { class: cleared && "done" }, cleared ? `✓ ${length}` : `★ ${stars_left}`, tries);
}
