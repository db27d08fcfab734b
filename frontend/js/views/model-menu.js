/** Choosing a model to hang on the wall. */

import { showDialog } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { catalog } from "../state/catalog.js";
import { addPanels } from "../state/panels.js";
import { scene } from "../state/store.js";

/** @import {Task} from "../state/types.js" */

export function showModelMenu() {
  // Clustering beside the classifiers shows what can be found without the labels.
  /** @type {Task[]} */
  const tasks = scene.wall === "classification" ? ["classification", "clustering"] : [scene.wall];
  const choices = tasks.flatMap((task) =>
    catalog.models
      .filter((model) => model.tasks[task])
      .map(({ id, title, tasks: variants }) => {
        const add = () => {
          dialog.close();
          addPanels([{ model: id, task, params: {}, seed: 0 }]);
        };
        return button({ class: "card", onclick: add }, h("strong", {}, title), h("span", {}, variants[task]?.blurb));
      }),
  );
  const dialog = showDialog("Add a model", h("div", { class: "cards" }, ...choices));
}
