/** What keeps a step from being handed out, as far as that shows without trying to solve it. */

import { percent } from "../../lib/format.js";
import { readNumber } from "../../lib/typed.js";
import { Refusal } from "../../net/api.js";
import { generated } from "../../net/data.js";
import { variantOf } from "../../state/catalog.js";
import { expectedOf, pathIn } from "../answers.js";
import { lookUp } from "../conditions.js";
import { isShare } from "../displayed.js";
import { scoring } from "../facts.js";
import { recipeOf } from "../homework/student.js";
import { isMet } from "../judge.js";
import { converted } from "../latex.js";
import { piecesOf, proseIn } from "../markup.js";
import { outline, panelNamed, settingNamed } from "../scenes.js";

/** @import {Scene} from "../../state/types.js" */
/** @import {Condition, Facts, Stored} from "../types.js" */
/** @import {DraftStep} from "./draft.js" */
/** @typedef {{step: DraftStep, scene: Scene, facts: Facts}} Setting a step, and the scene and figures that its tasks start from */

/** Those that change the points. @param {DraftStep} step @returns {string[]} */
export const drawingTools = ({ tools }) => tools.filter((/** @type {string} */ tool) => tool !== "probe");

/** @param {string} path */
const ownerOf = (path) => path.replace(/^start\./, "").split(".")[0];

/** @param {string} path @param {Scene} scene */
const isOrphan = (path, scene) => ownerOf(path) !== "points" && !panelNamed(scene, ownerOf(path));

/** @param {string} path @param {Setting} setting */
function figureFault(path, { step, scene, facts }) {
  if (isOrphan(path, scene)) return `is about a model that is not on this step's wall: {${path}}.`;
  // Drawing can bring a figure about, but no tool of a lesson makes test points.
  const mayCome = !path.startsWith("start.") && (drawingTools(step).length > 0 || step.controls.length > 0);
  const lacksTest =
    /\.test\./.test(path) && facts[ownerOf(path)]?.test == null && !scene.points.some(({ test }) => test);
  if (lacksTest) return "is about test points, and this scene has none.";
  return lookUp(facts, path) == null && !mayCome ? `is about a figure that this scene does not have: {${path}}.` : null;
}

/** The values that a figure can take at all. @param {string} path @param {Facts} facts */
function boundsOf(path, facts) {
  if (isShare(facts, path)) return { low: 0, high: 1, words: "0% to 100%" };
  if (/\.(roc_auc|average_precision)$/.test(path)) return { low: 0, high: 1, words: "0 to 1" };
  if (/\.(r2|adjusted_rand_index)$/.test(path)) return { low: -Infinity, high: 1, words: "any loss up to 1" };
  return { low: /^points\.|\.n_\w+$/.test(path) ? 0 : -Infinity, high: Infinity, words: "0 upwards" };
}

/** Whether a percentage makes sense for a figure. @param {unknown} reference @param {Facts} facts */
export const runsToOne = (reference, facts) => boundsOf(pathIn(reference) ?? "", facts).high === 1;

/** Why what was typed in a number's field was not taken. @param {string} typed */
const whyNot = (typed) => readNumber(typed).fault ?? "The figure is no share, so write it in its own units, without %.";

/** Whether some number between the bounds meets all these comparisons with numbers. @param {Condition[]} conditions @param {{low: number, high: number}} bounds */
function canHold(conditions, { low, high }) {
  const edges = conditions.flatMap(([, , target, by = 0]) => [Number(target) - by, Number(target) + by]);
  const near = edges.flatMap((edge) => [-1e-9, 0, 1e-9].map((by) => edge + by * Math.max(1, Math.abs(edge))));
  return [low, high, ...near]
    .filter((value) => Number.isFinite(value) && value >= low && value <= high)
    .some((value) =>
      isMet({ text: "", when: conditions.map(([, sign, target, by = 0]) => [value, sign, target, by]) }, {}),
    );
}

/** Whether anything that the step offers bears on a figure. @param {string} path @param {Setting} setting */
function canChange(path, { step, scene }) {
  const tools = drawingTools(step);
  if (path.startsWith("start.")) return false;
  if (ownerOf(path) === "points") return tools.some((tool) => tool !== "move" || /\.(moved|shift)$/.test(path));
  const panel = panelNamed(scene, ownerOf(path));
  const offered = [...step.controls, ...step.challenge.free].flatMap((one) => settingNamed(scene, one) ?? []);
  const isOffered = offered.some((one) => one.panel === panel || (panel && variantOf(panel).combines));
  return isOffered || tools.length > 0 || scoring(scene) !== null || path.includes(".probe.");
}

