// The controls and the layout that all games share.

import { t } from "../text/index.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child, Props } from "./dom.js" */

const COPIED_MS = 1500;

/**
 * All but the panel always fit one screen. It is beside them, or below on a phone.
 * @param {string} name
 * @param {{ status: Child, stage: Child[], controls: Child[], panel: Child[], scores?: Child, isBusy?: boolean }} parts
 */
export function screen(name, { status, stage, controls, panel, scores, isBusy = false }) {
  return h(
    "div",
    { class: `screen ${name}`, key: name, tabindex: -1, mounted: enter },
    h(
      "div",
      { class: "fold" },
      h("p", { class: "status", role: "status", "aria-live": isBusy ? "off" : "polite" }, status),
      h("div", { class: "scores" }, scores),
      h("div", { class: "stage" }, stage),
      h("div", { class: "controls" }, controls),
    ),
    h("div", { class: "panel" }, panel),
  );
}

/** The button that led here has gone, so the focus comes to the screen, unless a control takes it. @param {HTMLElement} element */
function enter(element) {
  scrollTo(0, 0);
  queueMicrotask(() => {
    if (document.activeElement === document.body && navigator.userActivation?.isActive)
      element.focus({ preventScroll: true });
  });
}

export const loading = () => h("p", { class: "status", role: "status" }, t("loading"));
/** @param {(Child | Child[])[]} children */
export const row = (...children) => h("div", { class: "row" }, ...children);
/** A row whose buttons share its width. @param {(Child | Child[])[]} children */
export const toolbar = (...children) => h("div", { class: "toolbar" }, ...children);
/** @param {Child[]} children */
export const note = (...children) => h("p", { class: "note" }, ...children);
/** @param {string} title @param {(Child | Child[])[]} children */
export const card = (title, ...children) =>
  h("section", { class: "card", key: title }, h("h2", {}, title), ...children);

/** A whole page that only has something to say. @param {string} title @param {string} text @param {Child[]} ways */
export function message(title, text, ...ways) {
  return h("div", { class: "columns" }, card(title, h("p", { role: "status" }, text), ways));
}

/** @param {Child | Child[]} label @param {(event: MouseEvent) => void} onclick @param {Props} props */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick, ...props }, label);
}

/** @param {Child} label @param {(event: MouseEvent) => void} onclick @param {Props} props */
export function primary(label, onclick, props = {}) {
  return button(label, onclick, { class: "primary", ...props });
}

/** A link that looks like a button. @param {Child | Child[]} label @param {string} href @param {Props} props */
export function link(label, href, props = {}) {
  return h("a", { class: "button", href, ...props }, label);
}

/** @param {Parameters<typeof icon>[0]} name @param {string} label @param {() => void} onclick @param {Props} props */
export function iconButton(name, label, onclick, props = {}) {
  return button(icon(name), onclick, { "aria-label": label, title: label, ...props });
}

/**
 * A few choices side by side. Unlike a drop-down, it leaves the arrow keys to the game.
 * @template T
 * @param {string} label
 * @param {[value: T, label: string][]} choices
 * @param {T} chosen
 * @param {(value: T) => void} choose
 */
export function segments(label, choices, chosen, choose) {
  const buttons = choices.map(([value, text]) =>
    button(text, () => choose(value), { "aria-pressed": value === chosen }),
  );
  return fieldGroup(label, [h("div", { class: "segments" }, buttons)]);
}

/** Several controls under one label. @param {string} label @param {Child[]} controls */
export function fieldGroup(label, controls) {
  return h("div", { class: "field", role: "group", "aria-label": label }, label, controls);
}

/** @param {string} label @param {[string, string][]} choices @param {string} value @param {(value: string) => void} choose */
export function dropDown(label, choices, value, choose) {
  const options = choices.map(([value, text]) => h("option", { value }, text));
  const select = h("select", { value, onchange: withValue(choose), "aria-label": label }, options);
  return h("label", { class: "field" }, label, select);
}

