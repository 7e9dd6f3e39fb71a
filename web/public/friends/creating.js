// The form for a new match.

import { variantOf } from "../checkers/variants.js";
import { moverOf, sideChoices, variantChoices } from "../checkers/words.js";
import { h } from "../frame/dom.js";
import { explain } from "../frame/messages.js";
import { ask } from "../frame/tasks.js";
import { toggled } from "../frame/values.js";
import {
  button,
  card,
  checkbox,
  countField,
  dropDown,
  fieldGroup,
  form,
  note,
  problem,
  row,
  segments,
  submitButton,
  textField,
} from "../frame/widgets.js";
import { lessonsTask, levelsOf, titleOf } from "../robozzle/bench.js";
import { labelled, t } from "../text/index.js";
import { phrases } from "../text/phrases.js";
import { choose, nameField, refusedIn, seated } from "./lobby-state.js";
import { randomToken } from "./tickets.js";
import { DAY_MS, limitText, timeControlText } from "./words.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Act, State } from "./lobby-state.js" */

/** Minutes and the seconds that a move adds, or days for each move. */
const CLOCKS = ["", "1+0", "3+2", "5+3", "15+10", "1d", "3d", "7d"];
const TURN_SECONDS = [30, 120];
const [FEWEST_PARTY_SEATS, MOST_PARTY_SEATS] = [2, 4];
const BOTS_AFTER_SECONDS = 30;
const BOT_LEVEL = 5;
const RACE_SECONDS = [300, 600, 1200, 2400];
const [RACE_SEATS, MOST_RACE_LEVELS] = [40, 10];

/** @param {string} clock @returns {{ clock?: { initial_ms: number, increment_ms: number }, turn_ms?: number }} */
function timingOf(clock) {
  if (!clock) return {};
  if (clock.endsWith("d")) return { turn_ms: DAY_MS * Number.parseInt(clock, 10) };
  const [minutes, seconds] = clock.split("+").map(Number);
  return { clock: { initial_ms: 60_000 * minutes, increment_ms: 1000 * seconds } };
}

/** @param {string} choice */
function clockName(choice) {
  const { clock, turn_ms } = timingOf(choice);
  if (clock) return timeControlText(clock.initial_ms, clock.increment_ms);
  return turn_ms ? t("lobby.days", { count: turn_ms / DAY_MS }) : t("lobby.noClock");
}

/** The seats of a party, within its limits. A television takes no seat. @param {State["choices"]} choices */
function partyCounts(choices) {
  const hosts = choices.isOnTelevision ? 0 : 1;
  const mostFriends = MOST_PARTY_SEATS - hosts;
  const friends = Math.min(Number(choices.friends), mostFriends);
  const [fewestBots, mostBots] = [Math.max(0, FEWEST_PARTY_SEATS - hosts - friends), mostFriends - friends];
  return {
    friends,
    mostFriends,
    fewestBots,
    mostBots,
    bots: Math.max(fewestBots, Math.min(Number(choices.bots), mostBots)),
  };
}

/** @param {State["choices"]} choices */
function settingsOf({ game, variant, clock, rounds, turn }) {
  if (game === "checkers") return { game, variant, ...timingOf(clock) };
  return { game, rounds: Number(rounds) || 0, turn_ms: turn ? 1000 * Number(turn) : null, phrases: phrases() };
}

/** @param {State} state @returns {Schemas["SeatRequest"][]} */
function seatsOf(state) {
  const { name, game, variant, side } = state.choices;
  const host = { name: name.trim() || t("lobby.host") };
  if (game === "checkers") return moverOf(variantOf(state, variant).fen) === side ? [host, {}] : [{}, host];
  const { friends, bots } = partyCounts(state.choices);
  const others = [...Array(friends).fill({}), ...Array(bots).fill({ bot: BOT_LEVEL })];
  return state.choices.isOnTelevision ? others : [host, ...others];
}

/** @param {State} state @param {string} token @returns {State} */
function create(state, token) {
  const request =
    state.choices.game === "robozzle" ? raceOf(state) : { ...settingsOf(state.choices), seats: seatsOf(state) };
  return { ...state, isAsking: true, creating: { ...request, token } };
}

/** @param {State} state */
function chosenLevels(state) {
  return levelsOf(state).filter(({ name }) => state.choices.levels.includes(name));
}

/** @param {State} state @returns {Schemas["MatchCreateRequest"]} */
function raceOf(state) {
  // A lesson goes by its id, so that each racer can read it in their own language.
  const levels = chosenLevels(state).map(({ level }) => (level.id === undefined ? { level } : { level_id: level.id }));
  const { duration } = state.choices;
  return { game: "robozzle", levels, open_seats: RACE_SEATS, duration_ms: duration ? 1000 * Number(duration) : null };
}

/** @param {State} state @param {string} token @returns {State} */
function findStranger(state, token) {
  const { choices, tickets, matches } = state;
  // A second search could be paired with the first.
  const searching = tickets.find(({ id, quick }) => quick && matches[id]?.status === "waiting");
  if (searching) return { ...state, leavingFor: searching };
  const { friends, bots } = partyCounts(choices);
  const pairing = {
    ...settingsOf(choices),
    token,
    name: choices.name.trim() || t("lobby.guest"),
    players: choices.game === "party" ? 1 + friends + bots : undefined,
    bot_after_ms: choices.acceptsBots ? 1000 * BOTS_AFTER_SECONDS : undefined,
  };
  return { ...state, isAsking: true, pairing };
}

