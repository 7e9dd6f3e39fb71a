// Builds elements. Text always goes in as text nodes, so nothing that a user typed can become markup.

import { report } from "./errors.js";

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes Those that are false or undefined are left out.
 * @param {Child[]} children
 * @returns {E}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children.flatMap((child) => child || []));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {Child} label
 * @param {() => unknown} action If it fails, the reason is shown.
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => report(action));
  return element;
}

/**
 * @param {[value: string | number, label: string][]} choices
 * @param {string | number} [chosen]
 */
export function options(choices, chosen) {
  return choices.map(([value, label]) => html("option", { value, selected: value === chosen }, label));
}

/**
 * @param {[value: string | number, label: string][]} choices
 * @param {string | number} chosen
 * @param {() => unknown} onChange
 */
export function select(choices, chosen, onChange = () => {}) {
  const element = html("select", {}, ...options(choices, chosen));
  element.addEventListener("change", () => report(onChange));
  return element;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.ariaLabel = label;
  return html("label", {}, label, control);
}

/** @param {Child[]} children */
export const row = (...children) => html("div", { class: "row" }, ...children);
/** @param {Child[]} children */
export const card = (...children) => html("section", { class: "card" }, ...children);
/** @param {string} text */
export const note = (text) => html("p", { class: "note" }, text);
export const statusLine = () => html("p", { class: "status", role: "status" });

/**
 * Replaces the children, and keeps the keyboard on the one with the same `data-key`.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function redraw(parent, children) {
  const key = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  parent.replaceChildren(...children);
  const successor = key && parent.querySelector(`[data-key="${key}"]`);
  if (successor instanceof HTMLElement) successor.focus();
}

/**
 * A five-pointed star.
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function star(x, y, radius) {
  const points = Array.from({ length: 10 }, (_, index) => {
    const [reach, angle] = [index % 2 ? radius * 0.45 : radius, (index * Math.PI) / 5];
    return `${x + reach * Math.sin(angle)},${y - reach * Math.cos(angle)}`;
  });
  return svg("polygon", { class: "star", points: points.join(" ") });
}
