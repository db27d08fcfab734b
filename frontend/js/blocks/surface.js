/** The points lifted into a third dimension, where a flat plane cuts them. Without WebGL, seen from the side. */

import { button, h, onAbort, onResize } from "../lib/dom.js";
import { baseAxis, baseLayout, CONFIG, literal, Plotly } from "../lib/plotly.js";
import { prefersStillness } from "../lib/theme.js";
import { session, watch } from "../state/store.js";

/** @import {BlockView} from "./index.js" */
/** @import {Block, Fit} from "../state/types.js" */

const RISING = 1600;
const MOST_POINTS = 2000;
const SYMBOLS = ["circle", "square", "diamond", "cross", "x"];
const CAMERA = { eye: { x: 0.7, y: -2.0, z: 0.45 }, center: { x: 0, y: 0, z: -0.12 } };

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

/** The lifted points of each class. @param {Block} block @param {Fit} fit */
function groupsOf({ rows, heights }, { scene, reply }) {
  /** @type {{x: number, y: number, z: number, label: number}[]} */
  const lifted = rows.map((/** @type {number} */ row, /** @type {number} */ i) => ({
    ...scene.points[row],
    z: heights[i],
  }));
  const shown = lifted.filter((_, i) => (i * 0.618034) % 1 < MOST_POINTS / lifted.length);
  const classed = reply.task === "classification";
  return [...Map.groupBy(shown, ({ label }) => (classed ? label : 0))].map(([label, points]) => ({
    x: points.map(({ x }) => x),
    y: points.map(({ y }) => y),
    z: points.map(({ z }) => z),
    marker: {
      color: classed ? session.theme.classes[label] : session.theme.plain,
      symbol: SYMBOLS[label % SYMBOLS.length],
    },
  }));
}

/** @param {Block} block @param {Fit} fit @param {number} risen from 0, flat on the floor, to 1 */
function inThreeDimensions(block, fit, risen) {
  const [{ theme }, groups] = [session, groupsOf(block, fit)];
  const heights = groups.flatMap(({ z }) => z);
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const room = 0.15 * (high - low) || 1;
  const floor = low - room;
  /** @param {number} z */
  const raised = (z) => floor + (z - floor) * (0.001 + 0.999 * risen);
  /** @param {number[][]} z @param {string} color @param {number} opacity */
  const sheet = (z, color, opacity) => {
    const flat = {
      colorscale: [0, 1].map((end) => [end, color]),
      showscale: false,
      lighting: { ambient: 0.9, diffuse: 0.3 },
    };
    return { type: "surface", x: block.x, y: block.y, z, opacity, hoverinfo: "skip", ...flat };
  };
  const traces = [
    ...groups.map((group) => {
      const marker = { ...group.marker, size: heights.length > 500 ? 2 : 3.5 };
      return { ...group, z: group.z.map(raised), type: "scatter3d", mode: "markers", marker, hoverinfo: "skip" };
    }),
    sheet(
      block.sheet.map((/** @type {number[]} */ row) => row.map(raised)),
      theme.neutral,
      0.14,
    ),
    { ...sheet(block.plane, theme.accent, 0.3), visible: risen === 1 },
  ];
  /** @param {string} name */
  const axis = (name) => ({
    title: { text: literal(name) },
    gridcolor: theme.grid,
    zeroline: false,
    showspikes: false,
    nticks: 5,
  });
  const { x, y } = fit.scene.axes;
  const scene = {
    xaxis: axis(x.name),
    yaxis: axis(y.name),
    zaxis: { ...axis(block.z_label), range: [floor - room / 10, high + room] },
    aspectratio: { x: 1, y: 1, z: 0.8 },
    camera: CAMERA,
  };
  return { traces, layout: { scene, margin: { l: 0, r: 0, t: 0, b: 0 }, hovermode: false, uirevision: "kept" } };
}

/** Looking along y. A plane that tilts that way shows as a band. @param {Block} block @param {Fit} fit */
function fromTheSide(block, fit) {
  const { theme } = session;
  const edge = { x: block.x, mode: "lines", line: { color: theme.accent, width: 2 } };
  const traces = [
    { ...edge, y: block.plane[0] },
    { ...edge, y: block.plane.at(-1), fill: "tonexty", fillcolor: `${theme.accent}33` },
    ...groupsOf(block, fit).map(({ x, z, marker }) => ({ x, y: z, mode: "markers", marker })),
  ];
  /** @param {string} name */
  const axis = (name) => ({ ...baseAxis(theme), title: { text: literal(name) } });
  const [xaxis, yaxis] = [axis(`${fit.scene.axes.x.name}, seen from the side`), axis(block.z_label)];
  return { traces, layout: { xaxis, yaxis, margin: { l: 50, r: 10, t: 10, b: 40 }, hovermode: false } };
}

/** @param {AbortSignal} signal @returns {BlockView} */
export function surface(signal) {
  const plot = h("div", { role: "img" });
  /** @type {[Block, Fit] | null} */
  let shown = null;
  let [since, request] = [0, 0];

  const draw = () => {
    request = 0;
    if (!shown || element.clientWidth === 0) return;
    since ||= performance.now();
    const share = prefersStillness.matches || !hasWebGl() ? 1 : Math.min((performance.now() - since) / RISING, 1);
    const { traces, layout } = hasWebGl()
      ? inThreeDimensions(...shown, share * share * (3 - 2 * share))
      : fromTheSide(...shown);
    const size = { width: element.clientWidth, height: element.clientHeight };
    Plotly.react(plot, traces, { ...baseLayout(session.theme, 11), ...size, ...layout }, CONFIG);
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
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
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
      redraw();
    },
  };
}
