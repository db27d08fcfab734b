/** Where a tree's nodes go: the root at the top, "yes" to the left, and each parent midway above its children. */

/**
 * @typedef {object} Node
 * @property {number} id
 * @property {number[]} children yes, then no; empty at a leaf, and where the server sent no more
 * @property {string | null} question
 * @property {string} answer
 * @property {number | null} color
 * @property {number[] | null} counts
 * @property {number} points
 * @property {string} impurity
 * @property {(number | null)[]} bounds low x, low y, high x, high y; null where there is none
 * @property {Action | null} action what a click does
 * @property {Action | null} more shows the children that were not sent
 * @property {number} [above] how many questions are folded away over it, if it stands in the root's place
 *
 * @typedef {Map<number, Node>} Nodes the root first, and children in the order in which their parents were split
 * @typedef {{width: number, height: number}} Size
 * @typedef {{across: number, down: number}} Gaps
 *
 * @typedef {object} Placed
 * @property {Node} node
 * @property {Card} card
 * @property {Placed | null} parent
 * @property {number} depth
 * @property {number} x of its middle
 * @property {number} y of its top
 * @property {number} fork the height at which the line from its parent runs sideways
 *
 * @typedef {Size & {placed: Placed[]}} Layout parents before their children, and "yes" before "no"
 */

/** @import {Action} from "../../state/types.js" */
/** @import {Card} from "./cards.js" */

const RIM = 4;
/** Room under the last row for the button that unfolds a node. */
const FOOT = 18;
/** Room over the first row for the words and the button that stand for the questions above it. */
const HEAD = { width: 110, height: 28 };

/** @param {Nodes} nodes */
export const rootOf = (nodes) => /** @type {Node} */ (nodes.values().next().value);

/** The tree as seen from one of its nodes. @param {Nodes} nodes @param {number} id @param {number} depth under the first of these nodes @returns {Nodes} */
export function branchAt(nodes, id, depth) {
  const top = { .../** @type {Node} */ (nodes.get(id)), above: (rootOf(nodes).above ?? 0) + depth };
  return new Map([[id, top], ...nodes]).set(id, top);
}

/** @param {Nodes} nodes @param {Node} node */
export const childrenOf = (nodes, node) => node.children.map((id) => /** @type {Node} */ (nodes.get(id)));

/**
 * Reingold and Tilford's method: two branches are pushed together until their outlines touch in some row.
 * @param {Nodes} nodes
 * @param {Set<number>} unfolded
 * @param {(node: Node) => Card} cardOf
 * @param {Gaps} gaps
 * @returns {Layout}
 */
export function layOut(nodes, unfolded, cardOf, gaps) {
  /** @type {Placed[]} */
  const placed = [];
  /** @type {number[]} */
  const rowHeights = [];

  // The server sends at most 400 questions, so this recursion is bounded however deep the tree is.
  /** A branch's left and right edges in each row, from its top node's middle. @param {Node} node @param {Placed | null} parent @returns {{top: Placed, edges: number[][]}} */
  const outline = (node, parent) => {
    const depth = parent ? parent.depth + 1 : (node.above ?? 0);
    const top = { node, card: cardOf(node), parent, depth, x: 0, y: 0, fork: 0 };
    placed.push(top);
    rowHeights[top.depth] = Math.max(rowHeights[top.depth] ?? 0, top.card.height);
    const width = Math.max(top.card.width, node.above ? HEAD.width : 0);
    const edges = [[-width / 2, width / 2]];
    if (!unfolded.has(node.id) || node.children.length === 0) return { top, edges };

    const [yes, no] = childrenOf(nodes, node).map((child) => outline(child, top));
    const overlaps = yes.edges.slice(0, no.edges.length).map(([, right], row) => right - no.edges[row][0]);
    const reach = (Math.max(...overlaps) + gaps.across) / 2;
    yes.top.x = -reach;
    no.top.x = reach;
    for (let row = 0; row < Math.max(yes.edges.length, no.edges.length); row++) {
      const left = yes.edges[row] ? yes.edges[row][0] - reach : no.edges[row][0] + reach;
      const right = no.edges[row] ? no.edges[row][1] + reach : yes.edges[row][1] - reach;
      edges.push([left, right]);
    }
    return { top, edges };
  };

  const sides = outline(rootOf(nodes), null).edges.flat();
  const left = Math.min(...sides) - RIM;
  for (const at of placed) {
    at.x += at.parent ? at.parent.x : -left;
    at.y = at.parent ? at.parent.y + rowHeights[at.parent.depth] + gaps.down : RIM + (at.node.above ? HEAD.height : 0);
    at.fork = at.y - gaps.down / 2;
  }
  const height = Math.max(...placed.map(({ node, card, y }) => y + card.height + (node.question ? FOOT : RIM)));
  return { placed, width: Math.max(...sides) + RIM - left, height };
}

/** The scale at which a layout fills a room. @param {Size} layout @param {Size} room */
export const scaleIn = (layout, room) => Math.min(room.width / layout.width, room.height / layout.height);

/**
 * The questions to unfold: those that must be, then those wished for and the most useful, as many as fit.
 * @param {Nodes} nodes
 * @param {number[]} needed
 * @param {number[]} wished parents before their children
 * @param {(unfolded: Set<number>) => boolean} fits
 */
export function unfoldedWhile(nodes, needed, wished, fits) {
  const parents = new Map([...nodes.values()].flatMap((node) => node.children.map((id) => [id, node.id])));
  const unfolded = new Set([rootOf(nodes).id, ...needed]);
  for (const id of new Set([...wished, ...[...nodes.keys()].flatMap((child) => parents.get(child) ?? [])])) {
    if (unfolded.has(id) || !unfolded.has(parents.get(id) ?? -1)) continue;
    unfolded.add(id);
    if (!fits(unfolded)) unfolded.delete(id);
  }
  return unfolded;
}

/** The nodes from the root down to the last one that passes a test. @param {Nodes} nodes @param {(node: Node) => boolean} passes */
export function pathWhile(nodes, passes) {
  const path = [];
  for (let node = [rootOf(nodes)].find(passes); node; node = childrenOf(nodes, node).find(passes)) path.push(node.id);
  return path;
}

/** A node and its ancestors. @param {Nodes} nodes @param {number | null} id */
export function pathTo(nodes, id) {
  const path = id !== null && nodes.has(id) ? [id] : [];
  for (const node of [...nodes.values()].reverse()) if (node.children.includes(path[0])) path.unshift(node.id);
  return path;
}
