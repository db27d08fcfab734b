/** The form for one step of the draft. */

import { button, h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { variantOf } from "../../state/catalog.js";
import { wallPanels } from "../../state/scene.js";
import { TOOLS } from "../../tools/index.js";
import { measure } from "../facts.js";
import { LIMITS, STEP_TOOLS } from "../format.js";
import { sceneFrom, settingNamed } from "../scenes.js";
import { steadyName } from "../step-controls.js";
import { group, labelled, line, lines, member, select, tick } from "./fields.js";
import { figuresOf } from "./figures.js";
import { taskForms } from "./task-forms.js";

/** @import {Scene} from "../../state/types.js" */
/** @import {DraftStep} from "./draft.js" */

/** @param {HTMLTextAreaElement} text @param {import("./figures.js").Figure[]} figures */
function figureInserter(text, figures) {
  let chosen = figures[0].value;
  const insert = () => {
    text.setRangeText(chosen, text.selectionStart, text.selectionEnd, "end");
    text.dispatchEvent(new Event("input", { bubbles: true }));
    text.focus();
  };
  const list = select(figures, chosen, (value) => {
    chosen = value;
  });
  const action = button({ class: "outlined", onclick: insert }, "Insert in the text");
  return h("div", { class: "row" }, labelled("A live number", list), action);
}

/** @param {DraftStep} step @param {Scene} scene */
function controlChoices(step, scene) {
  // By id from here on, and without those that a replaced scene took with it.
  step.controls = step.controls.flatMap((/** @type {string} */ path) => {
    const found = settingNamed(scene, path);
    return found ? `${found.panel.id}.${found.name}` : [];
  });
  return wallPanels(scene).map((panel) => {
    const { controls, random } = variantOf(panel);
    const offered = controls.filter(({ place }) => place !== "hidden");
    const ticks = [...offered, ...(random ? [{ name: "seed", label: "New start" }] : [])].map(({ name, label }) =>
      member(label, step.controls, `${panel.id}.${name}`),
    );
    const open = wallPanels(scene).length === 1 || ticks.some((one) => one.querySelector(":checked"));
    const title = `Controls of ${steadyName(panel, scene)}`;
    return ticks.length > 0 && h("details", { open }, h("summary", {}, title), group(title, ...ticks));
  });
}

/** @param {DraftStep} step */
function toolChoices(step) {
  const tools = STEP_TOOLS.map((tool) => member(TOOLS[tool].label, step.tools, tool));
  const timeline = tick("Timeline", step.timeline, (on) => {
    step.timeline = on;
  });
  return group("Students may use", ...tools, timeline);
}

/** @param {DraftStep} step @param {{show: (scene: Scene) => unknown, replace: () => unknown}} actions */
export async function stepForm(step, actions) {
  const scene = await sceneFrom(step.scene);
  const facts = await measure(scene);
  const figures = figuresOf(scene, facts);
  const text = lines(step, "text");
  const { parts, check } = taskForms(step, figures, facts);
  const about = `${scene.source.title}, ${count(scene.points.length, "point")}, ${count(wallPanels(scene).length, "model")}`;
  return h(
    "div",
    { class: "form", oninput: check, onchange: check },
    labelled("Step title", line(step, "title", LIMITS.title)),
    h(
      "div",
      { class: "row scene" },
      h("span", {}, about),
      button({ class: "link", onclick: () => actions.show(scene) }, "Put it on the page"),
      button({ class: "link", onclick: actions.replace }, "Replace with the current scene"),
    ),
    labelled("Text (**two stars** make bold)", text),
    figureInserter(text, figures),
    toolChoices(step),
    h("div", {}, ...controlChoices(step, scene)),
    ...parts,
  );
}
