/** The rectangle that a plot draws in, and the way between its pixels and the data's units. */

/** @import {Pair, Scene, View} from "../state/types.js" */

/** A view without a share of itself at each edge. Named ticks need their room. @param {View} view @param {number} share @param {Scene["axes"]} axes @returns {View} */
export function trimmed({ x, y }, share, axes) {
  /** @param {Pair} range @returns {Pair} */
  const inner = ([low, high]) => [low + share * (high - low), high - share * (high - low)];
  return { x: axes.x.ticks ? x : inner(x), y: axes.y.ticks ? y : inner(y) };
}

export class Frame {
  /**
   * @param {View} view shown in full; with `equal`, one axis shows more so that both have one scale
   * @param {boolean} equal
   * @param {number} width
   * @param {number} height
   */
  constructor(view, equal, width, height) {
    this.width = width;
    this.height = height;
    const unit = Math.max((view.x[1] - view.x[0]) / width, (view.y[1] - view.y[0]) / height);
    /** @param {Pair} range @param {number} pixels @returns {Pair} */
    const widened = ([low, high], pixels) => [(low + high - unit * pixels) / 2, (low + high + unit * pixels) / 2];
    this.x = equal ? widened(view.x, width) : view.x;
    this.y = equal ? widened(view.y, height) : view.y;
  }

  /** @param {number} x */
  px(x) {
    return ((x - this.x[0]) / (this.x[1] - this.x[0])) * this.width;
  }

  /** @param {number} y */
  py(y) {
    return ((this.y[1] - y) / (this.y[1] - this.y[0])) * this.height;
  }

  /** The place under a pixel, without the digits that are far finer than a pixel. @param {Pair} pixel @returns {Pair} */
  place([px, py]) {
    /** @param {Pair} range @param {number} share */
    const along = ([low, high], share) => {
      const value = low + share * (high - low);
      const digits = Math.ceil(Math.log10(Math.abs(value) / (high - low) || 1)) + 5;
      return Number(value.toPrecision(Math.min(Math.max(digits, 1), 17)));
    };
    return [along(this.x, px / this.width), along(this.y, 1 - py / this.height)];
  }

  /**
   * Pixels from a mark's places, which are fractions of the view that it was made for. A null lifts the pen.
   * @param {View} view
   * @param {(number | null)[]} fractions u, v, u, v, …
   */
  pixels(view, fractions) {
    const left = this.px(view.x[0]);
    const bottom = this.py(view.y[0]);
    const width = this.px(view.x[1]) - left;
    const height = this.py(view.y[1]) - bottom;
    return fractions.map((share, i) => (share === null ? NaN : i % 2 ? bottom + share * height : left + share * width));
  }
}