/** @param {string} label @param {number} low @param {number} high @param {number} value @param {(value: number) => void} choose */
export function countField(label, low, high, value, choose) {
  const numbers = Array.from({ length: Math.max(high, value) - low + 1 }, (_, index) => String(low + index));
  return dropDown(
    label,
    numbers.map((text) => [text, text]),
    String(value),
    (text) => choose(Number(text)),
  );
}

/** @param {string} label @param {string} value @param {(value: string) => void} change @param {Props} props */
export function textField(label, value, change, props = {}) {
  const input = h(props.rows ? "textarea" : "input", {
    value,
    oninput: withValue(change),
    "aria-label": label,
    ...props,
  });
  return h("label", { class: "field" }, label, input);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} change @param {Props} props */
export function checkbox(label, checked, change, props = {}) {
  const input = h("input", { type: "checkbox", checked, onchange: () => change(!checked), ...props });
  return h("label", { class: "check" }, input, label);
}

/** @param {(value: string) => void} use @returns {(event: { target: HTMLInputElement }) => void} */
function withValue(use) {
  return ({ target }) => use(target.value);
}

/** @param {() => void} submit @param {(Child | Child[])[]} children */
export function form(submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { class: "stack", onsubmit, novalidate: true }, ...children);
}

/** @param {string} label @param {Props} props */
export const submitButton = (label, props = {}) => h("button", { class: "primary", ...props }, label);
/** What is wrong with a form. @param {string | null | undefined} text */
export const problem = (text) => text && h("p", { class: "problem", role: "alert" }, text);

/**
 * A marker that brings its parent into sight within a scrolling box. `scrollIntoView` would scroll the page too.
 * @param {string} selector The box's.
 */
export function inViewOf(selector) {
  /** @param {HTMLElement} marker */
  function mounted(marker) {
    const box = /** @type {HTMLElement} */ (marker.closest(selector));
    const [outer, inner] = [box, /** @type {HTMLElement} */ (marker.parentElement)].map((element) =>
      element.getBoundingClientRect(),
    );
    if (inner.top >= outer.top && inner.bottom <= outer.bottom) return;
    box.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
  }
  return h("i", { hidden: true, mounted });
}

/** A message in front of the page. @param {string} text @param {Child[]} buttons */
export function toast(text, ...buttons) {
  return h("div", { class: "toast", role: "alert", key: "toast" }, h("p", {}, text), buttons);
}

/** @param {string} title @param {() => void} close @param {(Child | Child[])[]} children */
export function dialog(title, close, ...children) {
  const mounted = (/** @type {HTMLDialogElement} */ element) => {
    // What is chosen here will show on the board, which a phone may have scrolled past.
    scrollTo(0, 0);
    element.showModal();
  };
  // Closing a dialog gives the focus back to the button that opened it, which only removing it would not.
  const unmounting = (/** @type {HTMLDialogElement} */ element) => {
    element.onclose = null;
    element.close();
  };
  const heading = h("div", { class: "row spread" }, h("h2", {}, title), iconButton("close", t("close"), close));
  return h("dialog", { key: title, mounted, unmounting, onclose: close, "aria-label": title }, heading, ...children);
}

/** @param {string} text @param {string} label */
export function copyButton(text, label) {
  /** @param {MouseEvent} event */
  async function copy({ currentTarget }) {
    const element = /** @type {HTMLElement} */ (currentTarget);
    getSelection()?.selectAllChildren(element.previousElementSibling ?? element);
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // A page on plain HTTP has only the older way, which copies what is selected.
      if (!document.execCommand("copy")) return;
    }
    element.dataset.done = "";
    setTimeout(() => delete element.dataset.done, COPIED_MS);
  }
  return button(t("copy"), copy, { class: "copy", "aria-label": label });
}

/** An address or a code to pass on. @param {string} label @param {string} text */
export function shareable(label, text) {
  const line = h(
    "div",
    { class: "shareable" },
    h("code", { title: label }, text),
    copyButton(text, t("copyThis", { label })),
  );
  return h("div", { class: "field" }, label, line);
}

/** An address within this page. @param {string} rest */
export function addressOf(rest) {
  return location.origin + location.pathname + rest;
}
