/** A sheet whose pen writes SVG. */

import { svg } from "../lib/dom.js";
import { FONT } from "../lib/theme.js";
import { paintOf, SHAPES } from "../plot/markers.js";
import { printable } from "../plot/text.js";

/** @import {Marker} from "../plot/markers.js" */
/** @import {Fill, Pen, Stroke, Type} from "../plot/pen.js" */
/** @import {Sheet} from "./slide.js" */

/** @param {number} pixels */
const round = (pixels) => Math.round(100 * pixels) / 100;

/** @param {number[]} path */
function traced(path) {
  let d = "";
  for (let i = 0, lifted = true; i < path.length; i += 2) {
    const gap = !Number.isFinite(path[i] + path[i + 1]);
    if (!gap) d += `${lifted ? "M" : "L"}${round(path[i])} ${round(path[i + 1])}`;
    lifted = gap;
  }
  return d;
}

/** @param {Fill} style */
const filled = ({ color, alpha = 1 }) => ({ fill: color, opacity: alpha < 1 && alpha.toFixed(3) });

/** @param {Stroke} style */
const stroked = ({ color, alpha, width, dash = [] }) => ({
  ...filled({ color: "none", alpha }),
  stroke: color,
  "stroke-width": round(width),
  "stroke-dasharray": dash.length > 0 && dash.map(round).join(" "),
});

/** @param {number} x0 @param {number} y0 @param {number} x1 @param {number} y1 */
const box = (x0, y0, x1, y1) => ({
  x: round(Math.min(x0, x1)),
  y: round(Math.min(y0, y1)),
  width: round(Math.abs(x1 - x0)),
  height: round(Math.abs(y1 - y0)),
});

/** The older spelling of a link, which slide programs and drawing programs all read. @param {Element} element @param {string} to */
function linked(element, to) {
  element.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", to);
  return element;
}

/** @param {string} text an SVG document */
export const parsed = (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement;

/** @param {Element} picture */
export const sizeOf = (picture) => ({
  width: Number(picture.getAttribute("width")),
  height: Number(picture.getAttribute("height")),
});

/** @implements {Sheet} */
export class SvgSheet {
  #definitions = svg("defs");
  /** @type {Map<Marker, string>} */
  #markers = new Map();
  #axes;
  #root;
  /** @type {Element} */
  #target;

  /** @param {{width: number, height: number}} size @param {string} title @param {string} [axes] of its plots, as Plotly wrote them */
  constructor({ width, height }, title, axes) {
    const style = { "font-family": FONT, "font-weight": 600, "stroke-linejoin": "round", "stroke-linecap": "round" };
    const size = { width, height, viewBox: `0 0 ${width} ${height}` };
    this.#root = svg("svg", { ...size, ...style }, svg("title", {}, printable(title)), this.#definitions);
    this.#root.setAttributeNS("http://www.w3.org/2000/xmlns/", "xmlns:xlink", "http://www.w3.org/1999/xlink");
    this.#target = this.#root;
    this.#axes = axes ? this.#define(svg("g", { "font-weight": 400 }, ...parsed(axes).children)) : "";
  }

  /** Put a whole SVG picture with its corner at x, y. @param {Element} picture @param {number} x @param {number} y */
  place(picture, x, y) {
    this.#target.append(svg("g", { transform: `translate(${x} ${y})`, "font-weight": 400 }, picture));
  }

  /** @param {Element} element @returns {string} a link to it */
  #define(element) {
    element.id = `d${this.#definitions.childElementCount}`;
    this.#definitions.append(element);
    return `#${element.id}`;
  }

  /** @param {string} link @param {number} x @param {number} y */
  #use(link, x, y) {
    this.#target.append(linked(svg("use", { x: round(x), y: round(y) }), link));
  }

  /** @type {Sheet["plot"]} */
  plot(x, y, margin, frame, draw) {
    this.#use(this.#axes, x, y);
    this.inset(x + margin.l, y + margin.t, frame, draw, "plot");
  }

  /** Have `draw` work from a corner at x, y, and within a size. @param {number} x @param {number} y @param {{width: number, height: number}} size @param {() => void} draw */
  inset(x, y, { width, height }, draw, kind = "inset") {
    const clip = this.#define(svg("clipPath", {}, svg("rect", { width, height })));
    const transform = `translate(${round(x)} ${round(y)})`;
    this.#target = this.#root.appendChild(svg("g", { class: kind, transform, "clip-path": `url(${clip})` }));
    draw();
    this.#target = this.#root;
  }

  /** @type {Pen["stroke"]} */
  stroke(path, style) {
    this.#target.append(svg("path", { d: traced(path), ...stroked(style) }));
  }

  /** @type {Pen["fill"]} */
  fill(path, style) {
    this.#target.append(svg("path", { d: traced(path), ...filled(style) }));
  }

  /** Crisp edges, or a seam would show between neighbours. @type {Pen["rect"]} */
  rect(x0, y0, x1, y1, style) {
    this.#target.append(svg("rect", { ...box(x0, y0, x1, y1), ...filled(style), "shape-rendering": "crispEdges" }));
  }

  /** @type {Pen["circle"]} */
  circle(x, y, radius, style) {
    this.#target.append(svg("circle", { cx: round(x), cy: round(y), r: round(radius), ...stroked(style) }));
  }

  /** @type {Pen["marker"]} */
  marker(x, y, marker) {
    let link = this.#markers.get(marker);
    if (!link) {
      const { fill, stroke, width, radius } = paintOf(marker);
      const paint = { ...stroked({ color: stroke, width: width / radius, alpha: marker.alpha }), fill };
      link = this.#define(svg("path", { d: SHAPES[marker.shape], transform: `scale(${round(radius)})`, ...paint }));
      this.#markers.set(marker, link);
    }
    this.#use(link, x, y);
  }

  /** @param {number} x @param {number} y @param {string} text @param {Type & {weight?: number}} type */
  text(x, y, text, { size, align = "center", halo, weight, ...style }) {
    // Slide programs know neither dominant-baseline nor paint-order, so both are done by hand.
    const anchor = { left: "start", center: "middle", right: "end" }[align];
    const place = { x: round(x), y: round(y + 0.34 * size), "font-size": round(size), "text-anchor": anchor };
    const paints = [...(halo ? [stroked({ color: halo, width: size / 3 })] : []), filled(style)];
    this.#target.append(
      ...paints.map((paint) => svg("text", { ...place, "font-weight": weight, ...paint }, printable(text))),
    );
  }

  /** @type {Pen["image"]} */
  image(image, x0, y0, x1, y1, smooth) {
    const look = { preserveAspectRatio: "none", style: !smooth && "image-rendering:pixelated" };
    this.#target.append(linked(svg("image", { ...box(x0, y0, x1, y1), ...look }), image.toDataURL()));
  }

  toString() {
    return new XMLSerializer().serializeToString(this.#root);
  }
}
