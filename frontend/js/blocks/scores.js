/** The topic "Scores", which every panel has: its figures, and for classes a confusion matrix. */

import { button, fill, h } from "../lib/dom.js";
import { markerIcon } from "../plot/markers.js";
import { allFigures } from "../state/figures.js";
import { session } from "../state/store.js";
import { lighting } from "./table.js";

/** @import {BlockView} from "./index.js" */
/** @import {Block, Reply} from "../state/types.js" */

const LEADS = {
  classification: "Crosses mark the mistakes. Point at a cell to light its points.",
  regression: "Each line is a residual. R² is the share of the variance explained, and RMSE the typical miss.",
  clustering: "The adjusted Rand index (ARI) is 1 when the clusters are the classes, and near 0 by chance.",
  anomaly: "Crosses mark the points that lie outside the boundary.",
};

/** @param {Reply} reply @returns {Block[]} */
export function scoreBlocks(reply) {
  const supervised = reply.task === "classification" || reply.task === "regression";
  const untested = "No point is held out, so these scores flatter the model. Hold some out in the Data menu.";
  return [
    { kind: "text", text: LEADS[reply.task], lead: true },
    { kind: "facts", items: allFigures(reply) },
    ...(reply.task === "classification" ? [{ kind: "confusion" }] : []),
    { kind: "text", text: supervised && !reply.metrics.test ? untested : reply.stop.reason },
  ];
}

/** @returns {BlockView} */
export function confusion() {
  const element = h("div", { class: "confusions" });
  return {
    element,
    show(_, { reply: { labels, metrics, predictions }, scene }) {
      const ordered = scene.classes.filter((name) => labels.includes(name));
      /** @param {string} name @param {"row" | "col"} scope */
      const heading = (name, scope) => {
        const label = scene.classes.indexOf(name);
        return h("th", { scope }, markerIcon(label, session.theme.classes[label]), name);
      };
      /** @param {string} title @param {number[][]} matrix @param {boolean} test */
      const tableOf = (title, matrix, test) => {
        const most = Math.max(...matrix.flat());
        /** @param {string} actual @param {string} said @param {number} n */
        const cell = (actual, said, n) => {
          const points = () =>
            scene.points.filter(
              (p, row) => p.test === test && scene.classes[p.label] === actual && predictions[row] === said,
            );
          const kind = actual === said ? "right" : n ? "wrong" : "";
          const attributes = {
            class: kind,
            style: `--share:${n / most}`,
            "aria-label": `${n} of ${actual} called ${said}`,
          };
          return h("td", {}, button({ ...attributes, ...lighting(points) }, String(n)));
        };
        /** @param {string} actual */
        const cells = (actual) =>
          ordered.map((said) => cell(actual, said, matrix[labels.indexOf(actual)][labels.indexOf(said)]));
        const rows = ordered.map((actual) => h("tr", {}, heading(actual, "row"), ...cells(actual)));
        const head = h("tr", {}, h("td", {}, "actual ↓ predicted →"), ...ordered.map((name) => heading(name, "col")));
        return h("table", {}, h("caption", {}, title), h("thead", {}, head), h("tbody", {}, ...rows));
      };
      const { train, test } = metrics;
      fill(
        element,
        train && tableOf("Training points", train.confusion, false),
        test && tableOf("Test points", test.confusion, true),
      );
    },
  };
}
