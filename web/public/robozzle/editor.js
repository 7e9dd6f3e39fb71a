// Making a level. After each change, the server says whether it can be solved, and how hard it is.

import { h } from "../frame/dom.js";
import { grid } from "../frame/grid.js";
import { explain } from "../frame/messages.js";
import { askFirst } from "../frame/question.js";
import { ask } from "../frame/tasks.js";
import { isSame, toggled } from "../frame/values.js";
import { button, card, countField, note, primary, row, screen, textField, toolbar } from "../frame/widgets.js";
import { decimal, lookUp, t, together } from "../text/index.js";
import { titleOf } from "./bench.js";
import { boardView, HOLE, STARRED, sceneAfter, tileName } from "./board.js";
import { conceptName } from "./generator.js";
import { COLORS, colorName } from "./program.js";
import { saveLevel } from "./state.js";

/** @import { Schemas } from "../frame/types.js" */
/** @import { Level } from "./bench.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Draft
 * @property {Level} level
 * @property {Level[]} undo
 * @property {typeof TOOLS[number]} tool
 * @property {Verdict | null} verdict Null until the server has given it.
 */
/** @typedef {{ failure?: Schemas["Failure"], solution?: Schemas["SolveReply"], rating?: Schemas["RateReply"] }} Verdict */

/** The largest level that fits in a link, and the limit on a run that a link has. */
const [MAX_ROWS, MAX_COLS, MAX_SLOTS, LINK_STEPS] = [12, 16, 15, 1000];
export const MAX_TITLE = 60;
const KEPT_CHANGES = 50;
const SEARCH_MS = 2000;
const TYPING_PAUSE_MS = 300;
const BLUE = COLORS.indexOf("blue");
const TOOLS = /** @type {const} */ ([...COLORS, "star", "robot", "erase"]);

/** @type {Level} */
const FIRST_LEVEL = {
  board: resized([[], [], [HOLE, BLUE, BLUE, BLUE, BLUE, BLUE + STARRED]], 5, 7),
  point: [2, 1, 1],
  fn: [4, 0, 0, 0, 0],
  paint: [],
  timeout: LINK_STEPS,
  max_steps: LINK_STEPS,
};

const firstLevel = () => ({ ...FIRST_LEVEL, title: t("editor.firstTitle") });

/** @param {number[][]} board @param {number} rows @param {number} cols */
function resized(board, rows, cols) {
  return Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => board[row]?.[col] ?? HOLE));
}

/** Goes on with the draft, if there is one. @param {State} state @returns {State} */
export function startEditing(state) {
  const draft = state.draft ?? { level: firstLevel(), undo: [], tool: "blue", verdict: null };
  return { ...state, draft, isEditing: true, dialog: null, run: null };
}

/** @param {State} state @param {Level} level @returns {State} */
export function editCopy(state, { board, point, fn, paint, title }) {
  const copy = { board, point, paint, title, fn: FIRST_LEVEL.fn.map((_, index) => fn[index] ?? 0) };
  const change = (/** @type {State} */ state) => edit(startEditing(state), copy);
  const draft = state.draft;
  const isUnsaved = draft && draft.undo.length > 0 && !state.own.some((level) => isSame(level, draft.level));
  if (!isUnsaved || isSame(draft.level, { ...draft.level, ...copy })) return change(state);
  const detail = t("editor.replaceDetail", { title: titleOf(draft.level) });
  return askFirst(state, { title: t("editor.replace"), detail, yes: t("editor.replaceIt"), change });
}

/** One Undo takes back a whole run of typing. @param {State} state @param {string} title @returns {State} */
function retitle(state, title) {
  if (!state.draft) return state;
  const { level, undo } = state.draft;
  const isTyping = undo.length > 0 && isSame({ ...undo[0], title }, { ...level, title });
  return changeDraft(state, { level: { ...level, title }, undo: isTyping ? undo : [level, ...undo] });
}

/** @param {State} state @param {Partial<Draft>} changes @returns {State} */
function changeDraft(state, changes) {
  return { ...state, draft: state.draft && { ...state.draft, ...changes } };
}

/** @param {State} state @param {Partial<Level>} changes @returns {State} */
function edit(state, changes) {
  if (!state.draft) return state;
  const { level, undo } = state.draft;
  return changeDraft(state, {
    level: { ...level, ...changes },
    undo: [level, ...undo].slice(0, KEPT_CHANGES),
    verdict: null,
  });
}

/** @param {State} state @param {number} row @param {number} col @returns {State} */
function useTool(state, row, col) {
  if (!state.draft) return state;
  const { level, tool } = state.draft;
  const tile = level.board[row][col];
  const [color, star] = tile === HOLE ? [BLUE, 0] : [tile % STARRED, tile >= STARRED ? STARRED : 0];
  const put = (/** @type {number} */ tile) => level.board.with(row, level.board[row].with(col, tile));
  if (tool === "erase") return edit(state, { board: put(HOLE) });
  if (tool === "star") return edit(state, { board: put(color + STARRED - star) });
  if (tool !== "robot") return edit(state, { board: put(COLORS.indexOf(tool) + star) });
  const [atRow, atCol, heading] = level.point;
  return edit(state, {
    board: put(color),
    point: [row, col, row === atRow && col === atCol ? (heading + 1) % 4 : heading],
  });
}