/** @param {Condition} condition @param {Setting} setting */
function conditionFault(condition, setting) {
  const [left, sign, target] = condition;
  const paths = [left, target].flatMap((operand) => pathIn(operand) ?? []);
  const missing = paths.map((path) => figureFault(path, setting)).find(Boolean);
  const path = pathIn(left);
  if (missing || !path) return missing;
  if (typeof condition[3] === "string") return `needs a number as its margin. ${whyNot(condition[3])}`;
  const margin = condition[3] ?? 0;
  if (isShare(setting.facts, path) && margin >= 1)
    return `has the margin ${margin} for a share. Write ${margin}% instead.`;
  const isNumeric = /[<>]/.test(sign) || typeof lookUp(setting.facts, path) === "number";
  if (isNumeric && typeof target === "string" && !pathIn(target)) {
    return `needs a number as its target. ${whyNot(target)}`;
  }
  if (typeof target === "number") {
    const bounds = boundsOf(path, setting.facts);
    if (isShare(setting.facts, path) && target >= 2 && target <= 100) {
      return `has the target ${target} for a share. Write ${target}% instead.`;
    }
    if (!canHold([condition], bounds)) return `cannot be met: its figure runs from ${bounds.words}.`;
  }
  const isStuck =
    !paths.some((one) => canChange(one, setting)) && !isMet({ text: "", when: [condition] }, setting.facts);
  return isStuck ? "cannot be met: offer a control or a tool that changes its figure." : null;
}

/** @param {Setting} setting @returns {string[]} */
export function challengeFaults(setting) {
  /** @type {{text: string, when: Condition[]}[]} */
  const goals = setting.step.challenge.goals;
  const faults = goals.flatMap(({ when }, i) => {
    const fault = when.map((condition) => conditionFault(condition, setting)).find(Boolean);
    return fault ? `Goal ${i + 1} ${fault}` : [];
  });
  if (faults.length > 0) return faults;
  const numeric = goals
    .flatMap(({ when }) => when)
    .filter(([left, , target]) => pathIn(left) && typeof target === "number");
  const clash = numeric.some(([left]) => {
    const alike = numeric.filter(([other]) => other === left);
    return !canHold(alike, boundsOf(pathIn(left) ?? "", setting.facts));
  });
  if (clash) return ["The goals contradict each other."];
  const isSolved = goals.every((goal) => isMet(goal, setting.facts));
  return isSolved ? [`The scene meets ${goals.length > 1 ? "these goals" : "this goal"} already.`] : [];
}

/** @param {Setting} setting @returns {string[]} */
export function questionFaults(setting) {
  const { question } = setting.step;
  if (question.kind === "text") return [];
  if (question.kind !== "number") {
    const texts = question.choices.map((/** @type {{text: string}} */ { text }) => text.trim()).filter(Boolean);
    return new Set(texts).size < texts.length ? ["Two choices have the same words."] : [];
  }
  const { answer, tolerance = 0 } = question;
  const path = pathIn(answer);
  const expected = expectedOf(question, setting.facts);
  if (path && !expected)
    return [`The answer ${figureFault(path, setting) ?? "is a figure that this scene does not have."}`];
  if (!expected) return [`The answer should be a number. ${readNumber(String(answer ?? "")).fault}`];
  if (typeof tolerance === "string") return [`The tolerance should be a number. ${whyNot(tolerance)}`];
  if (tolerance < 0) return ["The tolerance cannot be negative."];
  const isVast = expected.isShare && tolerance > 0.2;
  return isVast
    ? [
        `A tolerance of ${tolerance} is ${percent(tolerance)} either way. For a share, write one of at most 20%, with its % sign.`,
      ]
    : [];
}

/** Formulas that cannot be set, and figures of models that are gone. @param {DraftStep} step @param {Scene[]} scenes @returns {Promise<string[]>} */
export async function proseFaults(step, scenes) {
  const pieces = proseIn(step).flatMap(([owner, key]) => piecesOf(owner[key]));
  const faults = pieces.map(async (piece) => {
    if (piece.kind === "figure" && scenes.every((scene) => isOrphan(piece.path, scene))) {
      return `The text quotes a model that is not on this step's wall: {${piece.path}}.`;
    }
    try {
      if (piece.kind === "formula") await converted(piece);
      return [];
    } catch (error) {
      if (!(error instanceof Refusal) || piece.kind !== "formula") throw error;
      return `The formula “${piece.latex.slice(0, 40)}” cannot be set. ${error.message}`;
    }
  });
  return [...new Set((await Promise.all(faults)).flat())];
}

/** Whether a scene's points are just those that its recipe makes, so that another seed makes their like. @param {Stored} stored */
export async function isGenerated(stored) {
  if (stored.recipe) return true;
  if (!recipeOf(stored)) return false;
  const { points } = await generated(recipeOf(stored));
  const rows = (/** @type {Scene["points"]} */ all) =>
    JSON.stringify(all.map(({ x, y, label, test }) => [x, y, label, test]));
  return rows(points) === rows(outline(stored).points);
}
