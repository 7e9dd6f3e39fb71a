// Shows the game that the address names.

import { mountCheckers } from "./games/checkers.js";
import { mountParty } from "./games/party.js";
import { mountRobozzle } from "./games/robozzle.js";
import { mountTrain } from "./games/train.js";
import { byId } from "./shared/dom.js";
import { report } from "./shared/errors.js";
import { resetInspector } from "./shared/inspector.js";
import { load, save } from "./shared/storage.js";

/** @type {Record<string, (root: HTMLElement, signal: AbortSignal) => Promise<void>>} */
const GAMES = { checkers: mountCheckers, train: mountTrain, robozzle: mountRobozzle, party: mountParty };

let leaving = new AbortController();

function show() {
  const asked = location.hash.slice(1);
  const name = Object.hasOwn(GAMES, asked) ? asked : "checkers";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
  }
  leaving.abort();
  leaving = new AbortController();
  resetInspector();
  const root = document.createElement("div");
  root.className = "game";
  byId("game").replaceChildren(root);
  void report(() => GAMES[name](root, leaving.signal));
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  save("theme", style.colorScheme);
}

document.documentElement.style.colorScheme = load("theme", "");
byId("theme").addEventListener("click", switchTheme);
addEventListener("hashchange", show);
show();