/** @param {State} state */
export function creatingTasks(state) {
  const { creating, pairing, choices } = state;
  const options = { isOptional: true, refused: refusedIn("create") };
  return [
    choices.game === "robozzle" && lessonsTask(state),
    creating && ask("/matches", creating, created, options),
    pairing && ask("/matches/quick", pairing, paired, options),
  ];
}

/** @param {State} state @param {Schemas["MatchJoinReply"]} reply */
function paired(state, { match, seat, token }) {
  return seated(state, {
    id: match.id,
    seat,
    token,
    invite: "",
    isHost: false,
    version: match.version,
    quick: state.pairing ?? undefined,
  });
}

/** @param {State} state @param {Schemas["MatchCreateReply"]} reply */
function created(state, { match, seat, host_token, invite }) {
  return seated(state, {
    id: match.id,
    seat,
    token: host_token ?? "",
    invite: invite ?? "",
    isHost: true,
    version: match.version,
  });
}

/** @param {State} state @param {Act} act */
export function creatingCard(state, act) {
  const { choices, problems } = state;
  const isRace = choices.game === "robozzle";
  const hasSeat = choices.game === "checkers" || (!isRace && !choices.isOnTelevision);
  const disabled = state.creating !== null || state.pairing !== null || (isRace && chosenLevels(state).length === 0);
  /** @type {[string, string][]} */
  const games = [
    ["checkers", t("page.checkers")],
    ["party", t("party.title")],
    ["robozzle", t("race.title")],
  ];
  return card(
    t("lobby.create"),
    form(
      () => act(create, randomToken()),
      segments(t("lobby.game"), games, choices.game, (game) => act(choose, { game })),
      choices.game === "checkers" && checkersFields(state, act),
      choices.game === "party" && partyFields(state, act),
      isRace && raceFields(state, act),
      problem(problems.create && explain(problems.create)),
      submitButton(t("lobby.makeInvite"), { disabled }),
      hasSeat && strangerFields(state, disabled, act),
    ),
  );
}

/** @param {State} state @param {boolean} disabled @param {Act} act */
function strangerFields({ choices }, disabled, act) {
  return [
    button(t("lobby.stranger"), () => act(findStranger, randomToken()), { disabled }),
    note(t("lobby.strangerNote")),
    checkbox(t("lobby.orBots", { seconds: BOTS_AFTER_SECONDS }), choices.acceptsBots, (acceptsBots) =>
      act(choose, { acceptsBots }),
    ),
  ];
}

/** @param {State} state @param {Act} act */
function checkersFields(state, act) {
  const { variants, choices } = state;
  return [
    nameField(state, act),
    dropDown(t("checkers.variant"), variantChoices(variants ?? []), choices.variant, (variant) =>
      act(choose, { variant }),
    ),
    row(
      segments(t("checkers.youPlay"), sideChoices(["b", "w"]), choices.side, (side) => act(choose, { side })),
      dropDown(
        t("lobby.clock"),
        CLOCKS.map((clock) => [clock, clockName(clock)]),
        choices.clock,
        (clock) => act(choose, { clock }),
      ),
    ),
  ];
}

/** @param {State} state @param {Act} act */
function partyFields(state, act) {
  const { choices } = state;
  const { isOnTelevision } = choices;
  const { friends, mostFriends, bots, fewestBots, mostBots } = partyCounts(choices);
  return [
    segments(
      t("lobby.playedOn"),
      labelled([
        [false, "lobby.ownDevices"],
        [true, "lobby.television"],
      ]),
      isOnTelevision,
      (isOnTelevision) => act(choose, { isOnTelevision }),
    ),
    isOnTelevision ? note(t("lobby.televisionNote")) : nameField(state, act),
    row(
      countField(t(isOnTelevision ? "lobby.phones" : "lobby.friends"), 1, mostFriends, friends, (count) =>
        act(choose, { friends: String(count) }),
      ),
      countField(t("lobby.bots"), fewestBots, mostBots, bots, (count) => act(choose, { bots: String(count) })),
    ),
    row(
      textField(t("party.rounds"), choices.rounds, (rounds) => act(choose, { rounds }), { inputmode: "numeric" }),
      dropDown(t("lobby.turn"), limitChoices(TURN_SECONDS), choices.turn, (turn) => act(choose, { turn })),
    ),
  ];
}

/** @param {State} state @param {Act} act */
function raceFields(state, act) {
  const { levels, duration } = state.choices;
  const isFull = chosenLevels(state).length >= MOST_RACE_LEVELS;
  const boxes = levelsOf(state).map(({ name, level }) =>
    checkbox(titleOf(level), levels.includes(name), () => act(choose, { levels: toggled(levels, name) }), {
      disabled: isFull && !levels.includes(name),
    }),
  );
  return [
    note(t("race.about", { count: RACE_SEATS })),
    fieldGroup(t("race.levels", { count: MOST_RACE_LEVELS }), [h("div", { class: "records list" }, boxes)]),
    dropDown(t("race.duration"), limitChoices(RACE_SECONDS), duration, (duration) => act(choose, { duration })),
  ];
}

/** @param {number[]} limits In seconds. @returns {[string, string][]} */
function limitChoices(limits) {
  /** @type {(seconds: number) => [string, string]} */
  const choice = (seconds) => [String(seconds), limitText(1000 * seconds)];
  return [["", t("lobby.noLimit")], ...limits.map(choice)];
}
