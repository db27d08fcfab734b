/** Layers of neurons, each a small picture of its own output, with the weights as lines between them. */

import { signColors } from "../../layers/heat.js";
import { button, fill, h, onResize, set, svg } from "../../lib/dom.js";
import { number } from "../../lib/format.js";
import { iconButton } from "../../lib/icons.js";
import { LIGHT } from "../../lib/theme.js";
import { act } from "../../state/panels.js";
import { session, watch } from "../../state/store.js";
import { offerPicture } from "../pictures.js";
import { inTurn } from "../turns.js";
import { drawNames, drawWeights, networkPicture, paintNeuron } from "./drawing.js";
import { layout } from "./layout.js";

/** @import {BlockView} from "../index.js" */
/** @import {Fit} from "../../state/types.js" */
/** @import {Heading, Layer, Neuron, Placed} from "./layout.js" */

/** Columns that stand closer than this are headed by a bare number. */
const HEADING_EMS = 10;

/** A title between − and +. Its buttons outlive replies, or one that came during a click would eat it. */
class Stepper {
  /** @type {Heading} */ #heading = { title: "" };
  #title = h("span");
  #buttons = {
    fewer: iconButton("minus", "", () => this.#press("fewer")),
    more: iconButton("plus", "", () => this.#press("more")),
  };
  element = h("div", { class: "stepper" }, this.#buttons.fewer, this.#title, this.#buttons.more);

  /** @param {Heading} heading */
  show(heading) {
    this.#heading = heading;
    fill(this.#title, heading.title);
    for (const way of /** @type {const} */ (["fewer", "more"])) {
      const offer = heading[way];
      // Not `disabled`, which would take the keyboard's focus away at the last press.
      const state = { hidden: !offer, "aria-disabled": !offer?.action };
      set(this.#buttons[way], { ...state, title: offer?.label, "aria-label": offer?.label });
    }
  }

  /** Quick presses add up, since each takes the action of the newest reply. @param {"fewer" | "more"} way */
  #press(way) {
    inTurn(() => {
      const action = this.#heading[way]?.action;
      if (action && this.element.isConnected) act(action);
    });
  }
}

/** One neuron's picture, as a button. */
class Square {
  /** @type {Neuron | null} */ neuron = null;
  #canvas = h("canvas", { "aria-hidden": true });
  element = button({ class: "neuron", onclick: () => this.neuron?.action && act(this.neuron.action) }, this.#canvas);

  /** @param {Placed} placed @param {Fit} fit */
  show({ neuron, x, y, side }, fit) {
    this.neuron = neuron;
    const { name, weights, action, current } = neuron;
    const weighed = weights.length ? `. Weights ${weights.map((weight) => number(weight, 2)).join(", ")}` : "";
    const state = action ? { "aria-pressed": current } : { "aria-disabled": true };
    set(this.element, { ...state, title: name, "aria-label": name + weighed });
    const place = { left: `${x - side / 2}px`, top: `${y - side / 2}px`, width: `${side}px`, height: `${side}px` };
    Object.assign(this.element.style, place);
    this.#canvas.width = this.#canvas.height = Math.ceil(side * devicePixelRatio);
    paintNeuron(this.#canvas, neuron, fit, session.theme);
  }
}

class NetworkView {
  /** @type {{layers: Layer[], fit: Fit} | null} */ #shown = null;
  /** @type {{heading: Stepper, squares: Square[], element: HTMLElement}[]} */ #columns = [];
  /** @type {ReturnType<typeof drawWeights>} */ #links = [];
  /** @type {Element | null} */ #pointedAt = null;
  #depth = new Stepper();
  #key = h("p", { class: "key" }, h("span", {}, "Negative"), h("i"), h("span", {}, "Positive"));
  #lines = svg("svg", { "aria-hidden": true });
  #field = h("div", { class: "field" });
  element = h(
    "div",
    { class: "network", role: "group", "aria-label": "Network" },
    h("header", {}, this.#depth.element, this.#key),
    this.#field,
  );

  /** @param {AbortSignal} signal */
  constructor(signal) {
    /** @param {Event} event */
    const enter = ({ target }) => this.#point(/** @type {Element} */ (target).closest(".neuron"));
    const leave = () => this.#point(null);
    set(this.#field, { onpointerover: enter, onpointerleave: leave, onfocusin: enter, onfocusout: leave });
    onResize(this.#field, () => this.#draw(), signal);
    watch(
      () => [session.theme],
      () => this.#draw(),
      signal,
    );
  }

  /** @type {BlockView["show"]} */
  show({ layers, heading }, fit) {
    this.#shown = { layers, fit };
    this.#depth.show(heading);
    this.element.style.setProperty(
      "--rows",
      String(Math.max(...layers.map((/** @type {Layer} */ l) => l.neurons.length))),
    );
    offerPicture(this.element, "Network", async () => networkPicture(layers, fit, LIGHT), { whole: true });
    this.#draw();
  }

  #draw() {
    if (!this.#shown) return;
    const { layers, fit } = this.#shown;
    const { theme } = session;
    const columns = layout(layers, { width: this.#field.clientWidth, height: this.#field.clientHeight });
    const cramped =
      columns[1][0].x - columns[0][0].x < HEADING_EMS * Number.parseFloat(getComputedStyle(this.element).fontSize);
    this.#columns = columns.map((column, i) => {
      const { heading, squares, element } = this.#columns[i] ?? {
        heading: new Stepper(),
        squares: [],
        element: h("div"),
      };
      const used = column.map((_, row) => squares[row] ?? new Square());
      heading.show(cramped && layers[i].size ? { ...layers[i], title: String(layers[i].size) } : layers[i]);
      heading.element.style.left = `${column[0].x}px`;
      for (const [row, square] of used.entries()) square.show(column[row], fit);
      fill(element, heading.element, ...used.map((square) => square.element));
      return { heading, squares: used, element };
    });
    this.#links = drawWeights(columns, theme);
    this.#lines.replaceChildren(...this.#links.map(({ line }) => line), ...drawNames(layers, columns, theme));
    fill(this.#field, this.#lines, ...this.#columns.map(({ element }) => element));
    const [below, above] = signColors(theme);
    this.#key.style.setProperty("--below", below);
    this.#key.style.setProperty("--above", above);
    this.#point(this.#pointedAt);
  }

  /** Let the weights of one neuron stand out: the one pointed at, or else a hidden one that is chosen. @param {Element | null} element */
  #point(element) {
    this.#pointedAt = element;
    const squares = this.#columns.flatMap((column) => column.squares);
    const hidden = this.#columns.slice(1, -1).flatMap((column) => column.squares);
    const square = squares.find((each) => each.element === element) ?? hidden.find(({ neuron }) => neuron?.current);
    for (const { line, from, to } of this.#links) {
      line.classList.toggle("aside", Boolean(square) && square?.neuron !== from && square?.neuron !== to);
    }
  }
}

/** @param {AbortSignal} signal @returns {BlockView} */
export const network = (signal) => new NetworkView(signal);