/** First whether it can be solved, and if so, how hard that is. @param {State} state */
export function draftTask({ draft, isEditing }) {
  if (!draft || !isEditing) return null;
  // The title is left out, so that typing it does not start the search again.
  const { title, ...level } = draft.level;
  const { verdict } = draft;
  /** @type {(state: State, verdict: Verdict) => State} */
  const judge = (state, verdict) => changeDraft({ ...state, notice: null }, { verdict });
  const options = {
    takesMs: SEARCH_MS,
    refused: (/** @type {State} */ state, /** @type {Schemas["Failure"]} */ failure) => judge(state, { failure }),
  };
  if (!verdict)
    return ask("/robozzle/solve", { level }, (state, solution) => judge(state, { solution }), {
      ...options,
      afterMs: TYPING_PAUSE_MS,
    });
  if (verdict.solution?.result !== "solved" || verdict.rating) return null;
  return ask("/robozzle/rate", { level }, (state, rating) => judge(state, { ...verdict, rating }), options);
}

/** @param {Verdict | null} verdict */
function verdictText(verdict) {
  // The editor can make a level invalid in only two ways.
  if (verdict?.failure)
    return verdict.failure.code === "invalid_level" ? t("editor.unplayable") : explain(verdict.failure);
  if (!verdict?.solution) return t("editor.checking");
  const { solution, rating } = verdict;
  if (solution.result === "unknown") return t("editor.unknown");
  if (solution.result === "unsolvable") return t(solution.square ? "editor.unreachable" : "editor.noProgram");
  const slots = t("editor.length", { count: solution.length ?? 0 });
  const difficulty = rating
    ? t("editor.difficulty", { difficulty: decimal(rating.difficulty, 1) })
    : t("editor.rating");
  return `${t(solution.shortest ? "editor.shortest" : "editor.solved", { slots })} ${difficulty}`;
}

/** @param {Draft} draft @param {import("../frame/runtime.js").Act<State>} act */
export function editorScreen({ level, undo, tool, verdict }, act) {
  const { board, fn, paint } = level;
  const [rows, cols] = [board.length, board[0].length];
  const cells = board.flatMap((line, row) =>
    line.map((tile, col) =>
      button("", () => act(useTool, row, col), {
        "aria-label": t("editor.tile", { row: row + 1, col: col + 1, tile: tileName(tile) }),
        class: `${verdict?.solution?.square}` === `${row},${col}` && "ringed",
      }),
    ),
  );
  const tools = TOOLS.map((name) =>
    button(lookUp(`editor.tool.${name}`) ?? lookUp(`robozzle.color.${name}`), () => act(changeDraft, { tool: name }), {
      "aria-pressed": name === tool,
    }),
  );
  const paints = COLORS.map((_, color) => {
    const others = toggled(paint, color).toSorted();
    return button(t("editor.paint", { color: colorName(color) }), () => act(edit, { paint: others }), {
      "aria-pressed": paint.includes(color),
    });
  });
  const lengths = fn.map((length, index) =>
    countField(t("editor.slots", { fn: index + 1 }), index === 0 ? 1 : 0, MAX_SLOTS, length, (length) =>
      act(edit, { fn: fn.with(index, length) }),
    ),
  );
  const needs = verdict?.rating?.needs ?? [];
  const drawing = boardView(sceneAfter(level, []), false);
  return screen("robozzle editing", {
    status: verdictText(verdict),
    stage: [
      h("div", { class: "sheet", style: { "--ratio": cols / rows } }, drawing, grid(t("editor.tiles"), cols, cells, 0)),
    ],
    controls: [
      h("div", { class: "segments paints" }, tools),
      toolbar(
        primary(t("editor.save"), () => act(saveLevel, level), { disabled: !verdict?.solution }),
        button(t("undo"), () => act(changeDraft, { level: undo[0], undo: undo.slice(1), verdict: null }), {
          disabled: undo.length === 0,
        }),
        button(t("close"), () => act({ isEditing: false })),
      ),
    ],
    panel: [
      card(
        t("editor.make"),
        note(t("editor.about")),
        needs.length > 0 && h("p", {}, t("editor.needs", { concepts: together(needs.map(conceptName)) })),
        textField(t("editor.title"), level.title ?? "", (title) => act(retitle, title), {
          maxlength: MAX_TITLE,
        }),
        row(
          countField(t("editor.rows"), 1, MAX_ROWS, rows, (rows) => act(edit, { board: resized(board, rows, cols) })),
          countField(t("editor.columns"), 1, MAX_COLS, cols, (cols) =>
            act(edit, { board: resized(board, rows, cols) }),
          ),
        ),
        row(lengths),
        h("div", { class: "segments" }, paints),
        button(t("editor.afresh"), () => act(edit, firstLevel())),
      ),
    ],
  });
}
