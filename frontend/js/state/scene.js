/** Making scenes, and reading them. */

/** @import {Point, Scene, Task, View} from "./types.js" */

/** @type {Record<Task, string>} */
export const WALLS = { classification: "Classify", regression: "Regress", clustering: "Cluster", anomaly: "Outliers" };

/** @returns {Scene} */
export const blankScene = () => ({
  points: [],
  classes: ["A", "B", "C"],
  axes: { x: { name: "x", ticks: null }, y: { name: "y", ticks: null } },
  table: null,
  source: { title: "Blank canvas", equal: true, suits: {} },
  panels: [],
  wall: "classification",
  view: { x: [-4, 4], y: [-3, 3] },
  chosen: null,
  look: null,
  step: null,
  together: false,
  mistakes: false,
  probe: null,
  anchors: {},
});

/** @param {Scene} scene */
export const wallPanels = (scene) => scene.panels.filter((panel) => panel.wall === scene.wall);

/** @param {Scene} scene */
export const chosenPanel = (scene) => scene.panels.find((panel) => panel.id === scene.chosen);

/** The step that a panel stands at. @param {Scene} scene @param {number} id */
export const stepOf = (scene, id) => (scene.together || id === scene.chosen ? scene.step : null);

/** Whether an action of the server's, written for one scene, holds in another. @param {Scene} a @param {Scene} b */
export const alike = (a, b) => a.panels === b.panels && a.look === b.look;

/** The scene with a chosen panel that is really on its wall. @param {Scene} scene @returns {Scene} */
export function settled(scene) {
  if (chosenPanel(scene)?.wall === scene.wall) return scene;
  return { ...scene, chosen: wallPanels(scene)[0]?.id ?? null, look: null, step: null };
}

/** Where to look to see one scene's work become another's. @param {Scene} from @param {Scene} to @returns {Partial<Scene>} */
export function whereItDiffers(from, to) {
  if (from.classes !== to.classes && from.points === to.points) return { wall: "classification" };
  const before = new Map(from.panels.map((panel) => [panel.id, JSON.stringify(panel)]));
  const changed = to.panels.find((panel) => before.get(panel.id) !== JSON.stringify(panel));
  if (changed) return { wall: changed.wall, chosen: changed.id, look: changed.id === from.chosen ? from.look : null };
  const removed = from.panels.find(({ id }) => !to.panels.some((panel) => panel.id === id));
  return removed ? { wall: removed.wall, look: null } : {};
}

let lastId = 0;

/** @param {number} x @param {number} y @param {number} label @param {boolean} test @returns {Point} */
export const newPoint = (x, y, label, test) => ({ id: ++lastId, x, y, label, test });

/**
 * Points from the columns that the server speaks in.
 * @param {{x: number[], y: number[], label?: string[] | null, test?: boolean[] | null}} columns
 * @param {string[]} classes
 */
export const pointsFrom = ({ x, y, label, test }, classes) =>
  x.map((_, i) => newPoint(x[i], y[i], label ? classes.indexOf(label[i]) : 0, test?.[i] ?? false));

/** The points as the columns that the server speaks in. @param {Pick<Scene, "points" | "classes">} scene */
export const columnsOf = ({ points, classes }) => ({
  x: points.map((point) => point.x),
  y: points.map((point) => point.y),
  label: points.map((point) => classes[point.label]),
  test: points.map((point) => point.test),
});

/** A view that holds every point, with room around them to draw. @param {Point[]} points @returns {View} */
export function viewAround(points) {
  if (points.length === 0) return blankScene().view;
  /** @param {"x" | "y"} axis @returns {[number, number]} */
  const range = (axis) => {
    const values = points.map((point) => point[axis]);
    const low = Math.min(...values);
    const high = Math.max(...values);
    const onlyRounding = high - low <= 4 * Number.EPSILON * Math.max(-low, high);
    const margin = Math.max((onlyRounding ? 0 : 0.08 * (high - low)) || 1, 1e-12 * Math.abs(high));
    return [low - margin, high + margin];
  };
  return { x: range("x"), y: range("y") };
}
