// Puts the party's log into words.

import { decimal, lookUp, t, together } from "../text/index.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Game, Line, Stake } from "./log.js" */
/** @typedef {Schemas["MinigameScoredEvent"]} Scored */

/** @param {number} count */
export const coinsText = (count) => t("party.coins", { count });
/** @param {number} count */
export const starsText = (count) => t("party.stars", { count });
/** @param {number[]} dice */
export const diceText = (dice) => together(dice.map(String));
/** @param {Pick<Game, "players">} game @param {number[]} seats */
export const namesOf = ({ players }, seats) => together(seats.map((seat) => players[seat].name));

/** @param {Game} game */
export function prizesText({ rules, players }) {
  return t("minigame.prizes", { prizes: together(rules.prizes.slice(0, players.length).map(String)) });
}

/** @param {Stake} stake @param {Game} game */
export function stakeText(stake, { rules }) {
  return stake === "coins" ? t("minigame.forCoins", { coins: coinsText(rules.duel_coins) }) : t("minigame.forCell");
}

/** @param {Line} line @param {Game} game @returns {string} */
export function narrate(line, game) {
  const nameOf = (/** @type {number} */ seat) => game.players[seat].name;
  const name = "player" in line ? nameOf(line.player) : "";
  switch (line.type) {
    case undefined:
      return line.text;
    case "rolled":
      return t("told.rolled", { name, dice: diceText(line.dice) });
    case "missed_star":
      return t("told.missed_star", { name, coins: coinsText(game.rules.star_price) });
    case "star_bought":
      return t("told.star_bought", { name, coins: coinsText(line.price) });
    case "coins_won":
    case "coins_lost":
      return t(`told.${line.type}`, { name, coins: coinsText(line.coins) });
    case "card_drawn":
      return t("told.card_drawn", { name, card: t(`told.card.${line.card}`) });
    case "coins_passed":
      return t("told.passed", {
        name: nameOf(line.receiver),
        giver: nameOf(line.giver),
        amount: coinsText(line.coins),
      });
    case "stars_passed":
      return t("told.passed", {
        name: nameOf(line.receiver),
        giver: nameOf(line.giver),
        amount: starsText(line.stars),
      });
    case "stars_won":
      return t("told.stars_won", { name, stars: starsText(line.stars) });
    case "swapped":
      return t("told.swapped", { name, rival: nameOf(line.rival) });
    case "minigame_started":
      return `${t("told.minigame_started", { title: t(`minigame.${line.game}`) })} ${prizesText(game)}`;
    case "duel_started":
      return `${t("told.duel_started", { names: namesOf(game, line.participants) })} ${stakeText(line.stake, game)}`;
    case "minigame_scored":
      return scoresText(line, game);
    case "round_started":
      return t("told.round_started", { round: line.round });
    case "game_over":
      return t("told.game_over", { names: namesOf(game, line.winners), count: line.winners.length });
    default:
      return lookUp(`told.${line.type}`, { name }) ?? "";
  }
}

/** @param {Scored} scored @param {Game} game */
function scoresText(scored, game) {
  const results = scored.participants.map((seat, index) => {
    const change = scored.coins[index] ? ` (${changeText(scored.coins[index])})` : "";
    return `${game.players[seat].name}: ${answerText(scored, scored.answers[index])}${change}`;
  });
  return [`${verdictText(scored, game)}.`, truthText(scored), `${results.join("; ")}.`].filter(Boolean).join(" ");
}

/** Such as "The race: Ana won". @param {Scored} scored @param {Game} game */
export function verdictText({ game: minigame, participants, points }, game) {
  const best = participants.filter((_, index) => points[index] === Math.max(...points));
  const names = namesOf(game, best);
  const tie = minigame === "rock_paper_scissors" ? t("minigame.replay") : t("minigame.tie", { names });
  return `${t(`minigame.${minigame}`)}: ${best.length === 1 ? t("minigame.won", { name: names }) : tie}`;
}

/** The number that was to be guessed, if there was one. @param {Scored} scored */
export function truthText({ secret }) {
  if (secret?.type === "number") return t("minigame.truth", { truth: secret.number });
  return secret?.type === "vowels" ? t("minigame.truth", { truth: secret.vowels }) : "";
}

/** @param {Pick<Scored, "game" | "secret">} scored @param {number} answer */
export function answerText({ game, secret }, answer) {
  if (secret?.type === "cards") return t("minigame.cardWorth", { value: secret.cards[answer] });
  if (secret?.type === "lucky_stick") return t("minigame.stickLength", { value: secret.sticks[answer] });
  if (game === "rockets") return t("minigame.seconds", { seconds: decimal(answer / 1000, 2) });
  if (game === "race") return t("minigame.presses", { count: answer });
  return (game === "rock_paper_scissors" && lookUp(`minigame.hand.${answer}`)) || String(answer);
}

/** Such as "+5 coins". @param {number} coins */
export function changeText(coins) {
  return `${coins > 0 ? "+" : "−"}${coinsText(Math.abs(coins))}`;
}
