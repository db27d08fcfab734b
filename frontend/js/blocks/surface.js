/** The points lifted into a third dimension, where a flat plane cuts them. Without WebGL, seen from the side. */

import { button, h, onAbort, onResize } from "../lib/dom.js";
import { baseAxis, baseLayout, CONFIG, literal, Plotly } from "../lib/plotly.js";
import { LIGHT, prefersStillness } from "../lib/theme.js";
import { printable, within } from "../plot/text.js";
import { fairSample } from "../plot/thumbnail.js";
import { timeTicks } from "../plot/ticks.js";
import { session, watch } from "../state/store.js";
import { offerPicture, plotlyPicture } from "./pictures.js";

/** @import {BlockView} from "./index.js" */
/** @import {Theme} from "../lib/theme.js" */
/** @import {Block, Fit} from "../state/types.js" */

const RISING = 1600;
const MOST_POINTS = 2000;
const SYMBOLS = ["circle", "square", "diamond", "cross", "x"];
const CAMERA = { eye: { x: 0.65, y: -1.95, z: 0.35 }, center: { x: 0, y: 0, z: -0.12 } };
const SAVED = { width: 720, height: 600 };
const PLANE = { name: "The plane", showlegend: true };
/** Only a saved picture has one. */
const LEGEND = {
  showlegend: true,
  legend: { orientation: "h", x: 0, y: 1, itemsizing: "constant", font: { size: 14 } },
};

/** @type {boolean | undefined} */
let webgl;

function hasWebGl() {
  if (webgl === undefined) {
    const context = document.createElement("canvas").getContext("webgl");
    context?.getExtension("WEBGL_lose_context")?.loseContext();
    webgl = Boolean(context);
  }
  return webgl;
}

/** The lifted points of each class. @param {Block} block @param {Fit} fit @param {Theme} theme */
function groupsOf({ rows, heights }, { scene, reply }, theme) {
  /** @type {{x: number, y: number, z: number, label: number}[]} */
  const lifted = rows.map((/** @type {number} */ row, /** @type {number} */ i) => ({
    ...scene.points[row],
    z: heights[i],
  }));
  const classed = reply.task === "classification";
  return [...Map.groupBy(fairSample(lifted, MOST_POINTS), ({ label }) => (classed ? label : 0))].map(
    ([label, points]) => ({
      name: classed ? literal(printable(scene.classes[label])) : "Lifted point",
      showlegend: true,
      x: points.map(({ x }) => x),
      y: points.map(({ y }) => y),
      z: points.map(({ z }) => z),
      marker: {
        color: classed ? theme.classes[label] : theme.plain,
        symbol: SYMBOLS[label % SYMBOLS.length],
      },
    }),
  );
}

/** A sheet as a net of lines, which hides no point. @param {Block} block @param {number[][]} z @param {number} cells along a side @param {object} line */
function wires({ x, y }, z, cells, line) {
  /** @param {number[]} axis */
  const spaced = (axis) => Array.from({ length: cells + 1 }, (_, i) => Math.round((i * (axis.length - 1)) / cells));
  const gap = [null, null, null];
  const path = [
    ...spaced(y).flatMap((row) => [...z[row].map((height, column) => [x[column], y[row], height]), gap]),
    ...spaced(x).flatMap((column) => [...z.map((heights, row) => [x[column], y[row], heights[column]]), gap]),
  ];
  const along = (/** @type {number} */ axis) => path.map((place) => place[axis]);
  return {
    type: "scatter3d",
    mode: "lines",
    x: along(0),
    y: along(1),
    z: along(2),
    line,
    hoverinfo: "skip",
    showlegend: false,
  };
}

/** The plane, barely tinted. @param {Block} block @param {string} color */
function glass({ x, y, plane }, color) {
  const flat = {
    colorscale: [0, 1].map((end) => [end, color]),
    showscale: false,
    lighting: { ambient: 1, diffuse: 0 },
  };
  return { type: "surface", x, y, z: plane, opacity: 0.1, hoverinfo: "skip", ...flat };
}

/** @param {Block} block @param {Fit} fit @param {Theme} theme @param {number} risen from 0, flat on the floor, to 1 @param {number} longest the pixels that an axis's name may take */
function inThreeDimensions(block, fit, theme, risen, longest) {
  const groups = groupsOf(block, fit, theme);
  const heights = groups.flatMap(({ z }) => z);
  const low = Math.min(...heights);
  const high = Math.max(...heights);
  const room = 0.15 * (high - low) || 1;
  const floor = low - room;
  /** @param {number} z */
  const raised = (z) => floor + (z - floor) * (0.001 + 0.999 * risen);
  const size = heights.length > 500 ? 2.5 : 4.5;
  const traces = [
    ...groups.map((group) => {
      const marker = { ...group.marker, size };
      return { ...group, z: group.z.map(raised), type: "scatter3d", mode: "markers", marker, hoverinfo: "skip" };
    }),
    wires(
      block,
      block.sheet.map((/** @type {number[]} */ row) => row.map(raised)),
      10,
      { color: theme.plain, width: 1 },
    ),
    { ...wires(block, block.plane, 1, { color: theme.accent, width: 4 }), ...PLANE, visible: risen === 1 },
    { ...glass(block, theme.accent), visible: risen === 1 },
  ];
  /** @param {string} name */
  const axis = (name) => ({
    title: { text: literal(within(name, 13, longest, 400)) },
    gridcolor: theme.grid,
    zeroline: false,
    showspikes: false,
    nticks: 5,
  });
  /** @param {{time?: boolean}} on @param {number[]} places */
  const dated = ({ time }, places) => time && timeTicks([places[0], places[places.length - 1]], 20, 1);
  const { x, y } = fit.scene.axes;
  const scene = {
    xaxis: { ...axis(x.name), ...dated(x, block.x) },
    yaxis: { ...axis(y.name), ...dated(y, block.y) },
    zaxis: { ...axis(block.z_label), range: [floor - room / 10, high + room] },
    aspectratio: { x: 1, y: 1, z: 0.8 },
    camera: CAMERA,
  };
  return { traces, layout: { scene, margin: { l: 0, r: 0, t: 0, b: 0 }, hovermode: false, uirevision: "kept" } };
}

