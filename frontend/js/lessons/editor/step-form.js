/** The form for one step of the draft. */

import { TITLES } from "../../compare/index.js";
import { button, fill, h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { variantOf } from "../../state/catalog.js";
import { wallPanels } from "../../state/scene.js";
import { TOOLS } from "../../tools/index.js";
import { factsFor, measure } from "../facts.js";
import { LIMITS, STEP_TOOLS } from "../format.js";
import { piecesOf } from "../markup.js";
import { paragraphs, showFigures } from "../prose.js";
import { sceneFrom, settingNamed, withTestPoints } from "../scenes.js";
import { steadyName } from "../step-controls.js";
import { challengeForm, newChallenge } from "./challenge-form.js";
import { group, labelled, line, lines, member, select, tick } from "./fields.js";
import { figuresOf } from "./figures.js";
import { marksField, personalChoice } from "./homework-form.js";
import { newQuestion, questionForm } from "./question-form.js";
import { challengeFaults, isGenerated, proseFaults, questionFaults } from "./soundness.js";
import { taskScene } from "./vetting.js";

/** @import {Scene} from "../../state/types.js" */
/** @import {DraftStep} from "./draft.js" */

/**
 * @typedef {object} Actions
 * @property {(scene: Scene) => unknown} show
 * @property {() => unknown} replace
 * @property {(take: boolean) => unknown} reveal with the settings on the page, or not at all
 * @property {() => unknown} again makes the form anew
 */

const SIGNS = "**bold**, $\\alpha^2$, $$a formula on its own line$$, [a link](https://…), and \\$ for a dollar";
/** Milliseconds of rest after which the text is set, and its formulas checked. */
const PAUSE = 300;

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
    const canBeRandom = random || controls.some((control) => control.random);
    const ticks = [...offered, ...(canBeRandom ? [{ name: "seed", label: "New start" }] : [])].map(({ name, label }) =>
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

/** @param {DraftStep} step @param {Scene} scene @param {Actions} actions */
function viewChoices(step, scene, actions) {
  const tabs = Object.entries(TITLES).map(([value, title]) => ({ value, label: `Compare: ${title}` }));
  const views = select([{ value: "", label: "The wall" }, ...tabs], step.compare ?? "", (tab) => {
    step.compare = tab || null;
  });
  const hide = tick("Hide the test points", Boolean(step.scene.hide_test), (on) => {
    step.scene = { ...step.scene, hide_test: on || undefined };
    actions.again();
  });
  const hasTest = withTestPoints(scene, scene).points.some(({ test }) => test);
  return h("div", { class: "row" }, labelled("Students see", views), hasTest && hide);
}

/** @param {DraftStep} step @param {Actions} actions @param {boolean} isHomework */
function revealChoice(step, { reveal }, isHomework) {
  const has = Boolean(step.question?.reveal);
  const [what, does] = isHomework
    ? [
        "Read the answer at the settings now on the page",
        "The answer is read at other settings, which students do not get.",
      ]
    : ["Once it is answered, change to the settings now on the page", "Once it is answered, the scene changes."];
  const action = button({ class: "link", onclick: () => reveal(!has) }, has ? "Remove that" : what);
  return h("div", { class: "row scene reveal" }, has && h("span", {}, does), action);
}

/** A part that a tick switches on. What was typed survives switching it off and on. @param {string} label @param {DraftStep} step @param {string} key @param {any} blank @param {(part: any) => HTMLElement[]} form */
function optionalPart(label, step, key, blank, form) {
  const part = step[key] ?? step.switchedOff?.[key] ?? blank;
  const body = h("div", { class: "form", hidden: !step[key] }, ...form(part));
  const toggle = tick(label, Boolean(step[key]), (on) => {
    step[key] = on ? part : null;
    step.switchedOff = { ...step.switchedOff, [key]: on ? undefined : part };
    body.hidden = !on;
  });
  return h("div", { class: "optional" }, toggle, body);
}

/** @param {DraftStep} step @param {boolean} isHomework @param {Actions} actions */
export async function stepForm(step, isHomework, actions) {
  const shown = await sceneFrom(step.scene);
  const scene = step.question?.reveal ? await sceneFrom(taskScene(step)) : shown;
  // Cross-validating the whole wall would hold the form up, so those figures are listed without their values.
  const now = await measure(scene, scene, (_, part) => part === "test");
  const figures = figuresOf(scene, now);
  const text = lines(step, "text");
  const sample = h("div", { class: "sample", role: "group", "aria-label": "As students read it" });
  const [ofText, ofQuestion, ofChallenge] = [0, 1, 2].map(() => h("p", { class: "warning", role: "status" }));
  const personal = isHomework && personalChoice(step, await isGenerated(step.scene));
  const marks = marksField(step);
  const reveal = revealChoice(step, actions, isHomework);

  let turn = 0;
  const check = async () => {
    const mine = ++turn;
    const [facts, faults] = await Promise.all([
      factsFor(/** @type {any} */ (step), scene, scene),
      proseFaults(step, [shown, scene]),
    ]);
    if (mine !== turn) return;
    const setting = { step, scene, facts };
    const isPlain = piecesOf(step.text ?? "").every(({ kind }) => kind === "plain");
    fill(sample, ...(isPlain ? [] : paragraphs(step.text)));
    showFigures(form, facts);
    fill(ofText, faults.join(" "));
    fill(ofQuestion, step.question && questionFaults(setting).join(" "));
    fill(ofChallenge, step.challenge && challengeFaults(setting).join(" "));
  };
  let timer = 0;
  const checkSoon = () => {
    reveal.hidden = isHomework && step.question?.kind !== "number" && !step.question?.reveal;
    marks.hidden = !isHomework || !(step.question || step.challenge);
    clearTimeout(timer);
    timer = setTimeout(check, PAUSE);
  };

  const about = `${shown.source.title}, ${count(shown.points.length, "point")}, ${count(wallPanels(shown).length, "model")}`;
  const form = h(
    "div",
    { class: "form", oninput: checkSoon, onchange: checkSoon, onclick: checkSoon },
    labelled("Step title", line(step, "title", LIMITS.title)),
    h(
      "div",
      { class: "row scene" },
      h("span", {}, about),
      button({ class: "link", onclick: () => actions.show(withTestPoints(shown, shown)) }, "Put it on the page"),
      button({ class: "link", onclick: actions.replace }, "Replace with the current scene"),
    ),
    personal,
    labelled("Text", text),
    h("p", { class: "help" }, SIGNS),
    sample,
    ofText,
    figureInserter(text, figures),
    viewChoices(step, shown, actions),
    toolChoices(step),
    h("div", {}, ...controlChoices(step, scene)),
    optionalPart("Ask a question", step, "question", newQuestion(), (question) => [
      questionForm(question, figures, now),
      reveal,
      ofQuestion,
    ]),
    optionalPart("Set a challenge", step, "challenge", newChallenge(figures), (challenge) => [
      challengeForm(challenge, figures, now, ofChallenge),
    ]),
    marks,
  );
  checkSoon();
  return form;
}
