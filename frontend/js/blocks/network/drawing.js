/** A network's weights and squares. The page and a saved picture are drawn by the same code. */

import { heatImage, signColors } from "../../layers/heat.js";
import { h, svg } from "../../lib/dom.js";
import { number } from "../../lib/format.js";
import { within } from "../../plot/text.js";
import { svgPicture, svgText } from "../pictures.js";
import { layout, NAME, NOTE, namesBeside } from "./layout.js";

/** @import {Theme} from "../../lib/theme.js" */
/** @import {Fit} from "../../state/types.js" */
/** @import {Layer, Neuron, Placed} from "./layout.js" */

const SAVED = { width: 720, height: 440 };
const HEADING = 28;
const SPARE = 64;
const KEY = "Solid lines are positive weights and dashed ones negative. A square is a neuron’s output.";
const STRONGEST = 0.75;
const TYPE = 11;

/** It thickens ever more slowly, so that one huge weight does not hide the rest. @param {number} weight */
const strengthOf = (weight) => Math.abs(weight) / (Math.abs(weight) + 2);

/** A line for each weight, weak ones first. A negative one is dashed as well as coloured. @param {Placed[][]} columns @param {Theme} theme */
export function drawWeights(columns, theme) {
  const links = columns
    .slice(1)
    .flatMap((column, before) =>
      column.flatMap((to) => to.neuron.weights.map((weight, j) => ({ from: columns[before][j], to, weight }))),
    );
  links.sort((a, b) => Math.abs(a.weight) - Math.abs(b.weight));
  return links.map(({ from, to, weight }) => {
    const start = from.x + from.side / 2;
    const end = to.x - to.side / 2;
    const middle = (start + end) / 2;
    // Lines arrive side by side, in the order in which they left.
    const arrival = to.y + 0.35 * to.side * Math.tanh((from.y - to.y) / 160);
    const strength = strengthOf(weight);
    const line = svg(
      "path",
      {
        d: `M${start} ${from.y}C${middle} ${from.y} ${middle} ${arrival.toFixed(1)} ${end} ${arrival.toFixed(1)}`,
        fill: "none",
        stroke: signColors(theme)[Number(weight >= 0)],
        "stroke-width": (0.6 + 5 * strength ** 1.4).toFixed(2),
        "stroke-opacity": (0.3 + 0.7 * strength).toFixed(2),
        "stroke-dasharray": weight < 0 && "7 2",
        "stroke-linecap": "butt", // A saved page's round caps would close the gaps of a thick line.
      },
      svg("title", {}, `Weight ${number(weight)}`),
    );
    return { line, from: from.neuron, to: to.neuron };
  });
}

/**
 * The names of the inputs and outputs, and the notes under columns.
 * @param {Layer[]} layers
 * @param {Placed[][]} columns
 * @param {Theme} theme
 * @param {number} spare the room that names have to each side of the network
 */
export function drawNames(layers, columns, theme, spare = 0) {
  const type = { size: TYPE, weight: 400, color: theme.muted, anchor: "middle" };
  /** @param {Placed} at @param {string} text */
  const under = ({ x, y, side }, text) =>
    svgText(x, y + side / 2 + 9, within(text, TYPE, Math.max(side, 44) + 8 + 2 * spare, 400), type);
  /** @param {Placed} at */
  const beside = ({ x, y, side, neuron }) =>
    svgText(x + side / 2 + 6, y, within(neuron.name, TYPE, NAME - 2 + spare, 400), { ...type, anchor: "start" });
  return columns.flatMap((column, i) => {
    const { note } = layers[i];
    if (i === columns.length - 1 && namesBeside(column.length)) return column.map(beside);
    const roomy = column.length === 1 || column[1].y - column[0].y >= column[0].side + NOTE;
    if (i === 0 || i === columns.length - 1) return roomy ? column.map((at) => under(at, at.neuron.name)) : [];
    return note ? [under(column[column.length - 1], note)] : [];
  });
}

/** Paint a neuron's output over the whole of a canvas. @param {HTMLCanvasElement} canvas @param {Neuron} neuron @param {Fit} fit @param {Theme} theme */
export function paintNeuron(canvas, { heat, colors, curve }, { scene, reply }, theme) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const side = canvas.width;
  context.fillStyle = theme.paper;
  context.fillRect(0, 0, side, side);
  if (heat) {
    const ofClasses = colors?.map((index) => theme.classes[scene.classes.indexOf(reply.classes[index])]);
    context.drawImage(heatImage(heat, ofClasses ?? signColors(theme), STRONGEST), 0, 0, side, side);
  } else if (curve) paintCurve(context, curve, theme);
}

/** A curve, filled down or up to 0 in the colour of its sign. @param {CanvasRenderingContext2D} context @param {number[]} curve @param {Theme} theme */
function paintCurve(context, curve, theme) {
  const side = context.canvas.width;
  const line = new Path2D();
  for (const [i, value] of curve.entries()) line.lineTo((side * i) / (curve.length - 1), side * (0.5 - 0.42 * value));
  const area = new Path2D(line);
  area.lineTo(side, side / 2);
  area.lineTo(0, side / 2);
  const [below, above] = signColors(theme);
  const bySign = context.createLinearGradient(0, 0, 0, side);
  bySign.addColorStop(0.5, above);
  bySign.addColorStop(0.5, below);
  Object.assign(context, { fillStyle: bySign, strokeStyle: bySign, lineWidth: side / 24, globalAlpha: 0.3 });
  context.fill(area);
  context.globalAlpha = 1;
  context.stroke(line);
}

/** @param {Layer[]} layers @param {Fit} fit @param {Theme} theme */
export function networkPicture(layers, fit, theme) {
  const columns = layout(layers, SAVED);
  const squares = columns.flat().flatMap(({ neuron, x, y, side }) => {
    const canvas = h("canvas", { width: 3 * side, height: 3 * side });
    paintNeuron(canvas, neuron, fit, theme);
    const box = { x: x - side / 2, y: y - side / 2, width: side, height: side };
    const image = svg("image", box);
    // Slide programs know only the older name for a link.
    image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", canvas.toDataURL());
    return [image, svg("rect", { ...box, fill: "none", stroke: theme.plain })];
  });
  const type = { size: 13, weight: 600, color: theme.ink, anchor: "middle" };
  const headings = layers.map(({ title }, i) => svgText(SPARE + columns[i][0].x, HEADING / 3, title, type));
  const lines = drawWeights(columns, theme).map(({ line }) => line);
  const parts = [...lines, ...squares, ...drawNames(layers, columns, theme, SPARE)];
  const body = svg("g", { transform: `translate(${SPARE} ${HEADING})` }, ...parts);
  const [width, height] = [SAVED.width + 2 * SPARE, SAVED.height + 2 * HEADING];
  const key = svgText(width / 2, height - HEADING / 3, KEY, { ...type, weight: 400, color: theme.muted });
  return svgPicture(width, height, [...headings, body, key]);
}
