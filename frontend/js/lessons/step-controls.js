/** The few settings that a step offers. */

import { button, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { modelOf } from "../state/catalog.js";
import { applies, reseed, setControl, valuesOf } from "../state/panels.js";
import { wallPanels } from "../state/scene.js";
import { scene } from "../state/store.js";
import { fullControl } from "../views/controls.js";
import { settingNamed } from "./scenes.js";

/** @import {Control} from "../state/catalog.js" */
/** @import {Panel, Scene} from "../state/types.js" */

/** With more controls than this, their lines of help would push the challenge out of sight. */
const MOST_WITH_HELP = 1;

/** A name that holds while the student changes the settings. @param {Panel} panel @param {Scene} start */
export function steadyName(panel, start) {
  const twins = wallPanels(start).filter(({ model }) => model === panel.model);
  return twins.length > 1 ? `${modelOf(panel).title} ${twins.indexOf(panel) + 1}` : modelOf(panel).title;
}

/** @param {number} id @param {Control} control */
function setting(id, control) {
  const { element, show } = fullControl(control, (value) => setControl(id, control, value));
  element.dataset.panel = String(id);
  const update = () => {
    const panel = scene.panels.find((panel) => panel.id === id);
    element.hidden = !panel || !applies(control, valuesOf(panel));
    if (panel) show(valuesOf(panel)[control.name]);
  };
  return { element, update };
}

/** @param {string[]} paths @param {Scene} start */
export function stepControls(paths, start) {
  const offered = paths.flatMap((path) => settingNamed(start, path) ?? []);
  const widgets = offered.map(({ panel, control }) => {
    const owner = wallPanels(start).length > 1 ? `${steadyName(panel, start)}: ` : "";
    if (!control) {
      const again = button({ class: "outlined", onclick: () => reseed(panel.id) }, icon("dice"), `${owner}New start`);
      return { element: again, update() {} };
    }
    const help = offered.length > MOST_WITH_HELP ? "" : control.help;
    const widget = setting(panel.id, { ...control, label: owner + control.label, help });
    return control.place === "hidden" ? null : widget;
  });
  return {
    element: h("div", { class: "lesson-controls" }, ...widgets.map((widget) => widget?.element)),
    update() {
      for (const widget of widgets) widget?.update();
    },
  };
}
