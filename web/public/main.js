// Shows the game that the address names.

import { checkers } from "./checkers/app.js";
import { byId } from "./frame/dom.js";
import { mount } from "./frame/runtime.js";
import { applyTheme, switchTheme } from "./frame/theme.js";
import { lobby } from "./friends/lobby.js";
import { hostedMatch } from "./friends/match.js";
import { party } from "./party/app.js";
import { mistakes } from "./practice/mistakes.js";
import { puzzles } from "./practice/puzzles.js";
import { robozzle } from "./robozzle/app.js";
import { CATALOGUES, language, lookUp, nextLanguage, switchLanguage, t } from "./text/index.js";
import { train } from "./train/app.js";

/** @type {Record<string, (path: string[], query: string) => () => void>} Each returns the way to leave it. */
const PAGES = {
  checkers: (_, query) => mount(checkers, query),
  daily: () => mount(puzzles(true)),
  puzzles: () => mount(puzzles(false)),
  mistakes: ([side]) => mount(mistakes(side)),
  train: () => mount(train),
  robozzle: (_, query) => mount(robozzle, query),
  party: () => mount(party),
  friends: (_, query) => mount(lobby(query), query),
  match: ([id = "", seat]) => mount(hostedMatch(id, seat)),
};

/** @type {Record<string, string>} The tab of each page that has none of its own. */
const TABS = { daily: "checkers", puzzles: "checkers", mistakes: "checkers", match: "friends" };

let leave = () => {};

function show() {
  // robozzle.com's addresses keep a level in their query.
  const isRobozzleLink = /[?&](design|puzzle)=/.test(location.search);
  const [route, query = ""] = (isRobozzleLink ? `#robozzle${location.search}` : location.hash).slice(1).split("?");
  const [asked, ...path] = route.split("/");
  const name = Object.hasOwn(PAGES, asked) ? asked : "checkers";
  // A query is acted on once, and not again after a reload. An invite is only shown, so it stays.
  if (query && name !== "friends") history.replaceState(null, "", `${location.pathname}#${route}`);
  for (const link of document.querySelectorAll("nav a")) {
    const isCurrent = link.getAttribute("href") === `#${TABS[name] ?? name}`;
    link.ariaCurrent = isCurrent ? "page" : null;
  }
  translatePage();
  leave();
  leave = PAGES[name](path, query);
  scrollTo(0, 0);
}

/** Writes the texts around the game. */
function translatePage() {
  document.documentElement.lang = language();
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = lookUp(element.getAttribute("data-text") ?? "") ?? "";
  }
  document.title = `${document.querySelector("nav [aria-current]")?.textContent} · Tablero`;
  byId("tabs").ariaLabel = t("page.games");
  // The switch is in the language that it leads to, for someone who cannot read this one.
  const lang = nextLanguage();
  const name = CATALOGUES[lang]["page.language"];
  Object.assign(byId("language"), { lang, textContent: lang.toUpperCase(), ariaLabel: name, title: name });
}

applyTheme();
byId("language").addEventListener("click", switchLanguage);
addEventListener("languagechange", translatePage);
byId("theme").addEventListener("click", switchTheme);
addEventListener("hashchange", show);
show();
