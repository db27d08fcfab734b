/** The few strokes that every layer is drawn with. A pen on a canvas is here; exports have one that writes SVG. */

import { FONT } from "../lib/theme.js";
import { paintOf, SHAPES } from "./markers.js";

/** @import {Marker} from "./markers.js" */

/**
 * A path is pixels x, y, x, y, …, with NaN where the pen lifts.
 *
 * @typedef {{color: string, alpha?: number}} Fill
 * @typedef {Fill & {width: number, dash?: number[]}} Stroke
 * @typedef {Fill & {size: number, align?: "left" | "center" | "right", halo?: string}} Type
 *
 * @typedef {object} Pen
 * @property {(path: number[], style: Stroke) => void} stroke
 * @property {(path: number[], style: Fill) => void} fill
 * @property {(x0: number, y0: number, x1: number, y1: number, style: Fill) => void} rect
 * @property {(x: number, y: number, radius: number, style: Stroke) => void} circle
 * @property {(x: number, y: number, marker: Marker) => void} marker
 * @property {(x: number, y: number, text: string, style: Type) => void} text centred on y
 * @property {(image: HTMLCanvasElement, x0: number, y0: number, x1: number, y1: number, smooth: boolean) => void} image
 */

const MOST_SPRITES = 1500;
/** @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();

/** Stamping a ready-made picture is several times quicker than filling and stroking. @param {Marker} marker @param {number} density */
function spriteOf(marker, density) {
  const key = [marker.shape, marker.color, marker.paper, marker.radius, marker.hollow, density].join();
  let sprite = sprites.get(key);
  if (!sprite) {
    if (sprites.size > MOST_SPRITES) sprites.clear();
    const { fill, stroke, width, radius } = paintOf(marker);
    const half = Math.ceil(1.65 * marker.radius * density);
    sprite = Object.assign(document.createElement("canvas"), { width: 2 * half, height: 2 * half });
    const context = /** @type {CanvasRenderingContext2D} */ (sprite.getContext("2d"));
    const outline = new Path2D(SHAPES[marker.shape]);
    context.setTransform(radius * density, 0, 0, radius * density, half, half);
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: width / radius, lineJoin: "round" });
    context.fill(outline);
    if (width) context.stroke(outline);
    sprites.set(key, sprite);
  }
  return sprite;
}

/** @implements {Pen} */
export class CanvasPen {
  density = 1;
  /** @type {WeakMap<Marker, HTMLCanvasElement>} */
  #sprites = new WeakMap();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** Wipe the canvas, and make it this large. @param {{width: number, height: number}} size */
  reset({ width, height }, density = devicePixelRatio) {
    const { canvas } = this.context;
    const pixels = { width: Math.round(width * density), height: Math.round(height * density) };
    if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
    if (density !== this.density) this.#sprites = new WeakMap();
    this.density = density;
    this.context.setTransform(density, 0, 0, density, 0, 0);
    this.context.clearRect(0, 0, width + 1, height + 1);
    Object.assign(this.context, { lineJoin: "round", lineCap: "round", textBaseline: "middle" });
  }

  /** @param {number[]} path */
  #trace(path) {
    this.context.beginPath();
    for (let i = 0, lifted = true; i < path.length; i += 2) {
      const gap = Number.isNaN(path[i] + path[i + 1]);
      if (!gap && lifted) this.context.moveTo(path[i], path[i + 1]);
      else if (!gap) this.context.lineTo(path[i], path[i + 1]);
      lifted = gap;
    }
  }

  /** @param {Stroke} style */
  #stroke({ color, width, alpha = 1, dash = [] }) {
    Object.assign(this.context, { strokeStyle: color, lineWidth: width, globalAlpha: alpha });
    this.context.setLineDash(dash);
    this.context.stroke();
  }

  /** @param {Fill} style */
  #load({ color, alpha = 1 }) {
    this.context.fillStyle = color;
    this.context.globalAlpha = alpha;
  }

  /** The nearest edge between the screen's own pixels, where nothing blurs and no seam shows. @param {number} at */
  #snap(at) {
    return Math.round(at * this.density) / this.density;
  }

  /** @type {Pen["stroke"]} */
  stroke(path, style) {
    this.#trace(path);
    this.#stroke(style);
  }

  /** @type {Pen["fill"]} */
  fill(path, style) {
    this.#trace(path);
    this.#load(style);
    this.context.fill();
  }

  /** @type {Pen["rect"]} */
  rect(x0, y0, x1, y1, style) {
    const left = this.#snap(x0);
    const top = this.#snap(y0);
    this.#load(style);
    this.context.fillRect(left, top, this.#snap(x1) - left, this.#snap(y1) - top);
  }

  /** @type {Pen["circle"]} */
  circle(x, y, radius, style) {
    this.context.beginPath();
    this.context.arc(this.#snap(x), this.#snap(y), radius, 0, 2 * Math.PI);
    this.#stroke(style);
  }

  /** @type {Pen["marker"]} */
  marker(x, y, marker) {
    let sprite = this.#sprites.get(marker);
    if (!sprite) {
      sprite = spriteOf(marker, this.density);
      this.#sprites.set(marker, sprite);
    }
    const size = sprite.width / this.density;
    this.context.globalAlpha = marker.alpha;
    this.context.drawImage(sprite, this.#snap(x) - size / 2, this.#snap(y) - size / 2, size, size);
  }

  /** @type {Pen["text"]} */
  text(x, y, text, { size, align = "center", halo, ...style }) {
    this.#load(style);
    // Setting a font has the browser work out the whole page's styles, so do it only for another size.
    const font = `600 ${Math.round(size)}px`;
    if (!this.context.font.startsWith(font)) this.context.font = `${font} ${FONT}`;
    this.context.textAlign = align;
    if (halo) {
      Object.assign(this.context, { strokeStyle: halo, lineWidth: size / 3 });
      this.context.setLineDash([]);
      this.context.strokeText(text, x, y);
    }
    this.context.fillText(text, x, y);
  }

  /** @type {Pen["image"]} */
  image(image, x0, y0, x1, y1, smooth) {
    Object.assign(this.context, { imageSmoothingEnabled: smooth, globalAlpha: 1 });
    this.context.drawImage(image, x0, y0, x1 - x0, y1 - y0);
  }
}
