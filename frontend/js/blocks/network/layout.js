/** Where a network's neurons stand: a column for each layer, spread over the room that there is. */

import { clamp } from "../../lib/format.js";

/** @import {Action, Mark} from "../../state/types.js" */

/**
 * @typedef {{label: string, action: Action | null}} Offer a button, which is disabled if it has no action
 * @typedef {{title: string, fewer?: Offer, more?: Offer}} Heading
 *
 * @typedef {object} Neuron
 * @property {string} name
 * @property {number[]} weights from each neuron of the column before
 * @property {Action | null} action
 * @property {boolean} current whether the plot shows it
 * @property {Mark} [heat] its output over the plane
 * @property {number[]} [colors] the classes whose colours stand for its negative and its positive
 * @property {number[]} [curve] its output along the x axis, from −1 to 1
 *
 * @typedef {Heading & {neurons: Neuron[], size?: number, note?: string | null}} Layer a hidden one has a `size`, and a `note` of any neurons left out
 * @typedef {{neuron: Neuron, x: number, y: number, side: number}} Placed by the middle of its square
 */

const LARGEST = 64;
/** The room beside the outer columns' squares, and for a line of words under a column. */
const EDGE = 4;
export const NOTE = 16;
/** The room for a name beside its square. */
export const NAME = 56;

/** Whether so many outputs leave no room for names under their squares. @param {number} outputs */
export const namesBeside = (outputs) => outputs > 5;

/** @param {Layer[]} layers @param {{width: number, height: number}} size @returns {Placed[][]} */
export function layout(layers, { width, height }) {
  const last = layers.length - 1;
  const room = height - (layers.some(({ note }) => note) ? NOTE : 0);
  const widest = Math.min((0.52 * width) / layers.length, LARGEST);
  const rows = Math.max(...layers.slice(0, last).map(({ neurons }) => neurons.length));
  const usual = Math.min((0.86 * room) / rows, widest);
  const outputs = layers[last].neurons.length;
  const beside = namesBeside(outputs);
  const output = clamp(room / outputs - (beside ? 5 : NOTE + 4), 8, 1.4 * widest);
  const left = EDGE + Math.max(usual, 40) / 2;
  const right = width - EDGE - (beside ? NAME + output / 2 : Math.max(output, 48) / 2);

  return layers.map(({ neurons }, column) => {
    const side = Math.round(column === last ? output : usual);
    const apart = Math.min(room / neurons.length, side + (column === 0 || column === last ? 2.2 * NOTE : 0.4 * side));
    return neurons.map((neuron, row) => ({
      neuron,
      x: Math.round(left + ((right - left) * column) / last),
      y: Math.round(room / 2 + (row - (neurons.length - 1) / 2) * apart),
      side,
    }));
  });
}