/** Looking along y. A plane that tilts that way shows as a band. @param {Block} block @param {Fit} fit @param {Theme} theme */
function fromTheSide(block, fit, theme) {
  const edge = { x: block.x, mode: "lines", line: { color: theme.accent, width: 2 }, showlegend: false };
  const traces = [
    { ...edge, ...PLANE, y: block.plane[0] },
    { ...edge, y: block.plane.at(-1), fill: "tonexty", fillcolor: `${theme.accent}33` },
    ...groupsOf(block, fit, theme).map(({ z, ...group }) => ({ ...group, y: z, mode: "markers" })),
  ];
  /** @param {string} name */
  const axis = (name) => ({ ...baseAxis(theme), title: { text: literal(name) } });
  const xaxis = axis(`${fit.scene.axes.x.name}, seen from the side`);
  const yaxis = axis(block.z_label);
  return { traces, layout: { xaxis, yaxis, margin: { l: 50, r: 10, t: 10, b: 40 }, hovermode: false } };
}

/** @param {Block} block @param {Fit} fit @param {Theme} theme @param {{width: number, height: number}} size @param {number} risen */
function figureOf(block, fit, theme, size, risen) {
  const { traces, layout } = hasWebGl()
    ? inThreeDimensions(block, fit, theme, risen, size.height / 2)
    : fromTheSide(block, fit, theme);
  return { data: traces, layout: { ...baseLayout(theme, 11), ...size, ...layout } };
}

/** @param {AbortSignal} signal @returns {BlockView} */
export function surface(signal) {
  const plot = h("div", { role: "img" });
  /** @type {[Block, Fit] | null} */
  let shown = null;
  let since = 0;
  let request = 0;

  const draw = () => {
    request = 0;
    if (!shown || element.clientWidth === 0) return;
    since ||= performance.now();
    const share = prefersStillness.matches || !hasWebGl() ? 1 : Math.min((performance.now() - since) / RISING, 1);
    const size = { width: element.clientWidth, height: element.clientHeight };
    const { data, layout } = figureOf(...shown, session.theme, size, share * share * (3 - 2 * share));
    Plotly.react(plot, data, layout, CONFIG);
    element.ariaBusy = String(share < 1);
    if (share < 1) redraw();
  };
  const redraw = () => {
    request ||= requestAnimationFrame(draw);
  };
  const rise = () => {
    since = 0;
    redraw();
  };
  /** @param {number} angle */
  const turn = (angle) => {
    const { eye, ...camera } = /** @type {any} */ (plot).layout.scene.camera;
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    Plotly.relayout(plot, {
      "scene.camera": { ...camera, eye: { x: eye.x * cos - eye.y * sin, y: eye.x * sin + eye.y * cos, z: eye.z } },
    });
  };
  const tools = h(
    "div",
    { class: "tools" },
    button({ onclick: () => turn(Math.PI / 6) }, "Turn"),
    button({ onclick: rise }, "Lift again"),
  );
  const element = h("div", { class: "lift" }, plot, hasWebGl() && tools);
  onResize(element, redraw, signal);
  watch(() => [session.theme], redraw, signal);
  onAbort(signal, () => {
    cancelAnimationFrame(request);
    const canvases = [...plot.querySelectorAll("canvas")];
    Plotly.purge(plot);
    for (const canvas of canvases) canvas.getContext("webgl")?.getExtension("WEBGL_lose_context")?.loseContext();
  });
  return {
    element,
    show(block, fit) {
      if (shown?.[0].z_label !== block.z_label) since = 0;
      shown = [block, fit];
      plot.ariaLabel = `The points raised to the height ${block.z_label}, and the plane that cuts them. Drag to turn.`;
      offerPicture(element, "Lifted points", () => {
        const { data, layout } = figureOf(block, fit, LIGHT, SAVED, 1);
        if ("scene" in layout)
          Object.assign(layout.scene ?? {}, { camera: /** @type {any} */ (plot).layout.scene.camera });
        return plotlyPicture({ data, layout: { ...layout, ...LEGEND } });
      });
      redraw();
    },
  };
}
