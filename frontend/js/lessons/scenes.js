/** The scenes of a lesson's steps: stored whole, made from a recipe, or the one before with a change. */

import { FORMAT, fromStored, toStored } from "../keeping/format.js";
import * as is from "../keeping/shapes.js";
import { withEveryModel } from "../keeping/stored-panels.js";
import { generated } from "../net/data.js";
import { catalog, variantOf } from "../state/catalog.js";
import { TEST_SHARE } from "../state/drawing.js";
import { suitedControl } from "../state/panels.js";
import { blankScene, wallPanels } from "../state/scene.js";

/** @import {Point, Scene} from "../state/types.js" */
/** @import {Stored} from "./types.js" */

/** @param {number} most */
const share = (most) => is.such((value) => typeof value === "number" && value >= 0 && value <= most, `0 to ${most}`);

const recipeShape = () =>
  is.fields({
    id: is.oneOf(catalog.samples.map(({ id }) => id)),
    size: is.optional(is.whole(catalog.limits.points), 200),
    noise: is.optional(share(1), 0.3),
    seed: is.optional(is.whole(), 0),
    test_share: is.optional(share(0.9), TEST_SHARE),
  });

/** The scene without a recipe's points, which only the server can make. It throws unless all is sound. @param {Stored} stored */
export function outline(stored) {
  if (stored.recipe) recipeShape()(stored.recipe, "recipe");
  is.optional(is.flag, false)(stored.hide_test, "hide_test");
  return withEveryModel(fromStored({ format: FORMAT, version: 1, ...stored }));
}

/** @param {Stored} stored @returns {Promise<Scene>} */
async function wholeScene(stored) {
  if (!stored.recipe) return outline(stored);
  const made = await generated(recipeShape()(stored.recipe, "recipe"));
  const { points, source, view } = toStored({ ...blankScene(), ...made });
  return outline({ view, ...stored, source: { ...source, ...stored.source }, points });
}

/** All the points of the scenes whose test points are hidden. @type {WeakMap<Scene, Point[]>} */
const allPoints = new WeakMap();

/** With `hide_test` it comes without its test points, so that no part of the page can show a test score. @param {Stored} stored */
export async function sceneFrom(stored) {
  const whole = await wholeScene(stored);
  if (!stored.hide_test) return whole;
  const scene = { ...whole, points: whole.points.filter(({ test }) => !test) };
  allPoints.set(scene, whole.points);
  return scene;
}

/** @param {Scene} start as `sceneFrom` made it */
export const hasHiddenTest = (start) => allPoints.has(start);

/** The scene with the test points that its start hid, each back in its row. @param {Scene} scene @param {Scene} start @returns {Scene} */
export function withTestPoints(scene, start) {
  const shown = scene.points.values();
  const mixed = (allPoints.get(start) ?? []).flatMap((point) => (point.test ? point : (shown.next().value ?? [])));
  return { ...scene, points: [...mixed, ...shown] };
}

/** A lesson names a panel by its id, or by its model if it is the wall's first of that. @param {Scene} scene @param {string} name */
export const panelNamed = (scene, name) =>
  wallPanels(scene).find(({ id, model }) => String(id) === name || model === name);

/** What `panel.setting` names, or null. The setting `seed` has no control. @param {Scene} scene @param {string} path */
export function settingNamed(scene, path) {
  const [owner, name] = path.split(".");
  const panel = panelNamed(scene, owner);
  const control = panel && variantOf(panel).controls.find((control) => control.name === name);
  return panel && (control || name === "seed")
    ? { panel, name, control: control && suitedControl(panel, control, scene) }
    : null;
}

/** The fields of `change` replace those of the scene, and its `params` join those of the panels. @param {Stored} stored @param {Stored} change */
export function changed(stored, { params, ...fields }) {
  const next = { ...stored, ...fields };
  if (params == null) return next;
  const scene = outline(next);
  const panels = [...(next.panels ?? [])];
  for (const [name, settings] of Object.entries(is.record(params, "params"))) {
    const panel = panelNamed(scene, name);
    if (!panel) throw is.damage("params", `names ${is.quoted(name)}, which is no panel of the wall`);
    const i = scene.panels.indexOf(panel);
    panels[i] = { ...panels[i], params: { ...panels[i].params, ...is.record(settings, "params") } };
  }
  return { ...next, panels };
}
