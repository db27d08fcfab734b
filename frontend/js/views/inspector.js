/** The side pane: the chosen panel's settings and figures. */

import { button, fill, h, part } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { catalog, modelOf, variantOf } from "../state/catalog.js";
import { allFigures } from "../state/figures.js";
import {
  addStarts,
  applies,
  isRandom,
  namedValuesOf,
  resetPanel,
  setControl,
  suitedControl,
  valuesOf,
} from "../state/panels.js";
import { resultOf } from "../state/results.js";
import { chosenPanel } from "../state/scene.js";
import { scene, show, watch } from "../state/store.js";
import { firstClick } from "./clicks.js";
import { fullControl } from "./controls.js";

/** @import {Panel} from "../state/types.js" */

let moreIsOpen = false;

/** For a model that draws random numbers: see how much its answer depends on them. */
function startsButton() {
  const title = "Add three copies of this panel, each from another random start";
  const onclick = firstClick(() => addStarts(/** @type {Panel} */ (chosenPanel(scene))));
  return button({ class: "starts outlined", title, onclick }, icon("dice"), "Four starts");
}

/** @param {Panel} panel @param {AbortSignal} signal */
function inspect(panel, signal) {
  const { id, task } = panel;
  const widgets = variantOf(panel)
    .controls.filter(({ place }) => place !== "hidden")
    .map((control) => suitedControl(panel, control))
    .map((control) => ({ control, ...fullControl(control, (value) => setControl(id, control, value)) }));
  /** @param {string} place */
  const placed = (place) => widgets.filter(({ control }) => control.place === place).map(({ element }) => element);
  const more = h("details", { open: moreIsOpen }, h("summary", {}, "More settings"), ...placed("more"));
  more.addEventListener("toggle", () => {
    moreIsOpen = more.open;
  });
  const reset = button({ class: "link", onclick: () => resetPanel(id) }, "Reset");
  const starts = startsButton();
  const figures = h("dl", { class: "figures" });
  const label = task === "regression" ? "Show residuals" : "Mark mistakes";
  const mistakes = fullControl({ name: "mistakes", label, help: "", place: "main", start: false }, (on) =>
    show({ mistakes: on }),
  );
  fill(
    part("settings"),
    h("header", {}, h("h2", {}, modelOf(panel).title), reset),
    h("p", { class: "blurb" }, variantOf(panel).blurb),
    ...placed("panel"),
    ...placed("main"),
    placed("more").length > 0 && more,
    starts,
    figures,
    (task === "classification" || task === "regression") && mistakes.element,
  );

  const showSettings = () => {
    const now = chosenPanel(scene);
    if (now?.id !== id || now.model !== panel.model) return;
    const values = valuesOf(now);
    for (const { control, element, show } of widgets) {
      element.hidden = !applies(control, values);
      show(values[control.name], resultOf(id).fit?.reply.summary[control.name]);
    }
    starts.hidden = !isRandom(now);
    reset.hidden = Object.keys(now.params).length === 0;
    mistakes.show(scene.mistakes);
  };
  const showFigures = () => {
    const reply = resultOf(id).fit?.reply;
    const all = reply ? allFigures(reply) : [];
    fill(figures, ...all.map(({ label, value }) => h("div", {}, h("dt", {}, label), h("dd", {}, value))));
  };
  watch(() => [scene.panels, scene.source, scene.mistakes, ...namedValuesOf(id)], showSettings, signal);
  watch(() => [resultOf(id).fit], showFigures, signal);
}

export function startInspector() {
  let life = new AbortController();
  watch(
    () => [
      scene.chosen,
      chosenPanel(scene)?.model,
      chosenPanel(scene)?.task,
      catalog.lab?.revision,
      scene.source.suits.y_unit,
    ],
    () => {
      const panel = chosenPanel(scene);
      life.abort();
      life = new AbortController();
      if (panel) inspect(panel, life.signal);
      else fill(part("settings"), h("p", { class: "blurb" }, "This wall is empty. Add a model to it."));
    },
  );
}
