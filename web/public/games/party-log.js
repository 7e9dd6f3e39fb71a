// Puts events into words.

import { HANDS, TITLES } from "./party-minigames.js";

/** @import { Schemas } from "../shared/api.js" */

/**
 * @param {number} count
 * @param {string} noun
 */
function some(count, noun) {
  return `${count || "no"} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {Schemas["MinigameScoredEvent"]} event
 * @param {(seat: number) => string} name
 */
function scores({ game, participants, answers, secret, coins }, name) {
  const shown = (/** @type {number} */ answer) => {
    if (secret?.type === "cards") return `a card of rank ${secret.cards[answer]}`;
    if (secret?.type === "lucky_stick") return `a stick of length ${secret.sticks[answer]}`;
    return game === "rock_paper_scissors" ? HANDS[answer] : `${answer}${game === "rockets" ? " ms" : ""}`;
  };
  const results = participants.map((seat, index) => {
    const change = coins[index] ? ` (${coins[index] > 0 ? "+" : ""}${coins[index]} coins)` : "";
    return `${name(seat)}: ${shown(answers[index])}${change}`;
  });
  const truth = secret?.type === "number" ? secret.number : secret?.type === "vowels" ? secret.vowels : null;
  return `${truth === null ? "" : `The answer was ${truth}. `}${results.join("; ")}.`;
}

/**
 * A line for the log. It is empty for an event that needs none, or whose type is newer than this page.
 * @param {Schemas["KnownEvent"]} event
 * @param {Schemas["PartyGame"]} game
 * @returns {string}
 */
export function narrate(event, game) {
  const name = (/** @type {number} */ seat) => game.players[seat].name;
  switch (event.type) {
    case "rolled":
      return `${name(event.player)} rolled ${event.dice.join(" and ")}.`;
    case "moved":
      return `${name(event.player)} moved to cell ${event.to}.`;
    case "star_bought":
      return `★ ${name(event.player)} bought the star for ${some(event.price, "coin")}.`;
    case "coins_won":
      return `${name(event.player)} won ${some(event.coins, "coin")}.`;
    case "coins_lost":
      return `${name(event.player)} lost ${some(event.coins, "coin")}.`;
    case "card_drawn":
      return `${name(event.player)} drew “${event.card.replaceAll("_", " ")}”.`;
    case "coins_passed":
      return `${name(event.receiver)} got ${some(event.coins, "coin")} from ${name(event.giver)}.`;
    case "stars_won":
      return `★ ${name(event.player)} won ${some(event.stars, "star")}.`;
    case "stars_passed":
      return `${name(event.receiver)} got ${some(event.stars, "star")} from ${name(event.giver)}.`;
    case "teleported":
      return `${name(event.player)} teleported to cell ${event.to}.`;
    case "swapped":
      return `${name(event.player)} and ${name(event.rival)} changed places.`;
    case "pushed_back":
      return `${name(event.player)} went back to cell ${event.to}.`;
    case "minigame_started":
      return `${event.participants.map(name).join(", ")}: ${TITLES[event.game]}.`;
    case "minigame_scored":
      return scores(event, name);
    case "round_started":
      return `Round ${event.round} began.`;
    case "game_over":
      return `The game was won by ${event.winners.map(name).join(" and ")}.`;
    default:
      return "";
  }
}
