/** A sheet whose pen paints pixels. */

import { h } from "../lib/dom.js";
import { CanvasPen } from "../plot/pen.js";

/** @import {Sheet} from "./slide.js" */

/** @param {string} picture an SVG document @param {number} density */
export async function painted(picture, density) {
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(picture)}` });
  await image.decode();
  const pen = new CanvasPen(h("canvas"));
  pen.reset(image, density);
  pen.context.drawImage(image, 0, 0);
  return pen.context.canvas;
}

/** @implements {Sheet} */
export class CanvasSheet extends CanvasPen {
  #axes = h("canvas");

  /** @param {{width: number, height: number}} size @param {number} density @param {string} axes as Plotly wrote them */
  static async of(size, density, axes) {
    const sheet = new CanvasSheet(h("canvas"));
    sheet.reset(size, density);
    // Painted once, since a video stamps them on every frame.
    sheet.#axes = await painted(axes, density);
    return sheet;
  }

  /** @type {Sheet["plot"]} */
  plot(x, y, margin, { width, height }, draw) {
    const { context, density } = this;
    this.image(this.#axes, x, y, x + this.#axes.width / density, y + this.#axes.height / density, true);
    context.save();
    context.translate(x + margin.l, y + margin.t);
    context.beginPath();
    context.rect(0, 0, width, height);
    context.clip();
    draw();
    context.restore();
  }
}
