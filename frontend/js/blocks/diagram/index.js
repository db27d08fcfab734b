/** A tree's diagram, linked to the plot both ways. Large trees fold and zoom. */

import { button, fill, h, onResize, svg } from "../../lib/dom.js";
import { clamp } from "../../lib/format.js";
import { iconButton } from "../../lib/icons.js";
import { LIGHT } from "../../lib/theme.js";
import { markerIcon } from "../../plot/markers.js";
import { act } from "../../state/panels.js";
import { scene, session, watch } from "../../state/store.js";
import { offerPicture } from "../pictures.js";
import { reveal } from "../table.js";
import { arrange } from "./arrange.js";
import { diagramPicture, LEGEND, whatIsLeftOut } from "./drawing.js";
import { pathTo, pathWhile, rootOf } from "./layout.js";
import { holds, NodeView } from "./node.js";

/** @import {BlockView} from "../index.js" */
/** @import {Class} from "./cards.js" */
/** @import {Node, Nodes, Placed} from "./layout.js" */
/** @import {Block, Fit, Pair, View} from "../../state/types.js" */

/** In the order of the rail's classes, which the server does not know. @param {Fit} fit @returns {Class[]} */
function classesOf({ reply, scene }) {
  const classes = reply.classes.map((name, index) => ({ name, index, label: scene.classes.indexOf(name) }));
  return classes.sort((a, b) => a.label - b.label);
}

