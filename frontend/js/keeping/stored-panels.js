/** Panels as a stored scene holds them: with every setting, not only the changed ones. */

import { catalog, modelOf, variantOf } from "../state/catalog.js";
import { modelsHere, standIn } from "../state/own-models.js";
import { MOST_PANELS, valuesOf } from "../state/panels.js";
import { WALLS } from "../state/scene.js";
import {
  allDifferent,
  fields,
  list,
  oneOf,
  optional,
  quoted,
  record,
  such,
  text,
  Unreadable,
  whole,
} from "./shapes.js";

/** @import {Control} from "../state/catalog.js" */
/** @import {Panel, Scene, Task} from "../state/types.js" */

const TASKS = Object.keys(WALLS);
export const task = oneOf(TASKS);

/** @param {string} what */
export const unknown = (what) =>
  new Unreadable(`This scene needs ${what}, which this Boundary Lab does not have. It may come from a newer one.`);

/**
 * A later release may start its panels on other values, and must still show this picture.
 * A person's own model keeps only what was changed, and so follows the defaults in their code.
 * @param {Panel} panel
 * @param {Scene} scene
 */
export function storedPanel(panel, scene) {
  const params = modelOf(panel).own ? panel.params : valuesOf(panel, scene);
  if (variantOf(panel).combines) delete params.members; // They are the other panels of the wall.
  const { id, wall, model, task, seed } = panel;
  return { id, wall, model, task, params, seed };
}

/** Values made by hand, such as lists of places, are the deepest there are. @param {unknown} value @returns {boolean} */
const isPlain = (value, depth = 4) =>
  typeof value === "object" && value !== null
    ? depth > 0 && Object.values(value).every((inner) => isPlain(inner, depth - 1))
    : typeof value !== "number" || Number.isFinite(value);

export const plainValue = such(isPlain, "a plain value");

/** Only the kind of value is checked. One out of range can be typed too, and the panel then says so. @param {Control} control */
function setting({ slider, options = [], custom, place }) {
  const named = (/** @type {unknown} */ value) => options.some((option) => option.value === value);
  if (custom || place === "hidden") return plainValue;
  if (slider) return such((value) => Number.isFinite(value) || value === null || named(value), "a number");
  if (options.length) return such(named, `one of ${options.map(({ value }) => String(value)).join(", ")}`);
  return such((value) => typeof value === "boolean", "true or false");
}

/** The settings that differ from today's start, so that the rest go on following the data. @param {Panel} panel @param {Scene} scene @param {string} path */
function changedSettings(panel, scene, path) {
  // A person's constructor may have changed since, or not be here. Its settings are kept as they are.
  if (modelOf(panel).own)
    return /** @type {Panel["params"]} */ (
      such((params) => isPlain(params, 5), "plain values")(panel.params, `${path}.params`)
    );
  const starts = valuesOf({ ...panel, params: {} }, scene);
  for (const [name, value] of Object.entries(panel.params)) {
    const control = variantOf(panel).controls.find((control) => control.name === name);
    if (!control) throw unknown(`the ${panel.model} setting ${quoted(name)}`);
    setting(control)(value, `${path}.params.${name}`);
  }
  return Object.fromEntries(
    Object.entries(panel.params).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(starts[name])),
  );
}

/** @param {unknown} stored @param {Scene} scene gives the wall and the source @returns {Panel[]} */
export function readPanels(stored, scene) {
  const shape = fields({
    id: optional(whole(1e9), null),
    wall: optional(task, scene.wall),
    model: text(catalog.limits.name_length),
    task: optional(text(catalog.limits.name_length), null),
    params: optional(record, {}),
    seed: optional(whole(), 0),
  });
  const panels = list(shape, MOST_PANELS * TASKS.length)(stored ?? [], "panels").map((given, i) => {
    const model = modelsHere().find(({ id }) => id === given.model);
    const offered = model ? Object.keys(model.tasks) : TASKS;
    const task = /** @type {Task} */ (given.task ?? (offered.includes(given.wall) ? given.wall : offered[0]));
    if (!(model?.own ? TASKS : offered).includes(task)) {
      throw unknown(`${model?.title ?? quoted(given.model)} for the task ${quoted(task)}`);
    }
    if (!model || model.own) standIn(given.model, task, scene.look ? [scene.look.topic] : []);
    const panel = { ...given, id: given.id ?? i + 1, task };
    return { ...panel, params: changedSettings(panel, scene, `panels[${i}]`) };
  });
  const ids = panels.map(({ id }) => id);
  allDifferent(ids, "the list of panel ids");
  if (TASKS.some((wall) => panels.filter((panel) => panel.wall === wall).length > MOST_PANELS)) {
    throw new Unreadable(`This scene is too large: a wall holds ${MOST_PANELS} panels at most.`);
  }
  return panels;
}

/** For what cannot do without its models, as a lesson cannot. @param {Scene} scene */
export function withEveryModel(scene) {
  const absent = scene.panels.find((panel) => variantOf(panel).missing);
  if (absent) throw unknown(`the model ${quoted(absent.model)}`);
  return scene;
}
