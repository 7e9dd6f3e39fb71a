// The seats that this browser holds. They are in the lobby's save, which the page of a match also reads and changes.

import { load, store } from "../frame/storage.js";

/**
 * Its token cannot be had again.
 * @typedef {object} Ticket
 * @property {string} id
 * @property {number | null} seat Null for a host with no seat.
 * @property {string} token
 * @property {string} invite Empty if the match has none.
 * @property {boolean} isHost
 * @property {boolean} [isController] Whether the board is on a television.
 * @property {number} [version] The match's, when the seat was taken.
 * @property {import("../frame/types.js").Schemas["MatchQuickRequest"]} [quick] The request, if it was for a stranger.
 */

export const LOBBY_KEY = "friends";
const TOKEN_BYTES = 16;
const DEPARTURES = ["leave", "remove"];

/** With a token of our own, creating and joining can be sent again and give the same seat. */
export function randomToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(TOKEN_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** In a match's address, it takes the place of a seat. */
export const HOST = "host";

/** The last part of a match's address. @param {Ticket} ticket */
const roleOf = ({ seat }) => String(seat ?? HOST);

/** @param {Ticket} ticket */
export const placeOf = (ticket) => `#match/${ticket.id}/${roleOf(ticket)}`;

/** @param {{ action: string }} entry */
export const isDeparture = ({ action }) => DEPARTURES.includes(action);

/** Whether these entries of the log take the ticket's seat away. @param {Ticket} ticket @param {{ action: string, seat: number, version: number }[]} entries */
export function isVoided({ seat, version = 0 }, entries) {
  return entries.some((entry) => isDeparture(entry) && entry.seat === seat && entry.version > version);
}

/** @returns {Ticket[]} Latest first. */
function savedTickets() {
  const tickets = load(LOBBY_KEY)?.tickets;
  return Array.isArray(tickets) ? tickets : [];
}

/** @param {string} id @param {string | undefined} role */
export function findTicket(id, role) {
  return savedTickets().find((ticket) => ticket?.id === id && roleOf(ticket) === role) ?? null;
}

/** @param {Ticket[]} tickets @param {Ticket} ticket */
export function withTicket(tickets, ticket) {
  return [ticket, ...withoutTicket(tickets, ticket)];
}

/** @param {Ticket[]} tickets @param {Ticket} ticket */
export function withoutTicket(tickets, ticket) {
  return tickets.filter((other) => placeOf(other) !== placeOf(ticket));
}

/** Changes the tickets from outside the lobby. @param {(tickets: Ticket[]) => Ticket[]} change */
export function changeTickets(change) {
  store(LOBBY_KEY, JSON.stringify({ ...load(LOBBY_KEY), tickets: change(savedTickets()) }));
}

/** @param {Ticket} ticket */
export function dropTicket(ticket) {
  changeTickets((tickets) => withoutTicket(tickets, ticket));
}
