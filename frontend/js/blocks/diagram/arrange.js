/** How to show a tree in a given room: whole if it can be read so, with as much detail and air as fit, else folded. */

import { clamp } from "../../lib/format.js";
import { cardFor, DETAILS } from "./cards.js";
import { layOut, scaleIn, unfoldedWhile } from "./layout.js";

/** @import {Card, Class, Detail} from "./cards.js" */
/** @import {Node, Nodes, Size} from "./layout.js" */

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

/** The fullest detail that shows every node, or else the one that shows most. @param {Nodes} nodes @param {Class[]} classes @param {number[]} needed @param {Size} room */
function bestDetail(nodes, classes, needed, room) {
  const ways = DETAILS.map((detail) => ({ detail, cardOf: cardsIn(classes, detail) }));
  const all = new Set(nodes.keys());
  const whole =
    nodes.size <= MOST_NODES_WHOLE &&
    ways.find(({ cardOf }) => scaleIn(layOut(nodes, all, cardOf, TIGHT), room) >= SMALLEST);
  if (whole) return { cardOf: whole.cardOf, unfolded: all };

  const folded = ways
    .filter(({ detail }) => detail.answer !== "marker")
    .map(({ cardOf }) => {
      const fit = (/** @type {Set<number>} */ unfolded) =>
        scaleIn(layOut(nodes, unfolded, cardOf, EASY), room) / SMALLEST;
      const unfolded = unfoldedWhile(nodes, needed, (more) => fit(more) >= 1);
      return { cardOf, unfolded, shown: unfolded.size * Math.min(fit(unfolded), 1) };
    });
  return folded.reduce((best, next) => (next.shown > best.shown ? next : best));
}

/**
 * @param {Nodes} nodes
 * @param {Class[]} classes
 * @param {Size} room
 * @param {number[]} needed the questions that must be unfolded
 * @param {Map<number, boolean>} byHand whether a person has unfolded a question or folded it, which overrules the rest
 */
export function arrange(nodes, classes, room, needed, byHand) {
  const { cardOf, unfolded } = bestDetail(nodes, classes, needed, room);
  for (const [id, open] of byHand) {
    if (open) unfolded.add(id);
    else unfolded.delete(id);
  }
  const tight = layOut(nodes, unfolded, cardOf, TIGHT);
  // Air may cost scale only while the type stays larger than usual.
  const wanted = Math.min(scaleIn(tight, room), Math.max(1, 0.85 * Math.min(scaleIn(tight, room), LARGEST)));
  const airy = AIRY.map((gaps) => layOut(nodes, unfolded, cardOf, gaps));
  const layout = airy.find((each) => scaleIn(each, room) >= wanted) ?? tight;
  return { ...layout, unfolded, scale: clamp(scaleIn(layout, room), SMALLEST, LARGEST) };
}
