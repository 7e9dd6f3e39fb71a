// The player's language, and the texts in it.

import { load, store } from "../frame/storage.js";
import { en } from "./en.js";
import { es } from "./es.js";

/** @typedef {string | { zero?: string, one: string, other: string }} Message */
/** @typedef {keyof typeof en} Key */
/** @typedef {Record<Key, Message> & Record<`variant.${string}` | `lesson.${string}`, string>} Catalogue */
/** @typedef {Record<string, string | number>} Values */

/** @type {Record<string, Record<string, Message>>} */
export const CATALOGUES = { en, es };
/** The spelling, and the way to write a list. @type {Record<string, string>} */
const LOCALES = { en: "en-GB", es: "es" };

let current = preferred();
let formats = formatsOf(current);

/** The user's choice, or else the first of the browser's languages that has a catalogue. */
function preferred() {
  const wanted = [load("language"), ...navigator.languages.map((tag) => tag.split("-")[0].toLowerCase())];
  return wanted.find((code) => Object.hasOwn(CATALOGUES, code)) ?? "en";
}

/** They are slow to make, and a party's log uses them hundreds of times in each frame. @param {string} code */
function formatsOf(code) {
  return { plurals: new Intl.PluralRules(LOCALES[code]), lists: new Intl.ListFormat(LOCALES[code]) };
}

/** @returns {string} */
export function language() {
  return current;
}

/** The language that the switch leads to. */
export function nextLanguage() {
  const codes = Object.keys(CATALOGUES);
  return codes[(codes.indexOf(current) + 1) % codes.length];
}

/** Whatever shows text draws itself again on `languagechange`, which the browser also sends. */
export function switchLanguage() {
  store("language", JSON.stringify(nextLanguage()));
  dispatchEvent(new Event("languagechange"));
}

/** The text for a key. @param {Key} key @param {Values} values */
export function t(key, values = {}) {
  return lookUp(key, values) ?? key;
}

/** The same for a key that is built from the server's words, so that it may not exist. @param {string} key @param {Values} values */
export function lookUp(key, values = {}) {
  const message = CATALOGUES[current][key];
  if (message === undefined) return undefined;
  const form = typeof message === "string" ? message : pluralForm(message, Number(values.count));
  return form.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {Exclude<Message, string>} forms @param {number} count */
function pluralForm({ zero, one, other }, count) {
  if (count === 0 && zero) return zero;
  return formats.plurals.select(count) === "one" ? one : other;
}

/** Choices with a text for each key. @template T @param {[T, Key][]} choices @returns {[T, string][]} */
export function labelled(choices) {
  return choices.map(([value, key]) => [value, t(key)]);
}

/** Such as "Ana, Bo and Cy". @param {string[]} names */
export function together(names) {
  return formats.lists.format(names);
}

/** Such as "2.50", or "2,50" in Spanish. @param {number} value @param {number} digits */
export function decimal(value, digits) {
  return value.toLocaleString(LOCALES[current], { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

addEventListener("languagechange", () => {
  current = preferred();
  formats = formatsOf(current);
});