/** @implements {BlockView} */
class Diagram {
  /** @type {{block: Block, fit: Fit} | null} */ #shown = null;
  /** @type {Nodes} */ #nodes = new Map();
  /** @type {Map<number, NodeView>} */ #views = new Map();
  /** Questions unfolded by hand, the latest first. @type {number[]} */ #opened = [];
  /** Questions folded by hand. @type {Set<number>} */ #closed = new Set();
  /** The path that was last asked for, to which the others give way. @type {() => number[]} */ #foremost = () => [];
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
  #legend = h("p", { class: "class-keys" });
  #unfold = button({ onclick: () => this.#unfoldAll(this.#fitted) });
  #back = button({ onclick: () => this.#backToRoot() }, "Back to the root");

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const tools = h(
      "div",
      { class: "tools" },
      this.#back,
      this.#unfold,
      iconButton("minus", "Zoom out", () => this.#zoomBy(0.8)),
      iconButton("plus", "Zoom in", () => this.#zoomBy(1.25)),
    );
    const room = h("div", { class: "room" }, this.#window);
    this.element = h("div", { class: "diagram" }, room, h("footer", {}, this.#legend, tools));
    onResize(room, () => this.#refit(), signal);
    watch(
      () => [session.theme],
      () => this.#draw(),
      signal,
    );
    watch(
      () => [scene.probe],
      () => this.#followPin(),
      signal,
    );
    watch(
      () => [session.hover],
      () => this.#lightPath(),
      signal,
    );
  }

  /** @param {Block} block @param {Fit} fit */
  show(block, fit) {
    if (fit.reply.subject !== this.#shown?.fit.reply.subject) this.#forgetFolds();
    const moved = block.current !== this.#shown?.block.current;
    this.#shown = { block, fit };
    this.#nodes = new Map(block.nodes.map((/** @type {Node} */ node) => [node.id, node]));
    this.#back.hidden = !block.back;
    if (moved) this.#foremost = () => pathTo(this.#nodes, block.current);
    this.#draw();
    if (moved) reveal(this.#window, this.#views.get(block.current)?.element);
  }

  /** Whether the tree is kept within its window. */
  get #fitted() {
    return !this.#everything && this.#zoom === null;
  }

  /** @param {Pair | null | undefined} place */
  #pathOf(place) {
    return place && this.#shown ? pathWhile(this.#nodes, (node) => holds(node, place)) : [];
  }

  #followPin() {
    for (const id of this.#pathOf(scene.probe)) this.#closed.delete(id);
    this.#foremost = () => this.#pathOf(scene.probe);
    this.#draw();
  }

  #forgetFolds() {
    this.#opened = [];
    this.#closed.clear();
    this.#foremost = () => [];
  }

  /** Nodes do not slide here, since their old places may lie outside the new room. */
  #refit() {
    this.#draw();
    for (const slide of this.#sheet.getAnimations({ subtree: true })) slide.finish();
  }

  /** @param {number} id */
  #open(id) {
    this.#closed.delete(id);
    this.#opened = [...new Set([id, ...this.#opened])];
    this.#foremost = () => pathTo(this.#nodes, id);
  }

  #backToRoot() {
    this.#forgetFolds();
    this.#foremost = () => [rootOf(this.#nodes).id];
    this.#window.focus();
    act(this.#shown?.block.back);
  }

  /** @param {Node} top */
  #climb(top) {
    const parent = pathTo(this.#nodes, top.id).at(-2);
    if (parent === undefined) return this.#backToRoot();
    this.#open(parent);
    this.#draw();
    this.#views.get(parent)?.focus();
  }

  /** @param {Node} node */
  #toggle({ id, children, more }) {
    if (more) return act(more);
    if (this.#views.has(children[0])) this.#closed.add(id);
    else this.#open(id);
    this.#draw();
    reveal(this.#window, (this.#views.get(children[0]) ?? this.#views.get(id))?.element);
  }

  /** @param {boolean} everything */
  #unfoldAll(everything) {
    this.#everything = everything;
    this.#zoom = null;
    this.#forgetFolds();
    this.#draw();
    this.#centre();
  }

  #centre() {
    const { x = 0 } = this.#views.get(rootOf(this.#nodes).id)?.placed ?? {};
    this.#window.scrollTo(x * this.#scale - this.#window.clientWidth / 2, 0);
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#window;
    const before = this.#scale;
    this.#zoom = clamp(before * factor, 0.1, 3);
    this.#draw();
    const grown = this.#zoom / before;
    this.#window.scrollTo(
      (scrollLeft + clientWidth / 2) * grown - clientWidth / 2,
      (scrollTop + clientHeight / 2) * grown - clientHeight / 2,
    );
  }

  #draw() {
    if (!this.#shown || this.element.clientWidth === 0) return;
    const { block, fit } = this.#shown;
    const classes = block.nodes[0].counts ? classesOf(fit) : [];
    const keys = classes.map(({ name, label }) => h("span", {}, markerIcon(label, session.theme.classes[label]), name));
    fill(this.#legend, keys.length > 0 && LEGEND, ...keys);

    const room = { width: this.#window.offsetWidth - 2, height: this.#window.offsetHeight - 2 };
    const wished = [block.current, ...this.#opened].map((id) => pathTo(this.#nodes, id));
    const paths = [this.#foremost(), this.#pathOf(scene.probe), ...wished];
    const layout = arrange(this.#nodes, classes, room, { paths, closed: this.#closed, everything: this.#everything });
    this.#scale = this.#zoom ?? layout.scale;
    this.#extent.style.cssText = `width:${layout.width * this.#scale}px;height:${layout.height * this.#scale}px`;
    this.#sheet.style.scale = String(this.#scale);
    fill(this.#unfold, this.#fitted ? "Unfold all" : "Fold to fit");
    const needless = this.#fitted && layout.placed.length === this.#nodes.size;
    if (needless && this.#unfold.matches(":focus")) this.#window.focus();
    this.#unfold.classList.toggle("needless", needless);
    this.#place(layout.placed, fit.reply.boundary.view, classes, block.current);
    this.#lightPath();
    const caption = whatIsLeftOut(layout);
    offerPicture(this.element, "Tree diagram", async () => diagramPicture(layout, classes, LIGHT), { caption });
  }

  /** @param {Placed[]} placed @param {View} plotted @param {Class[]} classes @param {number | null} current */
  #place(placed, plotted, classes, current) {
    const before = this.#views;
    const parents = new Set(placed.map(({ parent }) => parent));
    this.#views = new Map();
    /** @type {Element} */
    let previous = this.#edges;
    for (const at of placed) {
      const view =
        before.get(at.node.id) ??
        new NodeView(
          at,
          plotted,
          (node) => this.#toggle(node),
          (node) => this.#climb(node),
        );
      view.show(at, plotted, classes, { unfolded: parents.has(at), current: at.node.id === current });
      // Tab and a screen reader go through the tree in the elements' order.
      const inOrder = previous.compareDocumentPosition(view.element) === previous.DOCUMENT_POSITION_FOLLOWING;
      if (!inOrder) previous.after(view.element);
      if (!view.edge.isConnected) this.#edges.append(view.edge);
      previous = view.element;
      this.#views.set(at.node.id, view);
    }
    for (const [id, view] of before) {
      if (this.#views.has(id)) continue;
      let above = view.placed.parent;
      while (above && !this.#views.has(above.node.id)) above = above.parent;
      view.leave(this.#views.get(above?.node.id ?? -1));
    }
  }

  #lightPath() {
    const path = this.#pathOf(scene.probe ?? session.hover?.place).filter((id) => this.#views.has(id));
    for (const [id, view] of this.#views) view.light(path.includes(id));
    reveal(this.#window, this.#views.get(path.at(-1) ?? -1)?.element);
  }
}

/** @param {AbortSignal} signal */
export const diagram = (signal) => new Diagram(signal);
