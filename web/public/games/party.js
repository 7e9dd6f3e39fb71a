// Datos Party. The page keeps `state`, draws `game`, and offers whatever `game.pending` asks for.

import { call } from "../shared/api.js";
import { button, card, field, html, note, row, select, statusLine } from "../shared/dom.js";
import { report } from "../shared/errors.js";
import { load, save } from "../shared/storage.js";
import { oneAtATime, pause } from "../shared/tasks.js";
import { createBoard, KINDS } from "./party-board.js";
import { narrate } from "./party-log.js";
import { minigameControls, TITLES } from "./party-minigames.js";

/** @import { Schemas } from "../shared/api.js" */
/** @typedef {{ state: string, bots: number[], log: string[] }} Saved */
/** @typedef {{ state: string, game: Schemas["PartyGame"], events?: Schemas["KnownEvent"][] }} Turn */

const STEP_MS = 130;
const KEPT_LINES = 200;
const SEATS = [
  ["You", "person"],
  ["Ada", "bot"],
  ["Blas", "bot"],
  ["Cleo", "empty"],
];

/** @param {Schemas["PartyGame"]} game */
function playerTable({ players, pending }) {
  const rows = players.map(({ name, coins, stars }, seat) =>
    html(
      "tr",
      { "aria-current": pending.type !== "over" && pending.player === seat },
      html("th", { scope: "row" }, html("span", { class: `badge seat-${seat}` }, String(seat + 1)), name),
      html("td", {}, String(stars)),
      html("td", {}, String(coins)),
    ),
  );
  const headings = ["Player", "Stars", "Coins"].map((heading) => html("th", { class: "note" }, heading));
  return html(
    "table",
    { class: "players" },
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", {}, ...rows),
  );
}

/** @param {(request: Schemas["PartyNewRequest"], bots: number[]) => unknown} onStart */
function setupForm(onStart) {
  const seats = SEATS.map(([name, role]) => ({
    name: html("input", { value: name }),
    role: select(
      [
        ["person", "Person"],
        ["bot", "Bot"],
        ["empty", "Nobody"],
      ],
      role,
    ),
  }));
  const rounds = html("input", { type: "number", value: 5, min: 1 });
  const seed = html("input", { type: "number", min: 0, placeholder: "random" });
  const start = () => {
    const taken = seats.filter(({ role }) => role.value !== "empty");
    const players = taken.map(({ name }) => name.value);
    const request = { players, rounds: Number(rounds.value), seed: seed.value ? Number(seed.value) : null };
    return onStart(
      request,
      taken.flatMap(({ role }, seat) => (role.value === "bot" ? seat : [])),
    );
  };
  const fields = html(
    "div",
    { class: "stack" },
    ...seats.map(({ name, role }, seat) => row(field(`Name ${seat + 1}`, name), field(`Seat ${seat + 1}`, role))),
    row(field("Rounds", rounds), field("Seed", seed)),
    button("Start", start, { class: "primary" }),
  );
  return html("details", {}, html("summary", {}, "New game"), fields);
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} leaving
 */
