/** How each point looks in one panel. */

import { NOISE } from "../layers/overlays.js";

/** @import {Fit, Point, Task} from "../state/types.js" */
/** @import {Marker} from "./markers.js" */
/** @import {Stage} from "./stage.js" */

const CIRCLE = 0;
const CROSS = 6;

/**
 * For each point, its row in the request that a fit answered, or −1. Both lists rise by id, so one walk does it.
 * @param {Point[]} points
 * @param {Point[]} fitted
 */
export function rowsIn(points, fitted) {
  let row = 0;
  return points.map(({ id }) => {
    while (row < fitted.length && fitted[row].id < id) row++;
    return fitted[row]?.id === id ? row : -1;
  });
}

const MOST_MARKERS = 5000;
/** @type {Map<string, Marker>} */
const known = new Map();

/** Markers that look alike are one object, so that a change shows by identity. @param {Marker} marker */
function shared(marker) {
  const key = Object.values(marker).join();
  if (known.size > MOST_MARKERS) known.clear();
  if (!known.has(key)) known.set(key, marker);
  return /** @type {Marker} */ (known.get(key));
}

/** The size, opacity and hollowness that a fit's picture gives its rows; null if it leaves them alone. @param {Fit | null} fit */
export function pointStylesOf(fit) {
  const mark = fit?.reply.boundary.marks.find(({ kind }) => kind === "dress");
  if (!fit || !mark) return null;
  const { points, classes } = fit.scene;
  const kept = (mark.classes ?? []).map((/** @type {number} */ index) => classes.indexOf(fit.reply.classes[index]));
  const styles = {
    scale: new Float32Array(points.length).fill(1),
    opacity: Float32Array.from(points, ({ label }) => (kept.includes(label) ? 1 : (mark.others ?? 1))),
    hollow: new Uint8Array(points.length),
  };
  for (const [i, row] of mark.rows.entries()) {
    styles.scale[row] = mark.scale?.[i] ?? 1;
    styles.opacity[row] = mark.fade?.[i] ?? 1;
    styles.hollow[row] = mark.hollow?.[i] ?? 0;
  }
  return styles;
}

/** The shape, colour and size for a point's class, or for what a model without classes made of it. @param {Task} task @param {string | number | null} kind @param {Stage} stage */
function lookOf(task, kind, { theme, color }) {
  if (kind === "outlier") return { shape: CROSS, color: theme.accent, scale: 1.3 };
  if (typeof kind !== "number") return { shape: CIRCLE, color: theme.plain, scale: 1 };
  if (task === "classification") return { shape: kind, color: theme.classes[kind], scale: 1 };
  return { shape: kind === NOISE ? CROSS : CIRCLE, color: color(kind), scale: 1 };
}

/**
 * @param {Point[]} points
 * @param {Task} task
 * @param {Fit | null} fit
 * @param {Stage} stage
 * @param {ReturnType<typeof pointStylesOf>} styles
 * @returns {Marker[]}
 */
export function markersFor(points, task, fit, stage, styles = pointStylesOf(fit)) {
  const predictions = task === "clustering" || task === "anomaly" ? fit?.reply.predictions : null;
  const rows = fit && (styles || predictions) ? rowsIn(points, fit.scene.points) : null;
  /** @type {Map<string | number | null, Marker[]>} */
  const byKind = new Map();

  /** @param {string | number | null} kind @param {boolean} hollow @param {number} eighths of its size @param {number} tenths of its opacity */
  const markerOf = (kind, hollow, eighths, tenths) => {
    const { shape, color, scale } = lookOf(task, kind, stage);
    const radius = (stage.radius * scale * eighths) / 8;
    return shared({ shape, color, paper: stage.theme.paper, radius, hollow, alpha: tenths / 10 });
  };

  // This runs for every point of every panel at every move of the hand.
  return points.map((point, i) => {
    const row = rows ? rows[i] : -1;
    const predicted = predictions && row >= 0 ? predictions[row] : null;
    const kind = task === "classification" ? point.label : predicted;
    const styled = styles !== null && row >= 0;
    const hollow = point.test || (styled && styles.hollow[row] > 0);
    const eighths = styled ? Math.round(8 * styles.scale[row]) : 8;
    const tenths = styled ? Math.round(10 * styles.opacity[row]) : 10;
    const key = (eighths * 11 + tenths) * 2 + Number(hollow);
    if (!byKind.has(kind)) byKind.set(kind, []);
    const alike = /** @type {Marker[]} */ (byKind.get(kind));
    alike[key] ??= markerOf(kind, hollow, eighths, tenths);
    return alike[key];
  });
}
