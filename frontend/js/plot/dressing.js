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

/** @type {Map<string, Map<number, Marker>>} */
const wardrobes = new Map();

/** Markers that look alike are one object, so that a change shows by identity. @param {string} key */
function wardrobe(key) {
  if (wardrobes.size > 400) wardrobes.clear();
  if (!wardrobes.has(key)) wardrobes.set(key, new Map());
  return /** @type {Map<number, Marker>} */ (wardrobes.get(key));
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
  const rows = fit && (dress || task !== "classification") ? rowsIn(points, fit.scene.points) : null;
  /** @type {Map<number, Marker>[]} */
  const byColor = [];
  return points.map((point, i) => {
    const row = rows?.[i] ?? -1;
    const answer = fit?.reply.predictions[row];
    let tint = 0;
    if (task === "classification") tint = point.label;
    else if (task === "clustering" && typeof answer === "number") tint = answer + 1;
    else if (task === "anomaly" && answer === "outlier") tint = 1;

    const hollow = point.test || Boolean(dress?.hollow[row]);
    const [eighths, tenths] = [Math.round(8 * (dress?.scale[row] ?? 1)), Math.round(10 * (dress?.fade[row] ?? 1))];
    const key = (eighths * 11 + tenths) * 2 + Number(hollow);
    const known = byColor[tint]?.get(key);
    if (known) return known;

    let [shape, paint] = [0, theme.plain];
    if (task === "classification") [shape, paint] = [tint, theme.classes[tint]];
    else if (tint) [shape, paint] = task === "anomaly" ? [6, theme.accent] : [0, color(tint - 1)];
    byColor[tint] ??= wardrobe([shape, paint, theme.paper, radius].join());
    const size = (radius * eighths * (task === "anomaly" && tint ? 1.3 : 1)) / 8;
    const marker = { shape, color: paint, paper: theme.paper, radius: size, hollow, alpha: tenths / 10 };
    if (!byColor[tint].has(key)) byColor[tint].set(key, marker);
    return /** @type {Marker} */ (byColor[tint].get(key));
  });
}
