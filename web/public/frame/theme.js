// Light or dark: the system's choice, unless the user has made one.

import { load, store } from "./storage.js";

/** @returns {boolean} Whether it is dark. */
export function applyTheme() {
  const chosen = load("theme");
  if (typeof chosen !== "string") return matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.style.colorScheme = chosen;
  return chosen === "dark";
}

export function switchTheme() {
  store("theme", JSON.stringify(applyTheme() ? "light" : "dark"));
  applyTheme();
}
