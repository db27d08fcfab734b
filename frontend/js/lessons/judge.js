/** Judging a challenge. Besides meeting its goals, a student must leave alone whatever the step does not offer. */

import { variantOf } from "../state/catalog.js";
import { nameOf, valuesOf } from "../state/panels.js";
import { wallPanels } from "../state/scene.js";
import { holds, referencesIn } from "./conditions.js";
import { displayed } from "./displayed.js";
import { factsFor, pointFacts, scoring } from "./facts.js";
import { settingNamed } from "./scenes.js";

/** @import {Panel, Scene} from "../state/types.js" */
/** @import {Challenge, Condition, Facts, Step} from "./types.js" */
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

/** A goal is judged on its figures as its text displays them. @param {{text: string, when: Condition[]}} goal @param {Facts} facts */
export function isMet({ text, when }, facts) {
  const shown = referencesIn(text);
  /** @type {import("./conditions.js").Reading} */
  const read = (facts, path, digits) =>
    displayed(facts, path, shown.find((one) => one.path === path)?.digits ?? digits);
  return when.every((condition) => {
    const [asShown, exactly] = [holds(condition, facts, read), holds(condition, facts)];
    // A value to be matched may have more digits than are displayed, and rounding must not put it out of reach.
    if (condition[1] === "=") return asShown || exactly;
    return condition[1] === "!=" ? asShown && exactly : asShown;
  });
}

/** @param {Step} step @param {Challenge} challenge @param {Facts} facts @param {Scene} scene @param {Scene} start @returns {Verdict} */
function judge(step, challenge, facts, scene, start) {
  const offered = [...step.controls, ...challenge.free].flatMap((path) => settingNamed(start, path) ?? []);
  const fouls = wallPanels(start).map((was) => {
    const free = offered.filter(({ panel }) => panel === was).map(({ name }) => name);
    return panelFoul(was, free, scene, start);
  });
  const broken = challenge.rules.find((rule) => !isMet(rule, facts))?.text;
  const foul = pointFoul(step, scene, start) ?? thresholdFoul(scene, start) ?? fouls.find(Boolean) ?? broken ?? null;
  const met = challenge.goals.map((goal) => isMet(goal, facts));
  return { met, foul, passed: !foul && met.every(Boolean) };
}

/**
 * The figures that a step names, and the verdict on its challenge. The scene need not be on the screen.
 * @param {Step} step
 * @param {Scene} scene whose points have the ids that they had in `start`
 * @param {Scene} start as `sceneFrom` made it
 * @returns {Promise<{facts: Facts, verdict: Verdict | null}>}
 */
export async function assess(step, scene, start) {
  const facts = await factsFor(step, scene, start);
  return { facts, verdict: step.challenge && judge(step, step.challenge, facts, scene, start) };
}
