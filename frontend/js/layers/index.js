/** One layer for each kind of mark that the server can put in a picture. */

import { arrow, edge, label, numbers, spotlight } from "./annotations.js";
import { lines } from "./lines.js";
import * as boost from "./more-boost.js";
import * as clusters from "./more-clusters.js";
import * as curves from "./more-curves.js";
import * as net from "./more-net.js";
import { centres, rings } from "./pins.js";
import { area, boxes, raster } from "./regions.js";

/** @import {Stage} from "../plot/stage.js" */
/** @import {Mark} from "../state/types.js" */
/** @typedef {(stage: Stage, mark: Mark) => void} Layer */

/** From the bottom up. @type {Record<string, Layer>} */
const LAYERS = {
  raster,
  boxes,
  area,
  lines,
  spotlight,
  rings,
  centres,
  edge,
  arrow,
  numbers,
  label,
  ...boost.MORE,
  ...clusters.MORE,
  ...curves.MORE,
  ...net.MORE,
};
const OVER_THE_POINTS = [
  "spotlight",
  "rings",
  "centres",
  "edge",
  "arrow",
  "numbers",
  "label",
  ...boost.OVER,
  ...clusters.OVER,
  ...curves.OVER,
  ...net.OVER,
];

/** A regression's curve runs through the thick of the points, so it goes over them too. @param {Mark} mark */
export const liesOver = (mark) => OVER_THE_POINTS.includes(mark.kind) || mark.style === "fit";

/** @param {Stage} stage @param {Mark[]} marks @param {"under" | "over"} level beside the points */
export function drawMarks(stage, marks, level) {
  for (const [kind, layer] of Object.entries(LAYERS)) {
    for (const mark of marks) if (mark.kind === kind && liesOver(mark) === (level === "over")) layer(stage, mark);
  }
}
