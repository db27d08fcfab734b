/** How each point looks in one panel. */

/** @import {Fit, Point, Task} from "../state/types.js" */
/** @import {Marker} from "./markers.js" */
/** @import {Stage} from "./stage.js" */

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
export function dressOf(fit) {
  const mark = fit?.reply.boundary.marks.find(({ kind }) => kind === "dress");
  if (!fit || !mark) return null;
  const n = fit.scene.points.length;
  // Points that the mark does not mention, test points as a rule, are not part of what it shows.
  const dress = { scale: new Float32Array(n).fill(1), fade: new Float32Array(n).fill(0.15), hollow: new Uint8Array(n) };
  for (const [i, row] of mark.rows.entries()) {
    dress.scale[row] = mark.scale?.[i] ?? 1;
    dress.fade[row] = mark.fade?.[i] ?? 1;
    dress.hollow[row] = mark.hollow?.[i] ?? 0;
  }
  return dress;
}

/**
 * @param {Point[]} points
 * @param {Task} task
 * @param {Fit | null} fit
 * @param {Stage} stage
 * @param {ReturnType<typeof dressOf>} dress
 * @returns {Marker[]}
 */
export function markersFor(points, task, fit, { theme, radius, color }, dress = dressOf(fit)) {
  const tinted = task === "clustering" || task === "anomaly";
  const rows = fit && (dress || tinted) ? rowsIn(points, fit.scene.points) : null;
  /** @type {Marker[][]} */
  const byTint = [];

  /** @param {number} tint @param {boolean} hollow @param {number} eighths of its size @param {number} tenths of its opacity */
  const markerOf = (tint, hollow, eighths, tenths) => {
    let [shape, paint] = [0, theme.plain];
    if (task === "classification") [shape, paint] = [tint, theme.classes[tint]];
    else if (tint) [shape, paint] = task === "anomaly" ? [6, theme.accent] : [0, color(tint - 1)];
    const size = (radius * eighths * (task === "anomaly" && tint ? 1.3 : 1)) / 8;
    return shared({ shape, color: paint, paper: theme.paper, radius: size, hollow, alpha: tenths / 10 });
  };

  // This runs for every point of every panel at every move of the hand.
  return points.map((point, i) => {
    const row = rows ? rows[i] : -1;
    const answer = tinted && row >= 0 ? fit?.reply.predictions[row] : null;
    const found = typeof answer === "number" ? answer + 1 : Number(answer === "outlier");
    const tint = task === "classification" ? point.label : found;
    const dressed = dress !== null && row >= 0;
    const hollow = point.test || (dressed && dress.hollow[row] > 0);
    const eighths = dressed ? Math.round(8 * dress.scale[row]) : 8;
    const tenths = dressed ? Math.round(10 * dress.fade[row]) : 10;
    const key = (eighths * 11 + tenths) * 2 + Number(hollow);
    byTint[tint] ??= [];
    byTint[tint][key] ??= markerOf(tint, hollow, eighths, tenths);
    return byTint[tint][key];
  });
}
