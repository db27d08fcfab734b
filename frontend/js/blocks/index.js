/** One view for each kind of block that an explanation can hold. */

import { bars } from "./bars.js";
import { chart, charts } from "./chart.js";
import { choices } from "./choices.js";
import { code, formula } from "./code.js";
import { dendrogram } from "./dendrogram.js";
import { diagram } from "./diagram/index.js";
import { network } from "./network/index.js";
import { confusion, figures } from "./scores.js";
import { slider } from "./slider.js";
import { strip } from "./strip.js";
import { surface } from "./surface.js";
import { table } from "./table.js";
import { buttons, facts, field, text } from "./words.js";

/** @import {Block, Fit} from "../state/types.js" */

/**
 * @typedef {object} BlockView
 * @property {HTMLElement} element
 * @property {(block: Block, fit: Fit) => void} show
 */

/** A view lasts until its signal is aborted. @type {Record<string, (signal: AbortSignal) => BlockView>} */
export const BLOCKS = {
  text,
  facts,
  buttons,
  field,
  chart,
  charts,
  table,
  formula,
  code,
  strip,
  diagram,
  surface,
  confusion,
  figures,
  choices,
  slider,
  bars,
  dendrogram,
  network,
};

/** The blocks, with each run of charts as one block. @param {Block[]} blocks */
export function grouped(blocks) {
  /** @type {Block[]} */
  const groups = [];
  for (const block of blocks) {
    const last = groups.at(-1);
    if (block.kind !== "chart") groups.push(block);
    else if (last?.kind === "charts") last.items.push(block);
    else groups.push({ kind: "charts", items: [block] });
  }
  return groups;
}
