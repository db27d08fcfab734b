/** A figure for another site's page, as its address holds it: a scene, and what of it the reader gets. */

import { variantOf } from "../state/catalog.js";
import { MOST_PANELS } from "../state/panels.js";
import { wallPanels } from "../state/scene.js";
import { fromStored, toStored } from "./format.js";
import * as is from "./shapes.js";

/** @import {Panel, Scene} from "../state/types.js" */

/**
 * @typedef {object} Embed
 * @property {Scene} scene
 * @property {{id: number, controls: string[]}[]} shown the panels, each with the names of the settings under it
 * @property {boolean} timeline
 * @property {boolean} drawing whether the reader may change the points
 */

/** The settings that can stand under a panel. @param {Panel} panel */
export const controlsOf = (panel) => variantOf(panel).controls.filter(({ place }) => place !== "hidden");

/** It is going to be published, so it holds no more than it needs: no other panels, and no other columns. @param {Embed} embed */
export function storedEmbed({ scene, ...choices }) {
  const shown = wallPanels(scene).filter((panel) => choices.shown.some(({ id }) => id === panel.id));
  const combining = shown.filter((panel) => variantOf(panel).combines);
  /** @param {Panel} panel */
  const isMember = (panel) => !variantOf(panel).combines && combining.some(({ task }) => task === panel.task);
  const panels = wallPanels(scene).filter((panel) => shown.includes(panel) || isMember(panel));
  const chosen = shown.find(({ id }) => id === scene.chosen) ?? shown[0];
  const step = chosen.id === scene.chosen || scene.together ? scene.step : null;
  return { ...choices, scene: toStored({ ...scene, panels, chosen: chosen.id, step, look: null, table: null }) };
}

/** It throws an `Unreadable` unless all of it is sound. @param {any} json @returns {Embed} */
export function readEmbed(json) {
  const scene = fromStored(json?.scene);
  const onWall = is.such((id) => wallPanels(scene).some((panel) => panel.id === id), "a panel of the wall");
  const panel = is.fields({ id: onWall, controls: is.list(is.text(200), 200) });
  const choices = is.fields({ shown: is.list(panel, MOST_PANELS), timeline: is.flag, drawing: is.flag })(json, "");
  if (!choices.shown.some(({ id }) => id === scene.chosen)) throw is.damage("shown", "should hold the chosen panel");
  return { ...choices, scene: { ...scene, look: null } };
}
