/** A few named values, as bars up and down from 0. The nth bar has the colour of a chart's nth curve. */

import { h, onResize, set, svg } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { LIGHT } from "../lib/theme.js";
import { widthOf, within } from "../plot/text.js";
import { session, watch } from "../state/store.js";
import { seriesColor } from "./chart-figure.js";
import { offerPicture, svgPicture, svgText } from "./pictures.js";

/** @import {Theme} from "../lib/theme.js" */
/** @import {BlockView} from "./index.js" */
/** @typedef {{title: string, items: {label: string, value: number}[], reach: number}} Bars */

const SAVED = { width: 720, height: 300 };
const WIDEST_BAR = 44;

/**
 * Each value is written across the axis from its bar, where there is always room; upright if the bars stand close.
 * @param {Bars} bars
 * @param {{width: number, height: number}} size
 * @param {Theme} theme
 * @param {number} type
 */
function drawing({ title, items, reach }, { width, height }, theme, type) {
  const top = 1.7 * type;
  const bottom = height - 1.6 * type;
  const axis = (top + bottom) / 2;
  const slot = width / items.length;
  const thickness = Math.min(0.7 * slot, WIDEST_BAR);
  const longest = Math.max(reach, ...items.map(({ value }) => Math.abs(value))) || 1;
  const small = { size: 0.92 * type, weight: 400, color: theme.ink };
  const upright = items.some(({ value }) => widthOf(number(value, 2), small.size, small.weight) > slot - 3);

  const columns = items.map(({ label, value }, i) => {
    const x = (i + 0.5) * slot;
    const color = seriesColor(i, theme);
    const ink = value === 0 ? theme.muted : theme.ink;
    const name = svgText(x, height - 0.7 * type, label, {
      size: type,
      weight: value ? 600 : 400,
      color: ink,
      anchor: "middle",
    });
    const y = axis + (value < 0 ? -1 : 1) * (upright && value ? 0.4 : 1) * type;
    const turned = upright && value !== 0;
    const anchor = value < 0 ? "start" : "end";
    const figure = svgText(x, y, number(value, 2), { ...small, color: ink, anchor: turned ? anchor : "middle" });
    if (turned) set(figure, { transform: `rotate(-90 ${x} ${y})` });
    if (value === 0) {
      const ring = svg("circle", {
        cx: x,
        cy: axis,
        r: 0.28 * type,
        fill: theme.paper,
        stroke: color,
        "stroke-width": 1.5,
      });
      return [ring, figure, name];
    }
    const length = Math.max((Math.abs(value) / longest) * (axis - top), 1.5);
    const box = { x: x - thickness / 2, y: value > 0 ? axis - length : axis, width: thickness, height: length };
    return [svg("rect", { ...box, rx: 1.5, fill: color }), figure, name];
  });
  return [
    svgText(0, 0.7 * type, within(title, type, width), { size: type, weight: 600, color: theme.ink }),
    svg("path", { d: `M0 ${axis}H${width}`, stroke: theme.muted, "stroke-opacity": 0.5 }),
    ...columns.flat(),
  ];
}

/** @param {AbortSignal} signal @returns {BlockView} */
export function bars(signal) {
  const picture = svg("svg", { "aria-hidden": true });
  const element = h("div", { class: "bars", role: "img" }, picture);
  /** @type {Bars | null} */
  let shown = null;
  let size = { width: 0, height: 0 };
  const draw = () => {
    if (!shown || size.width === 0) return;
    const type = Math.round(Number.parseFloat(getComputedStyle(element).fontSize) * (size.width > 400 ? 0.92 : 0.85));
    picture.replaceChildren(...drawing(shown, size, session.theme, type));
  };
  const resize = (/** @type {DOMRectReadOnly} */ box) => {
    size = box;
    draw();
  };
  onResize(element, resize, signal);
  watch(() => [session.theme, session.presenting], draw, signal);
  return {
    element,
    show(block) {
      const bars = /** @type {Bars} */ (/** @type {unknown} */ (block));
      const values = bars.items.map(({ label, value }) => `${label}: ${number(value, 2)}`);
      set(element, { "aria-label": `${bars.title}. ${values.join(", ")}` });
      offerPicture(element, bars.title, async () =>
        svgPicture(SAVED.width, SAVED.height, drawing(bars, SAVED, LIGHT, 14)),
      );
      shown = bars;
      draw();
    },
  };
}
