/** The figures of a scene that a lecturer can quote, or set a goal for. */

import { wallPanels } from "../../state/scene.js";
import { lookUp } from "../conditions.js";
import { inWords } from "../prose.js";
import { steadyName } from "../step-controls.js";

/** @import {Scene} from "../../state/types.js" */
/** @import {Facts} from "../types.js" */
/** @typedef {{value: string, label: string}} Figure `value` is its reference */

const NAMES = {
  "test.accuracy": "test accuracy",
  "train.accuracy": "training accuracy",
  "test.r2": "test R²",
  "train.r2": "training R²",
  "train.outliers": "outliers",
  inertia: "inertia",
  n_leaves: "leaves",
  depth: "depth",
  n_support: "support vectors",
  margin_width: "margin width",
  radius: "radius",
  n_updates: "updates",
};

/** @param {Scene} scene @param {Facts} facts @returns {Figure[]} */
export function figuresOf(scene, facts) {
  const named = wallPanels(scene).flatMap((panel) =>
    Object.entries(NAMES).map(([field, name]) => [`${panel.id}.${field}`, `${steadyName(panel, scene)}: ${name}`]),
  );
  return [...named, ["points.count", "Number of points"]]
    .filter(([path]) => typeof lookUp(facts, path) === "number")
    .map(([path, name]) => ({ value: `{${path}}`, label: `${name} (${inWords(lookUp(facts, path), path)})` }));
}
