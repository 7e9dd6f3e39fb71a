// Shows the game that the address names.

import { checkers } from "./checkers/app.js";
import { byId } from "./frame/dom.js";
import { mount } from "./frame/runtime.js";
import { applyTheme, switchTheme } from "./frame/theme.js";
import { lobby } from "./friends/lobby.js";
import { hostedMatch } from "./friends/match.js";
import { party } from "./party/app.js";
import { robozzle } from "./robozzle/app.js";
import { train } from "./train/app.js";

/** @type {Record<string, (path: string[], query: string) => () => void>} Each returns the way to leave it. */
const PAGES = {
  checkers: (_, query) => mount(checkers, query),
  train: () => mount(train),
  robozzle: (_, query) => mount(robozzle, query),
  party: () => mount(party),
  friends: (_, query) => mount(lobby, query),
  match: ([id = "", seat]) => mount(hostedMatch(id, seat)),
};

let leave = () => {};

function show() {
  // robozzle.com's addresses keep a level in their query.
  const isRobozzleLink = /[?&](design|puzzle)=/.test(location.search);
  const [route, query = ""] = (isRobozzleLink ? `#robozzle${location.search}` : location.hash).slice(1).split("?");
  const [asked, ...path] = route.split("/");
  const name = Object.hasOwn(PAGES, asked) ? asked : "checkers";
  // A query is acted on once, and not again after a reload.
  if (query) history.replaceState(null, "", `${location.pathname}#${route}`);
  for (const link of document.querySelectorAll("nav a")) {
    const isCurrent = link.getAttribute("href") === `#${name === "match" ? "friends" : name}`;
    link.ariaCurrent = isCurrent ? "page" : null;
    if (isCurrent) document.title = `${link.textContent} · Tablero`;
  }
  leave();
  leave = PAGES[name](path, query);
  scrollTo(0, 0);
}

applyTheme();
byId("theme").addEventListener("click", switchTheme);
addEventListener("hashchange", show);
show();