export async function mountParty(root, leaving) {
  const nextTask = oneAtATime(leaving);
  /** @type {Saved} */
  let saved = load("party", { state: "", bots: [], log: [] });

  const board = createBoard();
  const status = statusLine();
  const [players, controls] = [html("div"), html("div", { class: "stack", "aria-label": "Your move", role: "group" })];
  const log = html("ol", { class: "log", "aria-label": "What happened", tabindex: 0 });
  const form = setupForm(start);

  /**
   * @param {Schemas["PartyNewRequest"]} request
   * @param {number[]} bots
   */
  async function start(request, bots) {
    const created = await call("/party/new", request, leaving);
    [saved, form.open] = [{ state: created.state, bots, log: [] }, false];
    await act(async () => created);
  }

  /**
   * Sends an action, shows what came of it, and lets the bots play until a person is needed.
   * @param {(signal: AbortSignal) => Promise<Turn>} send
   */
  async function act(send) {
    const signal = nextTask();
    controls.replaceChildren();
    board.offer([], () => {});
    try {
      let game = await show(await send(signal), signal);
      while (game.pending.type !== "over" && saved.bots.includes(game.pending.player)) {
        game = await show(await call("/party/auto", { state: saved.state, seats: saved.bots }, signal), signal);
      }
      offer(game, signal);
    } catch (error) {
      if (!signal.aborted) controls.replaceChildren(button("Try again", resume));
      throw error;
    }
  }

  function resume() {
    return act((signal) => call("/party/view", { state: saved.state }, signal));
  }

  /**
   * @param {Turn} turn
   * @param {AbortSignal} signal
   */
  async function show({ state, game, events = [] }, signal) {
    const lines = events.map((event) => narrate(event, game));
    saved = { ...saved, state, log: [...saved.log, ...lines.filter(Boolean)].slice(-KEPT_LINES) };
    save("party", saved);
    for (const [index, event] of events.entries()) {
      if (lines[index]) log.prepend(html("li", {}, lines[index]));
      if (event.type !== "moved" || matchMedia("(prefers-reduced-motion)").matches) continue;
      status.textContent = `Moving: ${game.players[event.player].name}…`;
      for (const cell of event.path) {
        board.place(event.player, game.cells[cell]);
        await pause(STEP_MS, signal);
      }
    }
    board.draw(game);
    players.replaceChildren(playerTable(game));
    log.replaceChildren(...saved.log.toReversed().map((line) => html("li", {}, line)));
    return game;
  }

  /**
   * @param {Schemas["PartyGame"]} game
   * @param {AbortSignal} signal
   */
  function offer({ pending, players, round, rounds, star }, signal) {
    const { state } = saved;
    if (pending.type === "over") {
      status.textContent = `Game over. Won by ${pending.winners.map((seat) => players[seat].name).join(" and ")}!`;
      controls.append(
        ...pending.ranking.map(({ place, player }) => html("p", {}, `${place}. ${players[player].name}`)),
      );
      form.open = true;
      return;
    }
    const task =
      pending.type === "minigame" ? TITLES[pending.game] : { roll: "roll", move: "choose a cell" }[pending.type];
    status.textContent = `Round ${round} of ${rounds}. ${players[pending.player].name}: ${task}.`;
    if (pending.type === "roll") {
      const roll = async (/** @type {AbortSignal} */ signal) =>
        /** @type {Turn} */ (await call("/party/roll", { state }, signal));
      controls.append(button("Roll the dice", () => act(roll), { class: "primary" }));
    } else if (pending.type === "move") {
      const move = (/** @type {number} */ to) => act((signal) => call("/party/move", { state, to }, signal));
      const choices = pending.options.map(({ to, kind, path }) =>
        button(`Cell ${to}: ${KINDS[kind].name}${path.includes(star) ? ", by the star" : ""}`, () => move(to)),
      );
      controls.append(row(...pending.dice.map((face) => html("span", { class: "die" }, String(face)))), ...choices);
      board.offer(
        pending.options.map(({ to }) => to),
        (to) => report(() => move(to)),
      );
    } else {
      const answer = (/** @type {number} */ value) =>
        act((signal) => call("/party/minigame", { state, value }, signal));
      controls.append(...minigameControls(pending, answer, signal));
    }
    // A key that is still being hammered after a race must not also take the next turn.
    setTimeout(
      () =>
        document.activeElement === document.body && controls.querySelector("button")?.focus({ preventScroll: true }),
      500,
    );
  }

  const legend = Object.values(KINDS)
    .filter(({ sign }) => sign)
    .map(({ sign, name }) => `${sign} ${name}`);
  root.append(
    card(status, board.element, note(`${legend.join(" · ")} · Pass the star to buy it. Most stars wins.`)),
    card(controls, players, log, form),
  );
  if (saved.state) await resume();
  else await start({ players: SEATS.slice(0, 3).map(([name]) => name), rounds: 5 }, [1, 2]);
}
