/** The side pane: the chosen panel's settings and figures. */

import { button, fill, h, part, update } from "../lib/dom.js";
import { modelOf, variantOf } from "../net/catalog.js";
import { applies, resetPanel, setControl, valuesOf } from "../state/panels.js";
import { resultOf } from "../state/results.js";
import { chosenPanel } from "../state/scene.js";
import { scene, show, watch } from "../state/store.js";
import { fullControl } from "./controls.js";
import { allFigures } from "./figures.js";

/** @import {Panel} from "../state/types.js" */

let moreIsOpen = false;

/** @param {Panel} panel @returns {() => void} how to stop it following the scene */
function inspect(panel) {
  const { id, task } = panel;
  const widgets = variantOf(panel)
    .controls.filter(({ place }) => place !== "hidden")
    .map((control) => ({ control, ...fullControl(control, (value) => setControl(id, control, value)) }));
  /** @param {string} place */
  const placed = (place) => widgets.filter(({ control }) => control.place === place).map(({ element }) => element);
  const more = h("details", { open: moreIsOpen }, h("summary", {}, "More settings"), ...placed("more"));
  more.addEventListener("toggle", () => {
    moreIsOpen = more.open;
  });
  const reset = button({ class: "link", onclick: () => resetPanel(id) }, "Reset");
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
    figures,
    (task === "classification" || task === "regression") && mistakes.element,
  );

  const showSettings = () => {
    const now = chosenPanel(scene);
    if (now?.id !== id || now.model !== panel.model) return;
    const values = valuesOf(now);
    for (const { control, element, show } of widgets) {
      element.hidden = !applies(control, values);
      show(values[control.name]);
    }
    reset.hidden = Object.keys(now.params).length === 0;
    mistakes.show(scene.mistakes);
  };
  const showFigures = () => {
    const reply = resultOf(id).fit?.reply;
    const all = reply ? allFigures(reply) : [];
    update(figures, ...all.map(({ label, value }) => h("div", {}, h("dt", {}, label), h("dd", {}, value))));
  };
  const stops = [
    watch(() => [scene.panels, scene.source, scene.mistakes], showSettings),
    watch(() => [resultOf(id).fit], showFigures),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

export function startInspector() {
  let stop = () => {};
  watch(
    () => [scene.chosen, chosenPanel(scene)?.model, chosenPanel(scene)?.task],
    () => {
      const panel = chosenPanel(scene);
      stop();
      if (panel) stop = inspect(panel);
      else fill(part("settings"), h("p", { class: "blurb" }, "This wall is empty. Add a model to it."));
    },
  );
}
