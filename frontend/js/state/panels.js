/** Panels: their settings, their names, and edits to them. */

import { number } from "../lib/format.js";
import { toast } from "../lib/toast.js";
import { catalog, modelOf, variantOf } from "./catalog.js";
import { isOutOfOrder } from "./own-models.js";
import { resultOf } from "./results.js";
import { chosenPanel, WALLS, wallPanels } from "./scene.js";
import { edit, scene, setSession, show } from "./store.js";

/** @import {Action, Panel, Scene, Task} from "./types.js" */
/** @import {Control} from "./catalog.js" */

export const MOST_PANELS = 12;

/** The panels that the walls start with. On each, those of its own task come first. @returns {Panel[]} */
export function firstPanels() {
  const tasks = /** @type {Task[]} */ (Object.keys(WALLS));
  const starts = tasks.flatMap((task) =>
    catalog.models.flatMap(({ id, tasks }) =>
      (tasks[task]?.starts ?? []).map((start) => ({ ...start, model: id, task })),
    ),
  );
  return starts.map((start, i) => ({ id: i + 1, ...start }));
}

/**
 * A value that the catalog gives for a y of about 1, in the units of this data.
 * @param {number} value
 * @param {Panel} panel
 * @param {Control} control
 */
export function inUnits(value, { task }, { y_power }, { y_unit } = scene.source.suits) {
  if (!y_power || task !== "regression" || !(y_unit > 0)) return value;
  return Number((value * y_unit ** y_power).toPrecision(12));
}

/** A control whose slider spans the values that matter for the data. @param {Panel} panel @param {Control} control @returns {Control} */
export function suitedControl(panel, control, { source } = scene) {
  const { slider } = control;
  if (!slider) return control;
  const [low, high] = [slider.low, slider.high].map((end) => inUnits(end, panel, control, source.suits));
  return { ...control, slider: { ...slider, low, high } };
}

/** Every setting's value: as changed, else as suits the data, else as the catalog starts it. @param {Panel} panel */
export function valuesOf(panel, { source } = scene) {
  const suits = modelOf(panel).own ? {} : source.suits; // A person's model starts as they wrote it.
  const starts = variantOf(panel).controls.map((c) => [c.name, suits[c.name] ?? inUnits(c.start, panel, c, suits)]);
  return /** @type {Record<string, any>} */ ({ ...Object.fromEntries(starts), ...panel.params });
}

/** Whether another seed gives another fit, with the settings as they stand. @param {Panel} panel */
export function isRandom(panel) {
  const { random, controls } = variantOf(panel);
  const values = valuesOf(panel);
  return random || controls.some((control) => control.random && values[control.name] !== control.start);
}

/** The numbers that a panel's fit reports for sliders set to a named value, such as "Auto". @param {number} id @returns {unknown[]} */
export function namedValuesOf(id) {
  const panel = scene.panels.find((panel) => panel.id === id);
  if (!panel) return [];
  const values = valuesOf(panel);
  const named = variantOf(panel).controls.filter(({ name, slider }) => slider && typeof values[name] === "string");
  return named.map(({ name }) => resultOf(id).fit?.reply.summary[name]);
}

/** Whether a control has any effect beside these values. @param {Control} control @param {Record<string, any>} values */
export const applies = (control, values) =>
  Object.entries(control.when ?? {}).every(([name, allowed]) => allowed.includes(values[name]));

/**
 * How the server is to fit a panel.
 * @param {Panel} panel
 * @returns {{task: Task, params: Record<string, any>, seed: number}}
 */
export function specOf(panel, within = scene) {
  const { controls, combines } = variantOf(panel);
  const values = valuesOf(panel, within);
  const params = Object.fromEntries(controls.filter((c) => applies(c, values)).map(({ name }) => [name, values[name]]));
  if (combines) {
    params.members = within.panels
      .filter((other) => other.wall === panel.wall && other.task === panel.task && !variantOf(other).combines)
      .filter((other) => !isOutOfOrder(other))
      .map((other) => {
        const { params, seed } = specOf(other, within);
        return { model: other.model, params, seed, name: nameOf(other, within) };
      });
  }
  return { task: panel.task, params, seed: panel.seed };
}

