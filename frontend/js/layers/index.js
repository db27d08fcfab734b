/** One layer for each kind of mark that the server can put in a picture. */

import { arrow, edge, label, numbers, spotlight } from "./annotations.js";
import { heat } from "./heat.js";
import { lines } from "./lines.js";
import { pies } from "./pies.js";
import { centres, rings } from "./pins.js";
import { area, boxes, raster } from "./regions.js";
import { links, tags } from "./ties.js";

/** @import {Stage} from "../plot/stage.js" */
/** @import {Mark} from "../state/types.js" */
/** @typedef {(stage: Stage, mark: Mark) => void} Layer */

const UNDER_THE_POINTS = { raster, heat, boxes, area, lines, links };
const OVER_THE_POINTS = { spotlight, pies, rings, centres, tags, edge, arrow, numbers, label };
/** From the bottom up. @type {Record<string, Layer>} */
const LAYERS = { ...UNDER_THE_POINTS, ...OVER_THE_POINTS };

/** A regression's curve runs through the thick of the points, so it goes over them too. @param {Mark} mark */
export const liesOver = (mark) => mark.kind in OVER_THE_POINTS || mark.style === "fit";

/** @param {Stage} stage @param {Mark[]} marks @param {"under" | "over"} level beside the points */
export function drawMarks(stage, marks, level) {
  for (const [kind, layer] of Object.entries(LAYERS)) {
    for (const mark of marks) if (mark.kind === kind && liesOver(mark) === (level === "over")) layer(stage, mark);
  }
}
