// The form for a new party.

import { explain } from "../frame/messages.js";
import { earlierGames } from "../frame/shelf.js";
import { randomSeed } from "../frame/tasks.js";
import { dropDown, form, problem, row, submitButton, textField } from "../frame/widgets.js";
import { t } from "../text/index.js";
import { phrases } from "../text/phrases.js";
import { gameOf, switchTo } from "./state.js";

/** @import { State } from "./state.js" */
/** @typedef {{ seats: { name: string, role: string }[], rounds: string, seed: string, problem: string | null }} Setup */

const ROLES = /** @type {const} */ (["person", "bot", "nobody"]);

/** @param {State} state @param {Partial<Setup>} changes @returns {State} */
function changeSetup(state, changes) {
  return { ...state, setup: { ...state.setup, problem: null, ...changes } };
}

/** @param {State} state @param {number} seed @returns {State} */
export function start(state, seed) {
  const seats = state.setup.seats.filter(({ role }) => role !== "nobody");
  const request = {
    players: seats.map(({ name }) => name.trim()),
    rounds: Number(state.setup.rounds) || 0,
    phrases: phrases(),
    seed: state.setup.seed.trim() ? Number(state.setup.seed) : seed,
  };
  if (Number.isNaN(request.seed)) return refused(state, { field: "seed" });
  const bots = seats.flatMap(({ role }, seat) => (role === "bot" ? [seat] : []));
  return { ...state, starting: { request, bots } };
}

/** @param {State} state @param {number} seed @returns {State} */
function submit(state, seed) {
  const isUnderWay = state.state && gameOf(state)?.pending.type !== "over";
  return isUnderWay ? { ...state, dialog: "confirm" } : start(state, seed);
}

/** @param {State} state @param {{ code?: string, field: string | null }} failure @returns {State} */
export function refused(state, failure) {
  const taken = state.setup.seats.flatMap(({ role }, place) => (role === "nobody" ? [] : [place + 1]));
  const seat = failure.field?.match(/^players\[(\d)/)?.[1];
  const problems = {
    players: t("party.tooFew"),
    seed: t("party.badSeed"),
  };
  const problem = seat
    ? t("party.badName", { seat: taken[Number(seat)] })
    : (Reflect.get(problems, failure.field ?? "") ?? explain(failure));
  return changeSetup({ ...state, notice: null, starting: null, dialog: "setup" }, { problem });
}

/** @param {State} state @param {import("../frame/runtime.js").Act<State>} act */
export function setupForm(state, act) {
  const { setup, starting } = state;
  const seats = setup.seats.map((seat, index) => {
    const change = (/** @type {Partial<typeof seat>} */ changes) =>
      act(changeSetup, { seats: setup.seats.with(index, { ...seat, ...changes }) });
    return row(
      textField(t("party.name", { seat: index + 1 }), seat.name, (name) => change({ name }), {
        disabled: seat.role === "nobody",
      }),
      dropDown(
        t("party.seat", { seat: index + 1 }),
        ROLES.map((role) => [role, t(`party.role.${role}`)]),
        seat.role,
        (role) => change({ role }),
      ),
    );
  });
  return form(
    () => act(submit, randomSeed()),
    seats,
    row(
      textField(t("party.rounds"), setup.rounds, (rounds) => act(changeSetup, { rounds }), { inputmode: "numeric" }),
      textField(t("party.seed"), setup.seed, (seed) => act(changeSetup, { seed }), {
        inputmode: "numeric",
        placeholder: t("party.random"),
      }),
    ),
    problem(setup.problem),
    submitButton(starting ? t("starting") : t("start")),
    earlierGames(state, titleOf, switchTo, act),
  );
}

/** @param {import("./state.js").Shelved} game */
function titleOf({ summary, title = t("party.aGame") }) {
  return summary ? t("party.earlier", summary) : title;
}