/** Whether two values of a setting are equal, lists included. @param {unknown} a @param {unknown} b */
export const sameValue = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {Control} control @param {any} value */
export function valueInWords(control, value) {
  const option = control.options?.find((option) => sameValue(option.value, value));
  if (option) return option.label;
  if (typeof value === "boolean") return value ? "on" : "off";
  if (Array.isArray(value) && value.every(Number.isFinite) && !control.by_hand) return value.join(", ");
  return typeof value === "number" ? number(value) : (control.custom ?? String(value));
}

/** The controls that hold a value made by hand for these very points. Each one's `custom` says what. @param {Panel} panel */
export const byHand = (panel) =>
  variantOf(panel).controls.filter(({ name, by_hand, start, options = [] }) => {
    const usual = [start, ...options.map(({ value }) => value)];
    return by_hand && name in panel.params && !usual.some((value) => sameValue(value, panel.params[name]));
  });

/** A panel's settings, less those made by hand. @param {Panel} panel */
export function withoutHandwork(panel) {
  const names = byHand(panel).map(({ name }) => name);
  return Object.fromEntries(Object.entries(panel.params).filter(([name]) => !names.includes(name)));
}

/**
 * A panel without the settings that were made by hand, or in other units of y, or that do not carry over.
 * @param {Panel} panel
 * @param {Scene["source"]["suits"]} suits of the data that is coming
 * @param {(name: string) => boolean} carriesOver
 * @returns {Panel}
 */
export function onOtherData(panel, suits, carriesOver) {
  const rescaled = variantOf(panel).controls.filter((c) => inUnits(1, panel, c, suits) !== inUnits(1, panel, c));
  const kept = Object.entries(withoutHandwork(panel)).filter(
    ([name]) => carriesOver(name) && !rescaled.some((control) => control.name === name),
  );
  return { ...panel, params: Object.fromEntries(kept) };
}

/** The keys under which a panel's settings hold names of classes. @param {Panel} panel */
export const classKeys = (panel) => variantOf(panel).controls.flatMap((control) => control.class_keys ?? []);

/** What sets a panel apart from others of its model on the wall; empty if it is the only one. @param {Panel} panel */
export function distinctionOf(panel, within = scene) {
  const twins = within.panels.filter((p) => p.wall === panel.wall && p.model === panel.model && p.task === panel.task);
  if (twins.length < 2) return "";
  const own = valuesOf(panel, within);
  const all = twins.map((twin) => valuesOf(twin, within));
  const differing = variantOf(panel).controls.filter(
    (c) => c.place !== "hidden" && applies(c, own) && all.some((values) => !sameValue(values[c.name], own[c.name])),
  );
  const words = differing.slice(0, 2).map((c) => `${c.label} ${valueInWords(c, own[c.name])}`);
  if (twins.some((twin) => twin.seed !== panel.seed)) words.push(`seed ${panel.seed}`);
  return words.join(", ") || String(twins.findIndex((twin) => twin.id === panel.id) + 1);
}

/** @param {Panel} panel */
export const nameOf = (panel, within = scene) =>
  [modelOf(panel).title, distinctionOf(panel, within)].filter(Boolean).join(" · ");

/** @param {number} id @param {(panel: Panel) => Partial<Panel>} change */
const changed = (id, change) => scene.panels.map((panel) => (panel.id === id ? { ...panel, ...change(panel) } : panel));

/** A panel's settings with one control moved, less the custom values that this outdates. @param {Panel} panel @param {Control} control @param {any} value */
export function withControl(panel, control, value) {
  const params = { ...panel.params, [control.name]: value };
  for (const other of variantOf(panel).controls.filter(({ name }) => control.resets?.includes(name))) {
    if (!other.options?.some((option) => sameValue(option.value, params[other.name]))) delete params[other.name];
  }
  return params;
}

