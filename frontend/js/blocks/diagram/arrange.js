/** How to show a tree in a given room: whole if it can be read so, with as much detail and air as fit, else folded. */

import { cardFor, DETAILS } from "./cards.js";
import { branchAt, layOut, scaleIn, unfoldedWhile } from "./layout.js";

/** @import {Card, Class, Detail} from "./cards.js" */
/** @import {Node, Nodes, Size} from "./layout.js" */

/**
 * @typedef {{detail: Detail, cardOf: (node: Node) => Card}} Way
 *
 * @typedef {object} Wishes
 * @property {number[][]} paths from the root, to be unfolded: the first for certain, and the others if they fit
 * @property {Set<number>} closed the questions that a person has folded
 * @property {boolean} everything unfold the rest, though the tree must then be scrolled
 */

/** Below this scale the type is under 10 pixels. */
const SMALLEST = 0.87;
const LARGEST = 1.5;
/** No larger tree could be read whole. */
const MOST_NODES_WHOLE = 127;
const TIGHT = { across: 4, down: 30 };
const EASY = { across: 10, down: 32 };
const AIRY = [{ across: 28, down: 52 }, { across: 18, down: 42 }, EASY, { across: TIGHT.across, down: 40 }];

/** @param {Class[]} classes @param {Detail} detail */
function cardsIn(classes, detail) {
  /** @type {Map<Node, Card>} */
  const cards = new Map();
  return (/** @type {Node} */ node) => {
    if (!cards.has(node)) cards.set(node, cardFor(node, classes, detail));
    return /** @type {Card} */ (cards.get(node));
  };
}

/**
 * As much of a path's end as can be read in the room, and the ways in which it can. The questions above it fold away.
 * @param {Nodes} nodes @param {number[]} path @param {Way[]} ways @param {Size} room
 */
function endOf(nodes, path, ways, room) {
  let best = { branch: nodes, needed: path, ways };
  for (let above = path.length - 1; above >= 0; above--) {
    const branch = branchAt(nodes, path[above], above);
    const needed = path.slice(above);
    const fitting = ways.filter(
      ({ cardOf }) => scaleIn(layOut(branch, new Set(needed), cardOf, TIGHT), room) >= SMALLEST,
    );
    if (fitting.length === 0 && needed.length > 1) break;
    best = { branch, needed, ways: fitting.length ? fitting : ways };
  }
  return best;
}

/** The fullest detail that shows every node, or else the one that shows most. @param {Nodes} nodes @param {Class[]} classes @param {number[][]} paths @param {Size} room */
function bestDetail(nodes, classes, [path = [], ...others], room) {
  const all = new Set(nodes.keys());
  const everyWay = DETAILS.map((detail) => ({ detail, cardOf: cardsIn(classes, detail) }));
  const whole =
    nodes.size <= MOST_NODES_WHOLE &&
    everyWay.find(({ cardOf }) => scaleIn(layOut(nodes, all, cardOf, TIGHT), room) >= SMALLEST);
  if (whole) return { branch: nodes, cardOf: whole.cardOf, unfolded: all };

  const { branch, needed, ways } = endOf(nodes, path, everyWay, room);
  const named = ways.filter(({ detail }) => detail.answer !== "marker");
  const folded = (named.length ? named : ways).map(({ cardOf }) => {
    const fit = (/** @type {Set<number>} */ unfolded) =>
      scaleIn(layOut(branch, unfolded, cardOf, EASY), room) / SMALLEST;
    const unfolded = unfoldedWhile(branch, needed, others.flat(), (more) => fit(more) >= 1);
    return { branch, cardOf, unfolded, shown: unfolded.size * Math.min(fit(unfolded), 1) };
  });
  return folded.reduce((best, next) => (next.shown > best.shown ? next : best));
}

/** The questions on a path, down to its leaf or to one that is closed. @param {Nodes} nodes @param {number[]} path @param {Set<number>} closed */
function questionsOn(nodes, path, closed) {
  const end = path.findIndex((id) => closed.has(id) || !nodes.get(id)?.question);
  return end < 0 ? path : path.slice(0, end);
}

/** @param {Nodes} nodes @param {Class[]} classes @param {Size} room @param {Wishes} wishes */
export function arrange(nodes, classes, room, { paths, closed, everything }) {
  const open = paths.map((path) => questionsOn(nodes, path, closed)).filter((path) => path.length > 0);
  const { branch, cardOf, unfolded } = bestDetail(nodes, classes, everything ? [] : open, room);
  if (everything) for (const id of nodes.keys()) unfolded.add(id);
  for (const id of closed) unfolded.delete(id);
  const tight = layOut(branch, unfolded, cardOf, TIGHT);
  // Air may cost scale only while the type stays larger than usual.
  const wanted = Math.min(scaleIn(tight, room), Math.max(1, 0.85 * Math.min(scaleIn(tight, room), LARGEST)));
  const airy = AIRY.map((gaps) => layOut(branch, unfolded, cardOf, gaps));
  const layout = airy.find((each) => scaleIn(each, room) >= wanted) ?? tight;
  return { ...layout, scale: Math.max(Math.min(scaleIn(layout, room), LARGEST), everything ? SMALLEST : 0) };
}
