// How the page speaks of a hosted match.

import { variantOf } from "../checkers/variants.js";
import { moverOf, OTHER, variantName } from "../checkers/words.js";
import { t, together } from "../text/index.js";

/** @import { Schemas } from "../frame/types.js" */

const [SECOND_MS, MINUTE_MS, HOUR_MS] = [1000, 60_000, 3_600_000];
export const DAY_MS = 24 * HOUR_MS;

/** @param {import("../checkers/variants.js").Listing} state @param {Schemas["Match"]} match */
export function gameName(state, { game, checkers }) {
  if (checkers) return variantName(variantOf(state, checkers.variant));
  return t(game === "party" ? "party.title" : "race.title");
}

/** @param {Schemas["Match"]} match @param {number[]} seats */
export function seatNames(match, seats) {
  return together(seats.map((seat) => match.seats[seat].name ?? ""));
}

/**
 * The server names a bot in English, as in "Bot 2, level 5". The part before the comma suits any language.
 * @param {Schemas["Match"]} match @returns {Schemas["Match"]}
 */
export function withShortBotNames(match) {
  const { seats, party } = match;
  /** @type {(name: string, seat: number) => string} */
  const short = (name, seat) => (seats[seat].bot === null ? name : name.replace(/, level \d+$/, ""));
  return {
    ...match,
    seats: seats.map((taken, seat) => ({ ...taken, name: taken.name && short(taken.name, seat) })),
    party: party && {
      ...party,
      players: party.players.map((player, seat) => ({ ...player, name: short(player.name, seat) })),
    },
  };
}

/** @param {Schemas["Match"]} match */
export function takenSeats({ seats }) {
  return [...seats.keys()].filter((seat) => seats[seat].name !== null);
}

/** The side of each seat. @param {Schemas["MatchCheckers"]} checkers */
export function sidesOf({ fen }) {
  return [moverOf(fen), OTHER[moverOf(fen)]];
}

/** Such as "3 min + 2 s". @param {number} initialMs @param {number} incrementMs */
export function timeControlText(initialMs, incrementMs) {
  const [minutes, seconds] = [initialMs / MINUTE_MS, incrementMs / SECOND_MS];
  return seconds > 0 ? t("lobby.increment", { minutes, seconds }) : t("lobby.minutes", { count: minutes });
}

/** Such as "30 seconds" or "3 days". @param {number} ms */
export function limitText(ms) {
  if (ms % DAY_MS === 0) return t("lobby.wholeDays", { count: ms / DAY_MS });
  return ms % MINUTE_MS === 0
    ? t("lobby.minutes", { count: ms / MINUTE_MS })
    : t("lobby.seconds", { count: Math.round(ms / SECOND_MS) });
}

/** Such as "2:05", or "2 d 23 h". @param {number} ms */
export function clockText(ms) {
  const whole = SECOND_MS * Math.ceil(ms / SECOND_MS);
  const [days, hours] = [Math.floor(whole / DAY_MS), Math.floor((whole % DAY_MS) / HOUR_MS)];
  const [minutes, seconds] = [Math.floor((whole % HOUR_MS) / MINUTE_MS), (whole % MINUTE_MS) / SECOND_MS];
  if (days > 0) return t("match.daysAndHours", { days, hours });
  if (hours > 0) return t("match.hoursAndMinutes", { hours, minutes });
  return `${minutes}:${String(seconds).padStart(2, "0")}`;
}