/** A control was moved: show the finished model with the new value. @param {number} id @param {Control} control @param {any} value */
export function setControl(id, control, value) {
  setSession({ playing: false });
  edit({ panels: changed(id, (panel) => ({ params: withControl(panel, control, value) })), step: null });
}

/** @param {number} id */
export const resetPanel = (id) => edit({ panels: changed(id, () => ({ params: {} })), step: null });

/** @param {number} id */
export function clearByHand(id) {
  setSession({ playing: false });
  edit({ panels: changed(id, (panel) => ({ params: withoutHandwork(panel) })), step: null });
}

/** No panel of the wall has this seed, or any higher. */
const unusedSeed = () => Math.max(...wallPanels(scene).map((panel) => panel.seed)) + 1;

/** Another random start. @param {number} id */
export function reseed(id) {
  const seed = unusedSeed();
  edit({
    panels: changed(id, (panel) => ({ seed, params: withoutHandwork(panel) })),
    step: scene.step === null ? null : 0,
  });
}

/** @param {number} id */
export function choose(id) {
  if (id === scene.chosen) return;
  if (!scene.together) setSession({ playing: false });
  show({ chosen: id, look: null, step: scene.together ? scene.step : null });
}

/** Open a panel on its first topic, or close it. @param {Panel} panel */
export function toggleOpen(panel) {
  choose(panel.id);
  show({ look: scene.look ? null : { topic: topicsOf(panel)[0].id } });
}

/** @param {Panel} panel */
export const topicsOf = (panel) => variantOf(panel).topics;

/**
 * Hang panels on the wall, after the one with id `after` or else at the end, and choose the first.
 * @param {Omit<Panel, "id" | "wall">[]} fresh
 * @param {number} [after]
 */
export function addPanels(fresh, after) {
  if (wallPanels(scene).length + fresh.length > MOST_PANELS) {
    toast(`A wall holds ${MOST_PANELS} panels. Remove some first.`);
    return;
  }
  const next = Math.max(0, ...scene.panels.map((panel) => panel.id)) + 1;
  const added = fresh.map((panel, i) => ({ ...panel, id: next + i, wall: scene.wall }));
  const place = scene.panels.findIndex((panel) => panel.id === after) + 1 || scene.panels.length;
  edit({ panels: scene.panels.toSpliced(place, 0, ...added), chosen: next, look: null, step: null });
}

/** Hang three copies beside a panel, each from another random start. @param {Panel} panel */
export function addStarts(panel) {
  const params = withoutHandwork(panel);
  const copies = [0, 1, 2].map((i) => ({ ...panel, params, seed: unusedSeed() + i }));
  addPanels(copies, panel.id);
}

/** @param {number} id */
export const removePanel = (id) => edit({ panels: scene.panels.filter((panel) => panel.id !== id) });

/**
 * Carry out one of the server's actions on the chosen panel. A changed model is shown finished, unless the action
 * names a step, or comes from a place in the picture of the step on show.
 * @param {Action} template
 * @param {Record<string, number>} [blanks] values for its "$x", "$y" or "$value"
 */
export function act(template, blanks = {}) {
  const panel = chosenPanel(scene);
  if (!panel) return;
  const names = classKeys(panel); // A class may be called "$x" too.
  /** @type {Action} */
  const action = JSON.parse(JSON.stringify(template), (key, value) =>
    Object.hasOwn(blanks, value) && !names.includes(key) ? blanks[value] : value,
  );
  /** @type {Partial<Scene>} */
  const change = {};
  if (action.step !== undefined) change.step = action.step;
  else if (action.params && !("$x" in blanks)) change.step = null;
  if (action.look && scene.look) change.look = { ...scene.look, ...action.look };
  setSession({ playing: Boolean(action.play) });
  if (action.params)
    edit({ ...change, panels: changed(panel.id, ({ params }) => ({ params: { ...params, ...action.params } })) });
  else show(change);
}
