/** The scene as links, files, lessons and the browser's storage hold it. docs/scenes.md describes the format. */

import { catalog } from "../state/catalog.js";
import { topicsOf } from "../state/panels.js";
import { blankScene, chosenPanel, newPoint, viewAround, wallPanels } from "../state/scene.js";
import { tableOf } from "../state/table.js";
import * as is from "./shapes.js";
import { plainValue, readPanels, storedPanel, task, unknown } from "./stored-panels.js";
import { readTable, storedTable } from "./stored-table.js";

/** @import {Look, Pair, Scene} from "../state/types.js" */

export const FORMAT = "boundarylab-scene";
/** A scene is written as version 1, which every release opens, unless it has a table or a time axis. */
const VERSION = 2;
const MOST_TICKS = 100;
const LONGEST_CREDIT = 1000;

/** The scene as a value to write as JSON. @param {Scene} scene */
export function toStored(scene) {
  const { points, panels, anchors, table, ...rest } = scene;
  const { offered, ...source } = scene.source;
  return {
    format: FORMAT,
    version: table || scene.axes.x.time || scene.axes.y.time ? VERSION : 1,
    ...rest,
    source,
    panels: panels.map((panel) => storedPanel(panel, scene)),
    anchors: Object.fromEntries(panels.filter(({ id }) => anchors[id]).map(({ id }) => [id, anchors[id]])),
    points: {
      x: points.map((point) => point.x),
      y: points.map((point) => point.y),
      label: points.map((point) => point.label),
      test: points.map((point) => point.test),
    },
    ...(table && { table: storedTable(tableOf(scene)) }),
  };
}

/**
 * The scene in a parsed JSON value. It throws an `Unreadable` unless all of it is sound.
 * @param {any} json
 * @returns {Scene}
 */
export function fromStored(json) {
  checkVersion(json);
  const { view, ...plain } = plainFields()(json, "");
  if (plain.classes.length === 0) throw is.damage("classes", "should name at least one");
  is.allDifferent(plain.classes, "classes");
  const points = readPoints(json.points, plain.classes);
  const scene = { ...blankScene(), ...plain, points, view: view ?? viewAround(points) };
  scene.table = readTable(json.table, scene);
  scene.panels = readPanels(json.panels, scene);
  scene.anchors = readAnchors(json.anchors, scene);
  scene.chosen ??= wallPanels(scene)[0]?.id ?? null;
  checkChoice(scene);
  return scene;
}

/** @param {any} json */
function checkVersion(json) {
  if (json?.format !== FORMAT) throw new is.Unreadable("This is not a Boundary Lab scene.");
  is.such((version) => Number.isInteger(version) && version >= 1, "a whole number from 1")(json.version, "version");
  if (json.version > VERSION) {
    throw new is.Unreadable(
      `This scene comes from a newer Boundary Lab (format ${json.version}; this one reads ${VERSION}). Upgrade to open it.`,
    );
  }
}

/** A view may reach a little past the points that it frames. */
const edge = () => is.within(100 * catalog.limits.coordinate);
const place = () => is.pair(edge(), edge());

/** @type {is.Check<Pair>} */
function range(value, path) {
  const [low, high] = place()(value, path);
  if (!(high - low > 1e-300)) throw is.damage(path, "should go from low to high");
  return [low, high];
}

/** @type {is.Check<Record<string, any>>} */
function suits(value, path) {
  const simple = is.such((one) => Number.isFinite(one) || ["string", "boolean"].includes(typeof one), "a simple value");
  for (const [name, one] of Object.entries(is.record(value, path))) simple(one, `${path}.${name.slice(0, 40)}`);
  return value;
}

/** A topic, and values for whatever any topic looks at. The server judges those. @type {is.Check<Look>} */
function look(value, path) {
  const topics = catalog.models.flatMap(({ tasks }) => Object.values(tasks).flatMap((variant) => variant.topics));
  const values = topics
    .flatMap((topic) => topic.looks_at ?? [])
    .map((name) => [name, is.optional(plainValue, undefined)]);
  const { topic } = is.fields({ topic: is.text(catalog.limits.name_length) })(value, path);
  return { topic, ...is.fields(Object.fromEntries(values))(value, path) };
}

/** The fields that can be checked without looking at any other. */
function plainFields() {
  const { fields, flag, list, optional, whole } = is;
  const { limits } = catalog;
  const blank = blankScene();
  const name = is.text(limits.name_length);
  const axis = fields({ name, ticks: optional(list(name, MOST_TICKS), null), time: optional(flag, undefined) });
  const recipe = fields({ id: name, size: whole(limits.points), noise: edge(), seed: whole(), test_share: edge() });
  const source = fields({
    title: optional(name, "Scene"),
    equal: optional(flag, true),
    suits: optional(suits, {}),
    recipe: optional(recipe, undefined),
    credit: optional(is.text(LONGEST_CREDIT), undefined),
  });
  return fields({
    classes: optional(list(name, limits.classes), blank.classes),
    axes: optional(fields({ x: optional(axis, blank.axes.x), y: optional(axis, blank.axes.y) }), blank.axes),
    source: optional(source, source({}, "source")),
    wall: optional(task, blank.wall),
    view: optional(fields({ x: range, y: range }), null),
    chosen: optional(whole(), null),
    look: optional(look, null),
    step: optional(whole(), null),
    together: optional(flag, false),
    mistakes: optional(flag, false),
    probe: optional(place(), null),
  });
}

/** @param {unknown} stored @param {string[]} classes */
function readPoints(stored, classes) {
  const { points: most, coordinate } = catalog.limits;
  const columns = is.fields({
    x: is.list(is.within(coordinate), most),
    y: is.list(is.within(coordinate), most),
    label: is.optional(is.list(is.whole(classes.length - 1), most), undefined),
    test: is.optional(is.list(is.flag, most), undefined),
  })(stored ?? { x: [], y: [] }, "points");
  const { x, y, label, test } = columns;
  for (const [name, column] of Object.entries(columns)) {
    if (column?.length !== x.length) throw is.damage(`points.${name}`, "should be as long as points.x");
  }
  return x.map((_, i) => newPoint(x[i], y[i], label?.[i] ?? 0, test?.[i] ?? false));
}

/** @param {unknown} stored @param {Scene} scene */
function readAnchors(stored, { panels }) {
  const anchors = is.optional(is.list(is.optional(place(), null), catalog.limits.clusters), undefined);
  const byPanel = is.fields(Object.fromEntries(panels.map(({ id }) => [id, anchors])));
  return /** @type {Scene["anchors"]} */ (byPanel(stored ?? {}, "anchors"));
}

/** @param {Scene} scene */
function checkChoice(scene) {
  const panel = chosenPanel(scene);
  const topic = scene.look?.topic;
  if (scene.chosen !== null && panel?.wall !== scene.wall) throw is.damage("chosen", "should be a panel of the wall");
  if (topic === undefined) return;
  if (!panel) throw is.damage("look", "needs a panel to look at");
  if (!topicsOf(panel).some(({ id }) => id === topic)) throw unknown(`the ${panel.model} topic ${is.quoted(topic)}`);
}
