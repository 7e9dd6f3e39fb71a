// Opening and saving PDN.

import { h } from "../frame/dom.js";
import { explain, withServersReason } from "../frame/messages.js";
import { earlierGames } from "../frame/shelf.js";
import { ask, perform } from "../frame/tasks.js";
import { button, dialog, dropDown, form, note, problem, submitButton, textField } from "../frame/widgets.js";
import { lookUp, t } from "../text/index.js";
import { amend, endOf, fromLines, lineFrom, ROOT, toLines } from "./tree.js";
import { variantOf } from "./variants.js";
import { FAULTS, moverOf, sideName, variantChoices, variantName } from "./words.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Game, State } from "./state.js" */
/** @typedef {import("../frame/runtime.js").Act<State>} Act */
/** @typedef {File | { pdn: string } | { match: string }} Source */

/**
 * @typedef {object} Files
 * @property {Source | null} source What is being read.
 * @property {Source | null} read What was read last.
 * @property {number} readings How many files have been read.
 * @property {string} variant For the games that name none. If it is empty, the server guesses.
 * @property {Schemas["PdnGame"][]} games Those of the last file that had any.
 * @property {string} search
 * @property {string} pasted
 * @property {string | null} problem
 * @property {string} [written] A file to hand to the browser.
 */

const LISTED_GAMES = 100;
/** A browser keeps only a few megabytes for a site. Of a longer file, just the games that were opened are saved. */
const MAX_SAVED_GAMES = 200;
const UPLOAD_MS = 20_000;
const DRAWN = ["1/2-1/2", "1-1"];

/** @type {WeakMap<Files, Files>} */
const trimmed = new WeakMap();

/** The same `files` give the same object, as the runtime saves only what has changed. @param {Files} files */
export function savedFiles(files) {
  const games = files.games.length <= MAX_SAVED_GAMES ? files.games : [];
  const [source, read] = [files.source, files.read].map((source) => (source instanceof File ? null : source));
  const saved = trimmed.get(files) ?? { ...files, games, source, read, problem: null, written: undefined };
  trimmed.set(files, saved);
  return saved;
}

/** @param {State} state @param {Partial<Files>} changes @returns {State} */
function changeFiles(state, changes) {
  return { ...state, files: { ...state.files, problem: null, ...changes } };
}

/** @param {State} state @param {string} query */
export function linkTo(state, query) {
  const match = new URLSearchParams(query).get("match");
  return match ? changeFiles(state, { source: { match } }) : state;
}

/** @param {State} state */
export function importTask({ files: { source, variant } }) {
  /** @type {(state: State, failure: Schemas["Failure"]) => State} */
  const refused = (state, failure) => complain({ ...state, notice: null }, explain(failure));
  if (!source) return null;
  const query = variant && `variant=${variant}`;
  if (!("match" in source))
    return ask("/checkers/pdn/import", source, imported, { query, refused, takesMs: UPLOAD_MS });
  /** @type {(state: State, reply: { pdn: string }) => State} */
  const fetched = (state, { pdn }) => changeFiles(state, { source: { pdn } });
  return ask("/matches/{id}/pdn", undefined, fetched, { id: source.match, refused });
}

/** Closing the dialog also stops what it began. @param {State} state */
function closeDialog(state) {
  return changeFiles({ ...state, dialog: null }, { source: null, variant: "" });
}

/** @param {State} state @param {string} problem */
function complain(state, problem) {
  return changeFiles({ ...state, dialog: "open" }, { source: null, problem });
}

/** @param {State} state @param {Schemas["PdnImportReply"]} reply @returns {State} */
function imported(state, { games }) {
  if (games.length === 0) return complain(state, t("refusal.invalid_pdn"));
  const next = changeFiles(
    { ...state, dialog: "open" },
    { source: null, read: state.files.source, readings: state.files.readings + 1, games, search: "" },
  );
  return games.length === 1 ? openRecord(next, games[0]) : next;
}

/** @param {State} state @param {Schemas["PdnGame"]} record @returns {State} */
function openRecord(state, record) {
  const { variant, fen, tags, winner, result, moves, error, code } = record;
  const reason = faultText(record);
  if (!variant || !fen || (error && moves.length === 0 && !tags.FEN))
    return complain(state, t("files.cannotOpen", { reason }));
  let tree = fromLines(record);
  if (!error && (winner || DRAWN.includes(result))) {
    tree = amend(tree, endOf(tree, ROOT), { ending: { winner, reason: null } });
  }
  const warnings = record.warnings.filter(({ code }) => code !== "variant_assumed");
  /** @type {Game} */
  const opening = {
    variant,
    fen,
    tree,
    cursor: ROOT,
    seat: "both",
    seed: 0,
    tags,
    warnings,
    fault: error ? { code, error } : undefined,
    reading: state.files.readings,
    isAsRead: true,
  };
  const cutShort = t("files.cutShort", { length: t("checkers.length", { count: moves.length }), reason });
  const warned = warnings.length > 0 ? t("files.warned", { count: warnings.length }) : null;
  return { ...closeDialog(state), opening, notice: error ? cutShort : warned };
}

/** Only the server's words say on which line a fault is, and at which move. @param {{ code?: string, error: string }} fault */
function faultText({ code, error }) {
  return withServersReason(explain({ code }), error);
}

