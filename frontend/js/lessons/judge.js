/** Judging a challenge. Besides meeting its goals, a student must leave alone whatever the step does not offer. */

import { variantOf } from "../state/catalog.js";
import { nameOf, valuesOf } from "../state/panels.js";
import { wallPanels } from "../state/scene.js";
import { holds } from "./conditions.js";
import { pointFacts, scoring } from "./facts.js";
import { settingNamed } from "./scenes.js";

/** @import {Panel, Scene} from "../state/types.js" */
/** @import {Challenge, Facts, Step} from "./types.js" */
/** @typedef {{met: boolean[], foul: string | null, passed: boolean}} Verdict */

/** @param {Step} step @param {Scene} scene @param {Scene} start */
function pointFoul({ tools }, scene, start) {
  const { added, erased, moved } = pointFacts(scene, start);
  if (added && !tools.includes("point") && !tools.includes("brush")) return "No points may be added here.";
  if (erased && !tools.includes("erase")) return "No points may be erased here.";
  return moved && !tools.includes("move") ? "No points may be moved here." : null;
}

/** A step offers the threshold by opening on the Scores tab. @param {Scene} scene @param {Scene} start */
const thresholdFoul = (scene, start) =>
  scoring(scene)?.threshold != null && !scoring(start) ? "The threshold has to stay as it was." : null;

/** @param {Panel} was @param {string[]} free its settings that may change @param {Scene} scene @param {Scene} start */
function panelFoul(was, free, scene, start) {
  const now = wallPanels(scene).find(({ id, model }) => id === was.id && model === was.model);
  if (!now) return `${nameOf(was, start)} has to stay on the wall.`;
  if (now.seed !== was.seed && !free.includes("seed")) return "The random start has to stay as it was.";
  const before = valuesOf(was, start);
  const after = valuesOf(now, scene);
  const touched = variantOf(was).controls.find(
    ({ name }) => !free.includes(name) && JSON.stringify(before[name]) !== JSON.stringify(after[name]),
  );
  return touched ? `“${touched.label}” has to stay as it was.` : null;
}

/** @param {Step} step @param {Challenge} challenge @param {Facts} facts @param {Scene} scene @param {Scene} start @returns {Verdict} */
export function judge(step, challenge, facts, scene, start) {
  const offered = [...step.controls, ...challenge.free].flatMap((path) => settingNamed(start, path) ?? []);
  const fouls = wallPanels(start).map((was) => {
    const free = offered.filter(({ panel }) => panel === was).map(({ name }) => name);
    return panelFoul(was, free, scene, start);
  });
  const foul = pointFoul(step, scene, start) ?? thresholdFoul(scene, start) ?? fouls.find(Boolean) ?? null;
  const met = challenge.goals.map(({ when }) => when.every((condition) => holds(condition, facts)));
  return { met, foul, passed: !foul && met.every(Boolean) };
}
