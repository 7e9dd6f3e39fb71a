// A game's moves with their variations, as a list of nodes. Nothing is ever removed from it.

/** @import { Schemas } from "../frame/types.js" */

/** @typedef {{ winner: Schemas["Side"] | null, reason: string | null }} Ending */

/**
 * @typedef {object} Node
 * @property {string} move
 * @property {number} parent
 * @property {number[]} children The first is the main line.
 * @property {string} [before] A comment that opens a variation.
 * @property {string} [comment]
 * @property {string[]} [marks]
 * @property {Ending} [ending]
 */
/** @typedef {Node[]} Tree */
/** @typedef {Pick<Schemas["PdnGame"], "moves" | "variations" | "notes">} Lines */

/** The starting position. */
export const ROOT = 0;

/** The nodes from the first move to `id`. @param {Tree} tree @param {number} id */
export function pathTo(tree, id) {
  const path = [];
  for (let at = id; at !== ROOT; at = tree[at].parent) path.push(at);
  return path.reverse();
}

/** @param {Tree} tree @param {number} id */
export function movesTo(tree, id) {
  return pathTo(tree, id).map((at) => tree[at].move);
}

/** `id` and the main line after it. @param {Tree} tree @param {number} id */
export function lineFrom(tree, id) {
  const line = [];
  for (let at = id; at !== undefined; at = tree[at].children[0]) line.push(at);
  return line;
}

/** @param {Tree} tree @param {number} id */
export function endOf(tree, id) {
  return lineFrom(tree, id).at(-1) ?? id;
}

/** @param {Tree} tree @param {number} id @param {Partial<Node>} changes @returns {Tree} */
export function amend(tree, id, changes) {
  return tree.with(id, { ...tree[id], ...changes });
}

/**
 * The tree with `move` after `parent`, and that move's node. A move that is there already is only followed.
 * @param {Tree} tree
 * @param {number} parent
 * @param {string} move
 * @param {boolean} isMain Whether it takes over the main line.
 * @returns {[Tree, number]}
 */
export function addMove(tree, parent, move, isMain) {
  const { children } = tree[parent];
  const id = children.find((child) => tree[child].move === move) ?? tree.length;
  const grown = id === tree.length ? [...tree, { move, parent, children: [] }] : tree;
  const order = new Set(isMain ? [id, ...children] : [...children, id]);
  return [amend(grown, parent, { children: [...order] }), id];
}

/** @param {Partial<Lines>} lines @returns {Tree} */
export function fromLines({ moves = [], variations = [], notes = [] }) {
  /** @type {Tree} */
  const tree = [{ move: "", parent: ROOT, children: [] }];
  /** @type {number[][]} For each line, the node after each count of its moves. */
  const nodes = [];
  for (const variation of [{ parent: 0, ply: 0, moves }, ...variations]) {
    const line = [nodes[variation.parent]?.[variation.ply] ?? ROOT];
    for (const move of variation.moves) {
      const parent = line[line.length - 1];
      line.push(tree.length);
      tree[parent].children.push(tree.length);
      tree.push({ move, parent, children: [] });
    }
    nodes.push(line);
  }
  for (const { line, ply, comment, marks } of notes) {
    const opensVariation = line > 0 && ply === 0;
    const node = tree[nodes[line]?.[opensVariation ? 1 : ply]];
    const text = comment ?? undefined;
    if (node) Object.assign(node, opensVariation ? { before: text } : { comment: text, marks });
  }
  return tree;
}

/** @param {Tree} tree @returns {Lines} */
export function toLines(tree) {
  const lines = [{ parent: 0, ply: 0, nodes: lineFrom(tree, ROOT).slice(1) }];
  /** @type {Lines["notes"]} */
  const notes = [];
  /** @type {(line: number, ply: number, comment?: string, marks?: string[]) => void} */
  const addNote = (line, ply, comment, marks = []) => {
    if (comment || marks.length > 0) notes.push({ line, ply, comment: comment || null, marks });
  };
  addNote(0, 0, tree[ROOT].comment, tree[ROOT].marks);
  // This also visits the lines that it adds.
  for (const [line, { nodes }] of lines.entries()) {
    for (const [ply, id] of nodes.entries()) {
      const { parent, before, comment, marks } = tree[id];
      if (ply === 0) addNote(line, 0, before);
      addNote(line, ply + 1, comment, marks);
      const [main, ...others] = tree[parent].children;
      if (main === id) lines.push(...others.map((other) => ({ parent: line, ply, nodes: lineFrom(tree, other) })));
    }
  }
  const [main, ...variations] = lines.map(({ nodes, ...place }) => ({
    ...place,
    moves: nodes.map((id) => tree[id].move),
  }));
  return { moves: main.moves, variations, notes };
}
