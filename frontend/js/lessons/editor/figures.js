/** The figures of a scene that a lecturer can quote, or set a goal for. */

import { variantOf } from "../../state/catalog.js";
import { wallPanels } from "../../state/scene.js";
import { lookUp } from "../conditions.js";
import { inWords } from "../displayed.js";
import { panelNamed } from "../scenes.js";
import { steadyName } from "../step-controls.js";

/** @import {Scene} from "../../state/types.js" */
/** @import {Facts} from "../types.js" */
/** @typedef {{value: string, label: string, alias?: string}} Figure `value` is its reference, and `alias` the same by its model's name */

/** Every reply has those of these that suit its task. A model's own figures are in the catalog. */
const SCORES = [
  { field: "test.accuracy", label: "test accuracy" },
  { field: "train.accuracy", label: "training accuracy" },
  { field: "cv.accuracy", label: "cross-validated accuracy" },
  { field: "test.roc_auc", label: "test area under the ROC curve" },
  { field: "test.average_precision", label: "test average precision" },
  { field: "test.r2", label: "test R²" },
  { field: "train.r2", label: "training R²" },
  { field: "cv.r2", label: "cross-validated R²" },
  { field: "train.outliers", label: "outliers" },
];
const PARTS = { test: "test", train: "training" };
const OF_A_CLASS = { precision: "precision", recall: "recall", f1: "F1" };

/** The scores of each class whose name can stand in a reference. @param {Scene} scene */
function byClass({ classes }) {
  const names = classes.filter((name) => !/[{}:]/.test(name));
  return Object.entries(PARTS).flatMap(([part, points]) =>
    names.flatMap((name) =>
      Object.entries(OF_A_CLASS).map(([field, score]) => ({
        field: `${part}.by_class.${name}.${field}`,
        label: `${points} ${score} of ${name}`,
      })),
    ),
  );
}

/** @param {Scene} scene @param {Facts} facts @returns {Figure[]} */
export function figuresOf(scene, facts) {
  const named = wallPanels(scene).flatMap((panel) =>
    [...SCORES, ...variantOf(panel).figures, ...byClass(scene)].map(({ field, label }) => [
      `${panel.id}.${field}`,
      `${steadyName(panel, scene)}: ${label}`,
    ]),
  );
  return [...named, ["points.count", "Number of points"]].flatMap(([path, name]) => {
    // Whatever has a training score can be cross-validated, but that is left until the figure is used.
    if (typeof lookUp(facts, path.replace(".cv.", ".train.")) !== "number") return [];
    const panel = panelNamed(scene, path.split(".")[0]);
    const alias =
      panel && panelNamed(scene, panel.model) === panel ? `{${path.replace(/^\d+/, panel.model)}}` : undefined;
    return { value: `{${path}}`, alias, label: path.includes(".cv.") ? name : `${name} (${inWords(facts, path)})` };
  });
}

/** A file may name a figure that the list does not offer. @param {Figure[]} figures @param {string} value */
export function including(figures, value) {
  const named = figures.map((figure) => (figure.alias === value ? { ...figure, value } : figure));
  return named.some((figure) => figure.value === value) ? named : [{ value, label: value }, ...figures];
}
