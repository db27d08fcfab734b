/** One layer for each kind of mark that the server can put in a picture. */

import { edge, label, spotlight } from "./annotations.js";
import { linesOver, linesUnder } from "./lines.js";
import { centres, rings } from "./pins.js";
import { area, boxes, raster } from "./regions.js";

/** @typedef {(stage: import("../plot/stage.js").Stage, mark: import("../state/types.js").Mark) => void} Layer */

/** Under the points or over them, each from the bottom up. @type {Record<"under" | "over", Record<string, Layer>>} */
const LAYERS = {
  under: { raster, boxes, area, lines: linesUnder },
  over: { lines: linesOver, spotlight, rings, centres, edge, label },
};

/**
 * @param {import("../plot/stage.js").Stage} stage
 * @param {import("../state/types.js").Mark[]} marks
 * @param {"under" | "over"} level
 */
export function drawMarks(stage, marks, level) {
  for (const [kind, layer] of Object.entries(LAYERS[level])) {
    for (const mark of marks) if (mark.kind === kind) layer(stage, mark);
  }
}
