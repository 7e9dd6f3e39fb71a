// Puts the party's events into words.

import { some } from "../frame/messages.js";
import { together } from "../text/index.js";

/** @import { Schemas } from "../frame/types.js" */
/** @typedef {Schemas["KnownEvent"]} Event */
/** @typedef {Schemas["PartyGame"]} Game */

/**
 * @typedef {object} Line
 * @property {string} text Empty for an event that needs no words.
 * @property {number[]} [affects] The seats whose coins, stars or place it explains.
 * @property {number} [roller] The seat whose turn it begins.
 * @property {string} [stake] What the duel that it begins is for.
 */

/** @type {Record<Schemas["Minigame"], string>} */
export const TITLES = {
  cards: "Highest card",
  lucky_stick: "Longest stick",
  number: "Guess the number",
  vowels: "Count the vowels",
  race: "The race",
  rockets: "The rocket",
  rock_paper_scissors: "A duel",
};
export const HANDS = ["Rock", "Paper", "Scissors"];
const KEPT_LINES = 300;

/** @type {Record<Schemas["Card"], string>} */
const CARDS = {
  duel: "Duel",
  steal_coins: "Steal coins",
  gift_coins: "Give coins away",
  lose_star: "Lose a star",
  win_two_stars: "Win two stars",
  win_five_stars: "Win five stars",
  steal_star: "Steal a star",
  teleport: "Teleport",
  swap: "Swap places",
};

/** A line for each event. @param {Event[]} events @param {Game} game As they left it. @returns {Line[]} */
export function narrate(events, game) {
  return events.map((_, index) => lineFor(events, index, game));
}

/** @param {Line[]} log @param {Line[]} lines */
export function extended(log, lines) {
  return [...log, ...lines.filter(({ text }) => text)].slice(-KEPT_LINES);
}

/** What has happened to a seat since it last rolled. @param {Line[]} log @param {number} seat */
export function newsFor(log, seat) {
  const since = log.slice(log.findLastIndex(({ roller }) => roller === seat) + 1);
  return since.filter(({ affects }) => affects?.includes(seat));
}

/** @param {Game} game */
export function prizesText({ rules, players }) {
  return `By place, the prizes are ${together(rules.prizes.slice(0, players.length).map(String))} coins.`;
}

/** @param {Event[]} events @param {number} index @param {Game} game @returns {Line} */
function lineFor(events, index, game) {
  const event = events[index];
  const name = (/** @type {number} */ seat) => game.players[seat].name;
  /** @type {(seat: number, deed: string, ...others: number[]) => Line} */
  const did = (seat, deed, ...others) => ({ text: `${name(seat)} ${deed}.`, affects: [seat, ...others] });
  switch (event.type) {
    case "rolled":
      return { text: `${name(event.player)} rolled ${event.dice.join(" and ")}.`, roller: event.player };
    case "moved": {
      // The star stood wherever it was next bought.
      const later = events.slice(index + 1);
      const star = later.find((other) => other.type === "star_bought")?.cell ?? game.star;
      if (!event.path.includes(star) || later[0]?.type === "star_bought") return { text: "" };
      return did(event.player, `passed the star, but did not have its price of ${some(game.rules.star_price, "coin")}`);
    }
    case "star_bought":
      return did(event.player, `bought the star for ${some(event.price, "coin")}`);
    case "coins_won":
      return did(event.player, `won ${some(event.coins, "coin")} on a green cell`);
    case "coins_lost":
      return did(event.player, `lost ${some(event.coins, "coin")} on a red cell`);
    case "card_drawn":
      return did(event.player, `drew the card “${CARDS[event.card]}”`);
    case "coins_passed":
      return did(event.receiver, `got ${some(event.coins, "coin")} from ${name(event.giver)} by a card`, event.giver);
    case "stars_won":
      return did(event.player, `won ${some(event.stars, "star")}`);
    case "stars_passed":
      return did(event.receiver, `got ${some(event.stars, "star")} from ${name(event.giver)} by a card`, event.giver);
    case "teleported":
      return did(event.player, "was carried across the board");
    case "swapped":
      return did(event.player, `changed places with ${name(event.rival)}`, event.rival);
    case "pushed_back":
      return did(event.player, "lost a duel, and went back a step");
    case "minigame_started":
      return opening(event, events[index - 1], game);
    case "minigame_scored":
      return { text: scores(event, name), affects: event.participants.filter((_, index) => event.coins[index] !== 0) };
    case "round_started":
      return { text: `Round ${event.round} began.` };
    case "game_over":
      return { text: `${together(event.winners.map(name))} won the game!` };
    default:
      return { text: "" };
  }
}

/** @param {Schemas["MinigameStartedEvent"]} event @param {Event | undefined} cause @param {Game} game @returns {Line} */
function opening(event, cause, game) {
  if (event.game !== "rock_paper_scissors") return { text: `Minigame: ${TITLES[event.game]}. ${prizesText(game)}` };
  // A tie is played again for the same stake.
  if (cause?.type === "minigame_scored") return { text: "" };
  const stake =
    cause?.type === "card_drawn" && cause.card === "duel"
      ? `The loser pays the winner ${some(game.rules.duel_coins, "coin")}.`
      : "They are on one cell, and the loser goes back a step.";
  return { text: `${together(event.participants.map((seat) => game.players[seat].name))} duel. ${stake}`, stake };
}

/** @param {Schemas["MinigameScoredEvent"]} event @param {(seat: number) => string} name */
function scores({ game, participants, answers, secret, points, coins }, name) {
  const shown = (/** @type {number} */ answer) => {
    if (secret?.type === "cards") return `a card worth ${secret.cards[answer]}`;
    if (secret?.type === "lucky_stick") return `a stick of length ${secret.sticks[answer]}`;
    if (game === "rockets") return `${(answer / 1000).toFixed(2)} seconds`;
    if (game === "race") return `${answer} presses`;
    return game === "rock_paper_scissors" ? HANDS[answer] : answer;
  };
  const results = participants.map((seat, index) => {
    const change = coins[index] ? ` (${coins[index] > 0 ? "+" : "−"}${some(Math.abs(coins[index]), "coin")})` : "";
    return `${name(seat)}: ${shown(answers[index])}${change}`;
  });
  const best = participants.filter((_, index) => points[index] === Math.max(...points)).map(name);
  const tie = game === "rock_paper_scissors" ? "a tie, so it is played again" : `a tie between ${together(best)}`;
  const truth = secret?.type === "number" ? secret.number : secret?.type === "vowels" ? secret.vowels : null;
  const verdict = `${TITLES[game]}: ${best.length === 1 ? `${best[0]} won` : tie}.`;
  return `${verdict} ${truth === null ? "" : `The answer was ${truth}. `}${results.join("; ")}.`;
}
