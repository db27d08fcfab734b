/** The key to the disagreement map. */

import { h } from "../lib/dom.js";
import { clusterColor } from "../lib/theme.js";
import { markerIcon } from "../plot/markers.js";
import { scene, session } from "../state/store.js";
import { markedName } from "./wording.js";

/** @import {Theme} from "../lib/theme.js" */
/** @import {Mark, Panel} from "../state/types.js" */
/** @typedef {{text: string, classes: string[], boundary: {marks: Mark[]}}} Found the server's map, and the classes learned */

/**
 * @typedef {object} Key
 * @property {"disputed" | "region" | "band" | "border" | "curve" | "test"} kind "test" is a hollow shape on no swatch
 * @property {string} text
 * @property {(theme: Theme) => string} color
 * @property {number} [shape] of a point that stands on the swatch
 * @property {string} [tag] the number that a curve bears
 */

/** @param {Panel[]} panels @returns {Key[]} */
const curveKeys = (panels) => [
  { kind: "band", text: "Between the lowest and the highest curve", color: (theme) => theme.neutral },
  ...panels.map(
    /** @returns {Key} */ (panel, i) => ({
      kind: "curve",
      text: markedName(panel),
      color: (theme) => clusterColor(theme, i),
      tag: String(i + 1),
    }),
  ),
];

/** @param {Panel[]} panels @param {string[]} classes @returns {Key[]} */
function regionKeys(panels, classes) {
  const all = panels.length > 2 ? "All" : "Both";
  const differ = panels.length > 3 ? "They differ; stronger where more dissent" : "They differ";
  /** @type {Key[]} */
  const keys = [{ kind: "disputed", text: differ, color: (theme) => theme.neutral }];
  if (panels[0].task !== "classification") {
    keys.push({ kind: "region", text: `${all} agree`, color: (theme) => theme.paper });
    keys.push({ kind: "border", text: "A model’s boundary", color: (theme) => theme.ink });
  }
  for (const [shape, name] of panels[0].task === "classification" ? scene.classes.entries() : []) {
    if (!classes.includes(name)) continue;
    keys.push({ kind: "region", text: `${all} say ${name}`, color: (theme) => theme.classes[shape], shape });
  }
  return keys;
}

/** @param {Panel[]} panels @returns {Key[]} */
const ringKeys = (panels) => [
  {
    kind: "test",
    text: panels.length > 2 ? "They differ; larger where more dissent" : "They differ",
    color: (theme) => theme.accent,
    shape: 0,
  },
];

/** @param {Panel[]} panels those on the map @param {Found} map */
export function keysFor(panels, { classes, boundary }) {
  const onlyAtPoints = boundary.marks.some(({ kind }) => kind === "rings");
  const ofPlaces = panels[0].task === "regression" ? curveKeys : regionKeys;
  const keys = onlyAtPoints ? ringKeys(panels) : ofPlaces(panels, classes);
  if (scene.points.some(({ test }) => test)) {
    keys.push({ kind: "test", text: "Test point", color: (theme) => theme.plain, shape: 0 });
  }
  return keys;
}

/** @param {Key} key */
export function legendItem({ kind, text, color, shape, tag }) {
  const ink = color(session.theme);
  const swatch = h(
    "span",
    { class: `swatch ${kind}` },
    shape === undefined ? tag : markerIcon(shape, ink, kind === "test"),
  );
  swatch.style.setProperty("--swatch", ink);
  return h("li", {}, swatch, h("span", {}, text));
}
