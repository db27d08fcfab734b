/** Where a diagram's nodes go: the root on the left, and one row a visible leaf. */

import { clamp } from "../lib/format.js";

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
 * @property {number[]} box its rectangle, as fractions of the view
 *
 * @typedef {{node: Node, x: number, y: number, parent: Placed | null}} Placed
 * @typedef {{width: number, height: number}} Size
 */

export const HEIGHT = 38;
/** How far left of two children the line to them divides. */
export const FORK = 30;
const [GAP, PAD] = [6, 10];
const ROW_PITCHES = [43, 52, 60, 88];
const [SMALLEST_FIT, LARGEST_FIT] = [0.82, 1.3];

/**
 * The layout that fits the room at the largest scale. Where rows are far enough apart, a child tucks in under
 * its parent, so a tall pane buys a narrow diagram.
 * @param {Map<number, Node>} nodes the root first
 * @param {(node: Node) => boolean} unfolded
 * @param {number} width of a node
 * @param {Size} room
 */
export function layOut(nodes, unfolded, width, room) {
  const layouts = ROW_PITCHES.map((pitch) => {
    const placed = inRows(nodes, unfolded, pitch);
    for (const at of placed) at.x = at.parent ? leftEdge(at, at.parent, width) : PAD;
    const size = {
      width: Math.max(...placed.map(({ x }) => x)) + width + PAD,
      height: Math.max(...placed.map(({ y }) => y)) + HEIGHT + PAD,
    };
    const fit = Math.min(room.width / size.width, room.height / size.height, LARGEST_FIT);
    return { placed, ...size, fit, scale: clamp(fit, SMALLEST_FIT, LARGEST_FIT) };
  });
  return layouts.reduce((best, layout) => (layout.fit >= best.fit ? layout : best));
}

/**
 * As far left as a pair of children can stand without them, or the fork that leads to them, touching an ancestor.
 * @param {Placed} child
 * @param {Placed} parent
 * @param {number} width
 */
function leftEdge(child, parent, width) {
  const reach = Math.abs(child.y - parent.y);
  let x = parent.x + (reach >= HEIGHT + GAP ? FORK + 20 : width + 24);
  for (let above = parent.parent; above && above.x + width + FORK + GAP > x; above = above.parent) {
    if (Math.abs(above.y - parent.y) < reach + HEIGHT + GAP) x = above.x + width + FORK + GAP;
  }
  return x;
}

/** Parents before their children. @param {Map<number, Node>} nodes @param {(node: Node) => boolean} unfolded @param {number} pitch */
function inRows(nodes, unfolded, pitch) {
  /** @type {Placed[]} */
  const placed = [];
  let rows = 0;
  // The server sends at most 400 questions, so this recursion is bounded however deep the tree is.
  /** @param {Node} node @param {Placed | null} parent @returns {number} */
  const place = (node, parent) => {
    const here = { node, parent, x: 0, y: 0 };
    placed.push(here);
    const [yes, no] = unfolded(node) ? node.children.map((id) => place(/** @type {Node} */ (nodes.get(id)), here)) : [];
    here.y = yes === undefined ? PAD + pitch * rows++ : (yes + no) / 2;
    return here.y;
  };
  place(/** @type {Node} */ (nodes.values().next().value), null);
  return placed;
}

/**
 * The questions to unfold at first: those on the way to `current`, then the most useful, as many as fit.
 * @param {Map<number, Node>} nodes children in the order in which their parents were cut
 * @param {number} width of a node
 * @param {Size} room
 * @param {number | null} current
 */
export function unfoldedToFit(nodes, width, room, current) {
  /** @type {Map<number, Node>} */
  const parents = new Map([...nodes.values()].flatMap((node) => node.children.map((id) => [id, node])));
  /** @type {Set<number>} */
  const open = new Set(current === null ? [] : [current]);
  for (let node = parents.get(current ?? -1); node; node = parents.get(node.id)) open.add(node.id);

  /** @param {Node} node */
  const unfolded = ({ id, children }) => open.has(id) && children.length > 0;
  for (const { id } of new Set([...nodes.keys()].flatMap((child) => parents.get(child) ?? []))) {
    const parent = parents.get(id);
    if (open.has(id) || (parent && !open.has(parent.id))) continue;
    open.add(id);
    if (parent && layOut(nodes, unfolded, width, room).fit < SMALLEST_FIT) open.delete(id);
  }
  return open;
}