/** What the reader of a game should know about the file that it came from. @param {State} state @param {Game} game @param {Act} act */
export function fileNotes({ files }, { tags, warnings = [], fault, reading }, act) {
  const isAssumed = tags && !Object.keys(tags).some((name) => /^(GameType|Variant)$/i.test(name));
  return [
    isAssumed &&
      h(
        "div",
        { class: "row spread" },
        note(t("files.assumed")),
        // Only the last file can be read again.
        reading === files.readings && button(t("files.correct"), () => act({ dialog: "open" }), { class: "whole" }),
      ),
    fault && note(`${t("files.incomplete")} ${faultText(fault)}`),
    ...warnings.map(({ code, message }) =>
      note(withServersReason(lookUp(`files.warning.${code}`) ?? t("files.warning.other"), message)),
    ),
  ];
}

/** "1-0" would be read as a win for White, who is named first. In PDN it is one for the side that moves first. @param {Schemas["PdnGame"]} record */
function resultText({ error, winner, result, tags }) {
  if (error) return t("files.damaged");
  const name = winner === "w" ? tags.White : tags.Black;
  if (winner) return name ? `${t(`files.won.${winner}`)}: ${name}` : t(`files.won.${winner}`);
  return DRAWN.includes(result) ? t("ending.drawn") : "";
}

/** @param {State} state */
export function exportTask(state) {
  const { game, errand, files } = state;
  const { written } = files;
  if (written)
    return perform(
      "download",
      () => download(written),
      (/** @type {State} */ state) => changeFiles(state, { written: undefined }),
    );
  if (!game || errand !== "save") return null;
  /** @type {(state: State, reply: { pdn: string }) => State} */
  const exported = (state, { pdn }) => changeFiles({ ...state, errand: null }, { written: pdn });
  return ask("/checkers/pdn/export", { games: [recordOf(state, game)] }, exported, {
    isOptional: true,
    refused: { errand: null },
  });
}

/** @param {State} state @param {Game} game @returns {Schemas["PdnExportGame"]} */
function recordOf(state, { variant, fen, tree, tags, review }) {
  const marked = tree.map((node, id) => {
    const mark = review?.verdicts[id] && FAULTS[review.verdicts[id].verdict];
    return mark ? { ...node, marks: [mark] } : node;
  });
  const { ending } = tree[endOf(tree, ROOT)];
  // PDN gives first the score of the side that moves first.
  const decisive = ending?.winner === moverOf(variantOf(state, variant).fen) ? "1-0" : "0-1";
  const result = ending && (ending.winner ? decisive : DRAWN[0]);
  return { variant, fen, tags, result, ...toLines(marked) };
}

/** @param {string} pdn */
function download(pdn) {
  const href = URL.createObjectURL(new Blob([pdn], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: "game.pdn" }).click();
}

/** @param {Record<string, string>} tags */
export function titleOf({ White, Black, Event }) {
  const players = (White || Black) && `${White || sideName("w")} – ${Black || sideName("b")}`;
  return [players, Event].filter(Boolean).join(", ");
}

/** @param {State} state @param {Act} act */
export function openDialog(state, act) {
  const { source, read, variant, games, search, pasted } = state.files;
  /** @param {{ target: HTMLInputElement }} event */
  function onchange({ target }) {
    act(changeFiles, { source: target.files?.[0] ?? null });
    // Otherwise the same file could not be chosen twice running.
    target.value = "";
  }
  const titled = games.map((record, index) => ({
    record,
    title: `${index + 1}. ${titleOf(record.tags) || t("files.untitled")}`,
  }));
  const found = titled.filter(({ title }) => title.toLowerCase().includes(search.trim().toLowerCase()));
  const fromFile = found.slice(0, LISTED_GAMES).map(({ record, title }) =>
    button([title, h("span", { class: "note" }, resultText(record))], () => act(openRecord, record), {
      class: "two-lines",
    }),
  );
  /** @param {Game} game */
  function nameOf({ tags = {}, variant, tree }) {
    const length = t("checkers.length", { count: lineFrom(tree, ROOT).length - 1 });
    return `${titleOf(tags) || variantName(variantOf(state, variant))}, ${length}`;
  }
  /** @type {(state: State, game: Game) => State} */
  const reopen = (state, opening) => ({ ...closeDialog(state), opening });
  return dialog(
    t("files.open"),
    () => act(closeDialog),
    h("label", { class: "button primary" }, t("files.choose"), h("input", { type: "file", onchange })),
    source && note(t("files.reading")),
    problem(state.files.problem),
    games.length > 1 &&
      textField(t("files.search", { count: games.length }), search, (search) => act(changeFiles, { search })),
    games.length > 1 && h("div", { class: "list records", role: "group", "aria-label": t("files.inFile") }, fromFile),
    games.length > MAX_SAVED_GAMES && note(t("files.tooLong")),
    found.length > LISTED_GAMES && note(t("files.firstOnly", { count: LISTED_GAMES })),
    form(
      () => act(changeFiles, { source: { pdn: pasted } }),
      textField(t("files.paste"), pasted, (pasted) => act(changeFiles, { pasted }), { rows: 2 }),
      submitButton(t("files.openText"), { class: "", disabled: !pasted.trim() }),
    ),
    dropDown(
      t("files.variant"),
      [["", t("files.guess")], ...variantChoices(state.variants ?? [])],
      variant,
      (variant) => act(changeFiles, { variant }),
    ),
    read
      ? button(t("files.readAgain"), () => act(changeFiles, { source: read }))
      : variant && note(t("files.chooseAgain")),
    earlierGames(state, nameOf, reopen, act),
  );
}
