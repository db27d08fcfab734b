/** The blocks that show a reply's own scores: its figures, and a confusion matrix beside each class's. */

import { button, fill, h } from "../lib/dom.js";
import { percent } from "../lib/format.js";
import { markerIcon } from "../plot/markers.js";
import { allFigures } from "../state/figures.js";
import { session } from "../state/store.js";
import { lighting } from "./table.js";
import { facts } from "./words.js";

/** @import {BlockView} from "./index.js" */
/** @import {Block, Fit} from "../state/types.js" */

const BY_CLASS = [
  { field: "precision", name: "Precision", meaning: "Of the points called this class, the share that are" },
  { field: "recall", name: "Recall", meaning: "Of this class's points, the share that are found" },
  { field: "f1", name: "F1", meaning: "The harmonic mean of precision and recall" },
];
const OUTCOMES = { TP: "true positives", FP: "false positives", FN: "false negatives", TN: "true negatives" };

/** @returns {BlockView} */
export function figures() {
  const { element, show } = facts();
  return { element, show: (block, fit) => show({ ...block, items: allFigures(fit.reply) }, fit) };
}

/** The reply's classes, in the legend's order. @param {Fit} fit */
const classesOf = ({ reply, scene }) => scene.classes.filter((name) => reply.labels.includes(name));

/** @param {string} name @param {"row" | "col"} scope @param {Fit} fit */
function heading(name, scope, { scene }) {
  const label = scene.classes.indexOf(name);
  return h("th", { scope }, markerIcon(label, session.theme.classes[label]), name);
}

/** @param {string} actual @param {string} said @param {string} positive */
function outcomeOf(actual, said, positive) {
  if (said === positive) return actual === positive ? "TP" : "FP";
  return actual === positive ? "FN" : "TN";
}

/** @param {Block} block @param {Fit} fit @param {number[][]} counts */
function matrix({ part, title, positive }, fit, counts) {
  const { reply, scene } = fit;
  const classes = classesOf(fit);
  const most = Math.max(...counts.flat());
  /** @param {string} actual @param {string} said */
  const cell = (actual, said) => {
    const n = counts[reply.labels.indexOf(actual)][reply.labels.indexOf(said)];
    const points = () =>
      scene.points.filter(
        (point, row) =>
          point.test === (part === "test") && scene.classes[point.label] === actual && reply.predictions[row] === said,
      );
    const outcome = positive === null ? null : outcomeOf(actual, said, positive);
    const kind = n ? "wrong" : "";
    const attributes = {
      class: actual === said ? "right" : kind,
      style: `--share:${n / most}`,
      title: outcome && OUTCOMES[outcome],
      "aria-label": `${n} of ${actual} called ${said}`,
    };
    return h("td", {}, button({ ...attributes, ...lighting(points) }, String(n), outcome && h("small", {}, outcome)));
  };
  const head = h("tr", {}, h("td", {}, "actual ↓ predicted →"), ...classes.map((name) => heading(name, "col", fit)));
  const rows = classes.map((actual) =>
    h("tr", {}, heading(actual, "row", fit), ...classes.map((said) => cell(actual, said))),
  );
  return h("table", {}, h("caption", {}, title), h("thead", {}, head), h("tbody", {}, ...rows));
}

/** @param {Block} block @param {Fit} fit @param {Record<string, any>} scores */
function byClass({ part, positive }, fit, { accuracy, by_class }) {
  /** @param {number | null} share */
  const cell = (share) =>
    share === null ? h("td", { class: "undefined" }, "not defined") : h("td", {}, percent(share));
  /** @param {string} name */
  const row = (name) =>
    h(
      "tr",
      { class: name === positive && "positive" },
      heading(name, "row", fit),
      ...BY_CLASS.map(({ field }) => cell(by_class[name][field])),
    );
  const names = BY_CLASS.map(({ name, meaning }) => h("th", { scope: "col", title: meaning }, name));
  return h(
    "table",
    { class: "by-class" },
    h("caption", {}, `${part === "test" ? "Test" : "Training"} accuracy ${percent(accuracy)}`),
    h("thead", {}, h("tr", {}, h("td"), ...names)),
    h("tbody", {}, ...classesOf(fit).map(row)),
  );
}

/** @returns {BlockView} */
export function confusion() {
  const element = h("div", { class: "confusions" });
  return {
    element,
    show(block, fit) {
      const scores = fit.reply.metrics[/** @type {"train" | "test"} */ (block.part)];
      fill(element, scores && matrix(block, fit, scores.confusion), scores && byClass(block, fit, scores));
    },
  };
}
