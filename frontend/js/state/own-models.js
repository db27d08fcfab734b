/** A person's own models, which come and go, and stand-ins for models that a scene names but this lab does not have. */

import { isPrivate } from "../lib/address.js";
import { catalog, modelOf, variantOf } from "./catalog.js";
import { resultOf } from "./results.js";

/** @import {Model} from "./catalog.js" */
/** @import {Panel, Task} from "./types.js" */

/** Let a panel of this model hang, keep its settings and say what is missing. @param {string} id @param {Task} task @param {string[]} topics that it may be open on */
export function standIn(id, task, topics = []) {
  if (!catalog.models.some((model) => model.id === id)) {
    catalog.models.push({ id, title: id, place: { parametric: false, complexity: 1 }, tasks: {}, own: true });
  }
  const { tasks } = modelOf({ model: id });
  if (tasks[task] && !tasks[task].missing) return;
  const ids = new Set(["scores", ...topics, ...(tasks[task]?.topics ?? []).map((topic) => topic.id)]);
  tasks[task] = {
    missing: true,
    blurb: "This model is not here. The panel keeps its settings.",
    topics: [...ids].map((id) => ({ id, title: id.charAt(0).toUpperCase() + id.slice(1), slow: false })),
    controls: [],
    progress: null,
    starts: [],
    figures: [],
    random: false,
    combines: false,
  };
}

/** The models that can be added to a wall. @returns {Model[]} */
export const modelsHere = () =>
  catalog.models
    .map((model) => ({
      ...model,
      tasks: Object.fromEntries(Object.entries(model.tasks).filter(([, variant]) => !variant.missing)),
    }))
    .filter(({ tasks }) => Object.keys(tasks).length > 0);

/** Take the server's new list. Undo may bring back any panel, so what has gone is stood in for. @param {Model[]} models */
export function replaceModels(models) {
  const before = catalog.models;
  catalog.models = models;
  for (const { id, tasks } of before) {
    for (const [task, { topics }] of Object.entries(tasks)) {
      const ids = topics.map((topic) => topic.id);
      standIn(id, /** @type {Task} */ (task), ids);
    }
  }
}

/** Whether a panel's model is missing or its code has failed. What joins several panels goes on without it. @param {Panel} panel */
export const isOutOfOrder = (panel) => variantOf(panel).missing || resultOf(panel.id).refusal?.field === "model";

/** @param {Panel} panel */
export function whatIsMissing(panel) {
  const { title, revision } = modelOf(panel);
  if (revision) return `${title} no longer does ${panel.task}.`;
  const hasFileOfModels = catalog.lab?.revision && !isPrivate;
  const advice = hasFileOfModels
    ? "Your file has no class of that name with both fit(X, y) and predict(X)."
    : "If it is your own, give it with --models or to boundarylab.show.";
  return `The model “${title}” is not here. ${catalog.lab?.trouble ?? advice}`;
}
