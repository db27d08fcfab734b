/** A tree's diagram, linked to the plot both ways. Large trees fold and zoom. */

import { button, fill, h, onResize, set, svg } from "../lib/dom.js";
import { clamp, count, number } from "../lib/format.js";
import { iconButton } from "../lib/icons.js";
import { boxIn } from "../plot/frame.js";
import { markerIcon } from "../plot/markers.js";
import { act } from "../state/panels.js";
import { scene, session, setSession, watch } from "../state/store.js";
import { FORK, HEIGHT, layOut, unfoldedToFit } from "./diagram-layout.js";
import { reveal } from "./table.js";

/** @import {BlockView} from "./index.js" */
/** @import {Node, Placed} from "./diagram-layout.js" */
/** @import {Block, Fit, Pair, View} from "../state/types.js" */

/** A question's "yes" side includes its threshold. @param {View} box @param {Pair} place */
const holds = ({ x, y }, [px, py]) => x[0] < px && px <= x[1] && y[0] < py && py <= y[1];

/** About the pixels that a node's two lines of text need. @param {Node} node */
function widthFor({ question, answer, counts, points, impurity }) {
  const figures = `${counts?.join(" · ") ?? `${points} pts`} ${impurity}`;
  return Math.max(6.8 * (question ?? answer).length + 22, 5.1 * figures.length + 12);
}

