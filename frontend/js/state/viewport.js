/** Zooming and panning the view that all plots share. */

import { catalog } from "./catalog.js";
import { viewAround } from "./scene.js";
import { scene, show } from "./store.js";

/** @import {Pair, View} from "./types.js" */

/** Show a view, unless it leaves the coordinates' range or is too narrow for floating point. @param {View} view */
function showView(view) {
  const usable = [view.x, view.y].every(([low, high]) => {
    const size = Math.max(Math.abs(low), Math.abs(high));
    return size <= 2 * catalog.limits.coordinate && high - low > Math.max(1e-12 * size, 1e-300);
  });
  if (usable) show({ view });
}

/** @param {number} factor above 1 shows more @param {Pair} [around] the place that stays put */
export function zoom(factor, around) {
  /** @param {Pair} range @param {number} [fixed] @returns {Pair} */
  const scaled = ([low, high], fixed = (low + high) / 2) => [
    fixed + (low - fixed) * factor,
    fixed + (high - fixed) * factor,
  ];
  showView({ x: scaled(scene.view.x, around?.[0]), y: scaled(scene.view.y, around?.[1]) });
}

/** Slide the view so that the place `from` comes to lie where `to` is now. @param {Pair} from @param {Pair} to */
export function pan(from, to) {
  const { x, y } = scene.view;
  const dx = from[0] - to[0];
  const dy = from[1] - to[1];
  showView({ x: [x[0] + dx, x[1] + dx], y: [y[0] + dy, y[1] + dy] });
}

export const frameAllPoints = () => show({ view: viewAround(scene.points) });
