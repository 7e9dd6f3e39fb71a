// The panel that shows the last request as a curl command, and its reply.

import { t } from "../text/index.js";
import { byId, h, render } from "./dom.js";
import { copyButton, note } from "./widgets.js";

/** @import { Child } from "./dom.js" */
/** @typedef {{ url: string, body?: string | File, token?: string, status: number, reply: unknown }} Exchange */

/** A list is cut short after this many items. */
const MAX_ITEMS = 100;
/** A list or object that fits in this many characters stays on one line. */
const LINE_LENGTH = 60;

const panel = /** @type {HTMLDetailsElement} */ (byId("inspector"));
/** @type {(Exchange & { isSecret: boolean }) | null} */
let last = null;
let isConcealed = false;

/** @param {Exchange} exchange */
export function showExchange(exchange) {
  // The game first has its say on whether this holds a secret. If so, it stays hidden even in another game.
  setTimeout(() => {
    last = { ...exchange, isSecret: isConcealed };
    draw();
  });
}

/** @param {boolean} conceal */
export function concealExchange(conceal) {
  if (conceal === isConcealed) return;
  isConcealed = conceal;
  draw();
}

function draw() {
  render(byId("exchange"), panel.open ? view() : []);
}

function view() {
  if (isConcealed || last?.isSecret) return [note(t("inspector.hidden"))];
  if (!last) return [note(t("inspector.none"))];
  const command = curl(last);
  return [
    note(t("inspector.about")),
    h("pre", { id: "curl", tabindex: 0 }, command),
    copyButton(command, t("inspector.copy")),
    h("h2", {}, t("inspector.reply", { status: last.status })),
    h("pre", { id: "reply", tabindex: 0 }, coloured(last.reply, "\n")),
  ];
}

/** @param {Exchange} exchange */
function curl({ url, body, token }) {
  const words = ["curl", quoted(url)];
  if (token) words.push("-H", quoted(`Authorization: Bearer ${token}`));
  if (body instanceof File) words.push("--data-binary", quoted(`@${body.name}`));
  else if (body) words.push("-d", quoted(body));
  return words.join(" ");
}

/** Inside single quotes a POSIX shell treats nothing specially but the quote itself. @param {string} text */
function quoted(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** @param {unknown} value @param {string} newline With the indent of this value. @returns {Child[]} */
function coloured(value, newline) {
  if (typeof value !== "object" || value === null) {
    return [h("span", { class: typeof value === "string" ? "json-text" : "json-literal" }, JSON.stringify(value))];
  }
  const [isList, entries] = [Array.isArray(value), Object.entries(value)];
  const isShort = entries.length < LINE_LENGTH && JSON.stringify(value).length <= LINE_LENGTH;
  const [inner, outer] = isShort ? ["", ""] : [`${newline}  `, newline];
  /** @type {Child[]} */
  const parts = [isList ? "[" : "{"];
  for (const [index, [key, item]] of entries.slice(0, MAX_ITEMS).entries()) {
    parts.push(index === 0 ? inner : `,${inner || " "}`);
    if (!isList) parts.push(h("span", { class: "json-key" }, JSON.stringify(key)), ": ");
    parts.push(h("span", {}, coloured(item, inner)));
  }
  if (entries.length > MAX_ITEMS) parts.push(inner, t("inspector.more", { count: entries.length - MAX_ITEMS }));
  return [...parts, outer, isList ? "]" : "}"];
}

panel.addEventListener("toggle", draw);
addEventListener("languagechange", draw);