/** @implements {BlockView} */
class Diagram {
  /** @type {Map<number, Node>} */ #nodes = new Map();
  /** @type {Map<number, {card: HTMLElement, edge: SVGElement, at: Placed}>} */ #drawn = new Map();
  /** Folds made by hand, which overrule the automatic ones. @type {Map<number, boolean>} */ #byHand = new Map();
  /** @type {Fit | null} */ #fit = null;
  /** @type {number | null} */ #current = null;
  /** Null fits the pane. @type {number | null} */ #zoom = null;
  #scale = 1;
  #everything = false;
  #edges = svg("svg", { "aria-hidden": true });
  #sheet = h("div", { class: "sheet" }, this.#edges);
  #extent = h("div", { class: "extent" }, this.#sheet);
  #window = h(
    "div",
    { class: "window scrolls", tabindex: 0, role: "group", "aria-label": "Tree diagram" },
    this.#extent,
  );
  #unfold = button({ onclick: () => this.#unfoldAll(!this.#everything) });
  #toRoot = button({ onclick: () => act({ look: { root: null } }) }, "Back to the root");

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const zooms = [
      iconButton("minus", "Zoom out", () => this.#zoomBy(0.8)),
      iconButton("plus", "Zoom in", () => this.#zoomBy(1.25)),
    ];
    this.element = h(
      "div",
      { class: "diagram" },
      this.#window,
      h("div", { class: "tools" }, this.#toRoot, this.#unfold, ...zooms),
    );
    onResize(this.element, () => this.#draw(), signal);
    watch(
      () => [session.hover],
      () => this.#lightPath(),
      signal,
    );
    watch(
      () => [session.theme],
      () => this.#draw(),
      signal,
    );
  }

  /** @param {Block} block @param {Fit} fit */
  show(block, fit) {
    if (fit.scene.look?.member !== this.#fit?.scene.look?.member) this.#byHand.clear();
    const moved = block.current !== this.#current;
    [this.#fit, this.#current] = [fit, block.current];
    this.#nodes = new Map(block.nodes.map((/** @type {Node} */ node) => [node.id, node]));
    this.#toRoot.hidden = block.nodes[0].id === 0;
    this.#draw();
    if (moved) reveal(this.#window, this.#drawn.get(block.current)?.card);
  }

  /** @param {boolean} everything */
  #unfoldAll(everything) {
    [this.#everything, this.#zoom] = [everything, null];
    this.#byHand.clear();
    this.#draw();
    reveal(this.#window, this.#drawn.get([...this.#nodes.keys()][0])?.card);
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    const [box, before] = [this.#window, this.#scale];
    const [x, y] = [box.scrollLeft + box.clientWidth / 2, box.scrollTop + box.clientHeight / 2];
    this.#zoom = clamp(before * factor, 0.1, 2);
    this.#draw();
    box.scrollTo((x * this.#zoom) / before - box.clientWidth / 2, (y * this.#zoom) / before - box.clientHeight / 2);
  }

  #draw() {
    if (!this.#fit || this.element.clientWidth === 0) return;
    const width = clamp(Math.max(...[...this.#nodes.values()].map(widthFor)), 108, 210);
    const room = { width: this.#window.offsetWidth - 2, height: this.#window.offsetHeight - 2 };
    const fitting = unfoldedToFit(this.#nodes, width, room, this.#current);
    /** @param {Node} node */
    const unfolded = ({ id, children }) =>
      children.length > 0 && (this.#byHand.get(id) ?? (this.#everything || fitting.has(id)));
    const layout = layOut(this.#nodes, unfolded, width, room);
    this.#scale = this.#zoom ?? layout.scale;
    this.#extent.style.cssText = `width:${layout.width * this.#scale}px;height:${layout.height * this.#scale}px`;
    this.#sheet.style.cssText = `scale:${this.#scale};--width:${width}px;--height:${HEIGHT}px`;
    this.#unfold.textContent = this.#everything ? "Fold to fit" : "Unfold all";
    this.#unfold.hidden = !this.#everything && layout.placed.length === this.#nodes.size;

    const before = this.#drawn;
    this.#drawn = new Map();
    for (const at of layout.placed) {
      const { card, edge } = before.get(at.node.id) ?? { card: h("div", { class: "node" }), edge: svg("g") };
      if (!card.isConnected) this.#sheet.append(card);
      if (!edge.isConnected) this.#edges.append(edge);
      card.style.translate = `${at.x}px ${at.y}px`;
      this.#fillCard(card, at.node, unfolded(at.node));
      fill(edge, ...(at.parent ? edgeTo(at, at.parent) : []));
      this.#drawn.set(at.node.id, { card, edge, at });
    }
    for (const [id, { card, edge, at }] of before) {
      if (this.#drawn.has(id)) continue;
      let stump = at.parent;
      while (stump && !this.#drawn.has(stump.node.id)) stump = stump.parent;
      edge.remove();
      foldAway(card, this.#drawn.get(stump?.node.id ?? -1)?.card);
    }
    this.#lightPath();
  }

  /** @param {Node} node */
  #boxOf(node) {
    return boxIn(/** @type {Fit} */ (this.#fit).reply.boundary.view, node.box);
  }

  /** @param {HTMLElement} card @param {Node} node @param {boolean} unfolded */
  #fillCard(card, node, unfolded) {
    const { reply, scene: fitted } = /** @type {Fit} */ (this.#fit);
    const labels = reply.classes.map((name) => fitted.classes.indexOf(name));
    const colors = labels.map((label) => session.theme.classes[label]);
    // In the order of the rail's classes, which the server does not know.
    const shares = node.counts?.map((n, i) => ({ n, i })).sort((a, b) => labels[a.i] - labels[b.i]);
    const counts = shares?.map(({ n }) => number(n)).join(" · ") ?? count(node.points, "pt");
    const title = node.question ? `${node.question}?` : node.answer;
    const named =
      shares?.map(({ n, i }) => `${number(n)} ${reply.classes[i]}`).join(", ") ?? count(node.points, "point");
    const light = () => {
      const box = this.#boxOf(node);
      setSession({ lit: { box, points: scene.points.filter((p) => !p.test && holds(box, [p.x, p.y])).slice(0, 300) } });
    };
    const dim = () => setSession({ lit: null });
    const face = button(
      {
        class: "face",
        title: `${title} ${named}; ${node.impurity}`,
        onclick: () => act({ look: { node: node.id, cut: null } }),
      },
      h(
        "strong",
        {},
        !node.question && node.color !== null && markerIcon(labels[node.color], colors[node.color]),
        title,
      ),
      h("small", {}, h("span", {}, counts), h("span", {}, node.impurity)),
      h(
        "span",
        { class: "shares" },
        ...(shares ?? []).map(({ n, i }) => h("i", { style: `flex:${n};background:${colors[i]}` })),
      ),
    );
    set(face, { onpointerenter: light, onfocus: light, onpointerleave: dim, onblur: dim });
    const toggle = () => {
      if (node.children.length === 0) return act({ look: { root: node.id } });
      this.#byHand.set(node.id, !unfolded);
      this.#draw();
    };
    const fold = button(
      { class: "fold", "aria-expanded": unfolded, "aria-label": `Branch under ${title}`, onclick: toggle },
      unfolded ? "−" : "+",
    );
    set(card, { "data-node": node.id, "data-leaf": !node.question, "aria-current": node.id === this.#current || null });
    fill(card, face, node.question && fold);
  }

  #lightPath() {
    const place = session.hover?.place;
    for (const { card, edge, at } of this.#drawn.values()) {
      const lit = Boolean(place && holds(this.#boxOf(at.node), place));
      card.classList.toggle("lit", lit);
      edge.classList.toggle("lit", lit);
    }
    reveal(this.#window, [...this.#drawn.values()].findLast(({ card }) => card.classList.contains("lit"))?.card);
  }
}

/** The line from a parent up to its "yes" or down to its "no". @param {Placed} child @param {Placed} parent */
function edgeTo({ x, y }, parent) {
  const [middle, yes] = [y + HEIGHT / 2, y < parent.y];
  return [
    svg("path", { d: `M${parent.x + 8} ${parent.y + HEIGHT / 2}H${x - FORK}V${middle}H${x}` }),
    svg("text", { x: x - 3, y: middle + (yes ? -4 : 12) }, yes ? "yes" : "no"),
  ];
}

/** Let a node slide into the leaf that its branch has become. @param {HTMLElement} card @param {HTMLElement} [into] */
async function foldAway(card, into) {
  card.inert = true;
  card.classList.add("leaving");
  if (into) card.style.translate = into.style.translate;
  await Promise.allSettled(card.getAnimations().map(({ finished }) => finished));
  card.remove();
}

/** @param {AbortSignal} signal */
export const diagram = (signal) => new Diagram(signal);
