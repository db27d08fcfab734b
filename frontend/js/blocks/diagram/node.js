/** One node on the page. Its buttons outlive replies, so that they keep the focus and a click half made. */

import { button, fill, h, set, svg } from "../../lib/dom.js";
import { clamp, count, number } from "../../lib/format.js";
import { fairSample } from "../../plot/thumbnail.js";
import { act } from "../../state/panels.js";
import { scene, session, setSession } from "../../state/store.js";
import { countsOf } from "./cards.js";
import { drawCard, drawEdge, questionsAbove } from "./drawing.js";

/** @import {Pair, View} from "../../state/types.js" */
/** @import {Class} from "./cards.js" */
/** @import {Node, Placed} from "./layout.js" */

const MOST_RINGS = 300;
/** The milliseconds that diagram.css gives a node to slide and fade. */
const SLIDE = 300;

/** A question's "yes" side includes its threshold. @param {Node} node @param {Pair} place */
export function holds({ bounds: [left, bottom, right, top] }, [x, y]) {
  return x > (left ?? -Infinity) && x <= (right ?? Infinity) && y > (bottom ?? -Infinity) && y <= (top ?? Infinity);
}

/** The part of a view that a node covers. @param {Node} node @param {View} view @returns {View} */
function boxOf({ bounds: [left, bottom, right, top] }, view) {
  /** @param {Pair} range @param {(number | null)[]} ends @returns {Pair} */
  const inside = ([low, high], [from, to]) => [clamp(from ?? low, low, high), clamp(to ?? high, low, high)];
  return { x: inside(view.x, [left, right]), y: inside(view.y, [bottom, top]) };
}

/** @param {Node} node */
const titleOf = ({ question, answer }) => (question ? `${question}?` : answer);

/** All that a node says, however little of it fits on its card. @param {Node} node @param {Class[]} classes */
function inWords(node, classes) {
  const counts = countsOf(node, classes).map(({ n, name }) => `${number(n)} ${name}`);
  return `${node.question ? titleOf(node) : `Leaf: ${node.answer}.`} ${counts.join(", ") || count(node.points, "point")}; ${node.impurity}`;
}

export class NodeView {
  #art = svg("svg", { "aria-hidden": true });
  #face = button({ class: "face" }, this.#art);
  #fold = button({ class: "fold" });
  #up = button({ class: "fold up" }, "+");
  element = h("div", { class: "node" }, this.#face, this.#fold);
  edge = svg("g");

  /** @param {Placed} placed @param {View} view the plot's @param {(node: Node) => void} toggle folds or unfolds @param {(node: Node) => void} climb shows the question over it */
  constructor(placed, view, toggle, climb) {
    this.placed = placed;
    this.view = view;
    const light = () => {
      const { node } = this.placed;
      const points = scene.points.filter(({ x, y, test }) => !test && holds(node, [x, y]));
      setSession({ lit: { box: boxOf(node, this.view), points: fairSample(points, MOST_RINGS) } });
    };
    const dim = () => setSession({ lit: null });
    set(this.#face, { onpointerenter: light, onfocus: light, onpointerleave: dim, onblur: dim });
    // A finger has no hover, so a tap lights the node too.
    set(this.#face, { onclick: () => (this.placed.node.action ? act(this.placed.node.action) : light()) });
    set(this.#fold, { onclick: () => toggle(this.placed.node) });
    set(this.#up, { onclick: () => climb(this.placed.node) });
  }

  /** @param {Placed} placed @param {View} view @param {Class[]} classes @param {{unfolded: boolean, current: boolean}} state */
  show(placed, view, classes, { unfolded, current }) {
    this.placed = placed;
    this.view = view;
    const { node, card, parent, depth, x, y } = placed;
    const words = inWords(node, classes);
    const whence = parent ? `Depth ${depth}, ${x < parent.x ? "yes" : "no"} to ${titleOf(parent.node)} ` : "";
    set(this.element, {
      "data-node": node.id,
      "data-leaf": !node.question,
      style: `translate:${x - card.width / 2}px ${y}px;width:${card.width}px;height:${card.height}px`,
    });
    set(this.#face, { title: words, "aria-label": whence + words, "aria-current": current || null });
    set(this.#fold, {
      hidden: !node.question,
      "aria-expanded": unfolded,
      "aria-label": `Branch under ${titleOf(node)}`,
    });
    if (node.above) set(this.#up, { "aria-label": `Show the ${questionsAbove(node.above)}` });
    fill(this.element, Boolean(node.above) && this.#up, this.#face, this.#fold);
    fill(this.#fold, unfolded ? "−" : "+");
    fill(this.#art, ...drawCard(placed, classes, session.theme));
    fill(this.edge, ...drawEdge(placed, session.theme));
  }

  focus() {
    this.#face.focus({ preventScroll: true });
  }

  /** @param {boolean} lit whether it is on the path of a place in the plot */
  light(lit) {
    this.element.classList.toggle("lit", lit);
    this.edge.classList.toggle("lit", lit);
    // Over its sibling, with which it shares the stem.
    if (lit) this.edge.parentNode?.append(this.edge);
  }

  /** Slide into the node that its branch has become. @param {NodeView | undefined} into */
  leave(into) {
    this.edge.remove();
    this.element.inert = true;
    this.element.classList.add("leaving");
    if (into) this.element.style.translate = into.element.style.translate;
    // A timer, since asking each of hundreds of nodes for its animations takes the browser a minute.
    setTimeout(() => this.element.remove(), SLIDE);
  }
}
