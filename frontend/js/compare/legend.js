/** The key to the disagreement map. */

import { h } from "../lib/dom.js";
import { clusterColor } from "../lib/theme.js";
import { markerIcon } from "../plot/markers.js";
import { nameOf } from "../state/panels.js";
import { scene, session } from "../state/store.js";

/** @import {Panel} from "../state/types.js" */

/** @param {string} kind @param {string} color @param {Node | string} [content] */
function swatch(kind, color, content) {
  const element = h("span", { class: `swatch ${kind}` }, content);
  element.style.setProperty("--swatch", color);
  return element;
}

/** @param {Node} sign @param {string} text */
const item = (sign, text) => h("li", {}, sign, h("span", {}, text));

/** @param {Panel[]} panels those on the map @param {string[]} classes those that they learned */
export function legendItems(panels, classes) {
  const [{ theme }, { task }] = [session, panels[0]];
  const test = scene.points.some(({ test }) => test)
    ? [item(swatch("bare", theme.plain, markerIcon(0, theme.plain, true)), "Test point")]
    : [];
  if (task === "regression") {
    const curves = panels.map((panel, i) =>
      item(swatch("curve", clusterColor(theme, i), String(i + 1)), nameOf(panel)),
    );
    return [item(swatch("band", theme.neutral), "Between the lowest and the highest curve"), ...curves, ...test];
  }
  const all = panels.length > 2 ? "All" : "Both";
  const agreed = scene.classes.flatMap((name, i) =>
    classes.includes(name)
      ? item(swatch("region", theme.classes[i], markerIcon(i, theme.classes[i])), `${all} say ${name}`)
      : [],
  );
  return [
    item(
      swatch("disputed", theme.neutral),
      panels.length > 3 ? "They differ; stronger where more dissent" : "They differ",
    ),
    ...(task === "classification"
      ? agreed
      : [item(swatch("region", theme.paper), `${all} agree`), item(swatch("border", theme.ink), "A model's boundary")]),
    ...test,
  ];
}
