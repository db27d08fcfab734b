/** One view for each kind of block that an explanation can hold. */

import { chart } from "./chart.js";
import { diagram } from "./diagram.js";
import { confusion } from "./scores.js";
import { strip } from "./strip.js";
import { surface } from "./surface.js";
import { table } from "./table.js";
import { buttons, facts, field, text } from "./words.js";

/**
 * @typedef {object} BlockView
 * @property {HTMLElement} element
 * @property {(block: import("../state/types.js").Block, fit: import("../state/types.js").Fit) => void} show
 */

/** A view lasts until its signal is aborted. @type {Record<string, (signal: AbortSignal) => BlockView>} */
export const BLOCKS = { text, facts, buttons, field, chart, table, strip, diagram, surface, confusion };
