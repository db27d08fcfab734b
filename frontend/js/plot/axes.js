/** A plot's axes and grid, as a Plotly layout. */

import { baseAxis, baseLayout, literal } from "../lib/plotly.js";

/** @import {Axis, Scene} from "../state/types.js" */
/** @import {Theme} from "../lib/theme.js" */
/** @import {Frame} from "./frame.js" */

const LONGEST_TICK = 10;

/** @param {string} text @param {number} most */
const shortened = (text, most) => ([...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text);

/**
 * Room for the ticks and titles. It depends on the data and not on the view, so that zooming moves nothing.
 * @param {Pick<Scene, "axes" | "source">} scene
 * @param {number} type the size of the ticks' type
 */
export function marginsFor({ axes, source }, type) {
  const named = axes.y.ticks && Math.min(Math.max(...axes.y.ticks.map((tick) => tick.length)), LONGEST_TICK);
  const title = titled(axes) ? 1.5 * type : 0;
  const [l, b] = [(named ?? (source.equal ? 3.4 : 5)) * 0.6 * type + 6 + title, 1.8 * type + title];
  return { l: Math.round(l), r: 8, t: 2, b: Math.round(b), pad: 2, autoexpand: false };
}

/** @param {Scene["axes"]} axes */
const titled = (axes) => axes.x.name !== "x" || axes.y.name !== "y";

/**
 * @param {Pick<Scene, "axes" | "source">} scene
 * @param {Frame} frame
 * @param {Theme} theme
 * @param {number} type
 */
export function axesLayout(scene, frame, theme, type) {
  const margin = marginsFor(scene, type);
  /** @param {Axis} axis @param {number[]} range @param {number} pixels */
  const described = ({ ticks }, range, pixels) => ({
    ...baseAxis(theme),
    type: "linear",
    range: [...range],
    nticks: Math.max(Math.round(pixels / (4.5 * type)), 3),
    tickangle: 0,
    ...(ticks && { tickvals: ticks.map((_, i) => i), ticktext: ticks.map((t) => literal(shortened(t, LONGEST_TICK))) }),
  });
  // Annotations and not axis titles, which Plotly places by the ticks' widths and so moves about.
  const note = { xref: "paper", yref: "paper", showarrow: false, borderpad: 0 };
  /** @param {Axis} axis @param {number} pixels */
  const text = (axis, pixels) => literal(shortened(axis.name, Math.floor(pixels / (0.6 * type))));
  const titles = [
    { ...note, text: text(scene.axes.x, frame.width), x: 0.5, y: 0, yanchor: "bottom", yshift: 1 - margin.b },
    {
      ...note,
      text: text(scene.axes.y, frame.height),
      x: 0,
      y: 0.5,
      xanchor: "left",
      xshift: 3 - margin.l,
      textangle: -90,
    },
  ];
  return {
    ...baseLayout(theme, type),
    width: frame.width + margin.l + margin.r,
    height: frame.height + margin.t + margin.b,
    margin,
    xaxis: described(scene.axes.x, frame.x, frame.width),
    yaxis: described(scene.axes.y, frame.y, frame.height),
    annotations: titled(scene.axes) ? titles : [],
  };
}
