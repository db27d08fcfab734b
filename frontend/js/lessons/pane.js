/** The side pane of a lesson: where the student is, what the step says and asks, and the way on. */

import { button, fill, h, part, set } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { scene, session, watch } from "../state/store.js";
import { challengeView } from "./challenge.js";
import { math } from "./formula.js";
import { paragraphs, phrase, showFigures } from "./prose.js";
import { explore, goToStep, keyOfTest, leave, mayExplore, notePassed, run, startOver, unsolved } from "./run.js";
import { stepControls } from "./step-controls.js";
import { questionView } from "./tasks.js";

/** @import {Run} from "./run.js" */

/** @param {Run} now */
function head({ course: { lesson, homework }, index }) {
  const stops = lesson.steps.map(({ title }, i) => {
    const name = `Step ${i + 1} of ${lesson.steps.length}: ${title}`;
    return button({
      title: name,
      "aria-label": name,
      "aria-current": i === index && "step",
      onclick: () => goToStep(i),
    });
  });
  return [
    h("header", {}, h("h2", {}, lesson.title), iconButton("close", "Leave the lesson", leave)),
    h("nav", { class: "stops", "aria-label": "Steps" }, ...stops),
    homework?.bar(index),
  ];
}

/** @param {Run} now */
function foot({ course: { lesson, onward }, index }) {
  const way =
    index + 1 < lesson.steps.length
      ? { label: "Next", run: () => goToStep(index + 1) }
      : (onward ?? { label: "Finish", run: leave });
  const next = button({ onclick: way.run }, way.label, icon("forward"));
  const back = button({ disabled: index === 0, onclick: () => goToStep(index - 1) }, icon("back"), "Back");
  const again = button({ class: "again", onclick: startOver }, "Start over");
  return { next, element: h("footer", {}, back, again, next) };
}

/** @param {string[][]} rows the first names the columns, and each of the others begins with its own name */
function table([names, ...rows]) {
  /** @param {string[]} cells */
  const row = ([name = "", ...cells]) =>
    h("tr", {}, h("th", { scope: "row" }, ...phrase(name)), ...cells.map((cell) => h("td", {}, ...phrase(cell))));
  const head = h("tr", {}, ...names.map((name) => h("th", { scope: "col" }, ...phrase(name))));
  return h("table", { class: "lesson-table" }, h("thead", {}, head), h("tbody", {}, ...rows.map(row)));
}

/** On the last step, the way back to a challenge that was passed by. @param {Run} now */
function reminder({ course, index }) {
  const [open] = unsolved(course).filter((i) => i !== index);
  if (open === undefined || course.homework || index < course.lesson.steps.length - 1) return null;
  const back = button({ class: "link", onclick: () => goToStep(open) }, course.lesson.steps[open].title);
  return h("p", { class: "reminder" }, "Still to solve, before this lesson is done: ", back);
}

/** While a hand is down, a figure that grows by a digit must not push a slider away from it. @param {Element[]} parts */
function holdHeights(parts) {
  const heights = parts.map((part) => (session.gesturing ? `${part.getBoundingClientRect().height}px` : ""));
  for (const [i, part] of parts.entries()) /** @type {HTMLElement} */ (part).style.height = heights[i];
}

/** Fill the pane with a step. Returns how to bring it up to date. @param {HTMLElement} pane @param {Run} first */
function showStep(pane, first) {
  const { step, start } = first.visit;
  const title = h("h3", { tabindex: -1 }, step.challenge && h("span", { class: "tag" }, "Challenge"), step.title);
  const question = step.question && questionView(step.question);
  const challenge = step.challenge && challengeView(step.challenge, startOver, keyOfTest(first.course, first.index));
  const controls = stepControls(step.controls, first.revealed ?? start);
  const { next, element: footer } = foot(first);
  const words = [...paragraphs(step.text), ...(step.table.length > 0 ? [table(step.table)] : [])];
  const live = [...words, ...(question ? [question.element] : [])];
  let held = false;
  const body = h(
    "div",
    { class: "lesson-body scrolls", tabindex: 0, role: "group", "aria-label": "This step" },
    title,
    ...words,
    step.formulas.length > 0 && h("div", { class: "formulas" }, ...step.formulas.map(math)),
    question?.element,
    controls.element,
    challenge?.element,
    reminder(first),
  );
  fill(pane, ...head(first), body, footer);
  title.focus({ preventScroll: true });
  scrollTo(0, 0);

  /** @param {Run} now */
  return ({ visit, answer }) => {
    // A prediction comes before the means to try it out.
    const predicting = Boolean(step.question?.predicts) && answer === null;
    if (held !== session.gesturing) holdHeights([...live, ...body.querySelectorAll(".challenge li")]);
    held = session.gesturing;
    controls.element.hidden = predicting || step.controls.length === 0;
    if (challenge) challenge.element.hidden = predicting;
    controls.update();
    question?.update(answer, visit.facts);
    if (visit.facts) for (const part of live) showFigures(part, visit.facts);
    challenge?.update(visit);
    next.className = predicting || (challenge && !visit.verdict?.passed) ? "outlined" : "primary";
    set(pane, { "aria-busy": !visit.current });
  };
}

export function startPane() {
  const pane = h("section", { id: "lesson", "aria-label": "Lesson", hidden: true });
  const explorer = button({ id: "explore-button", title: "In the playground", onclick: explore }, "Explore this scene");
  part("side").prepend(pane);
  part("lessons-button").before(explorer);
  /** @type {ReturnType<typeof showStep> | null} */
  let update = null;
  watch(
    () => [run?.arrival],
    () => {
      const focused = document.activeElement;
      if (!run && (pane.contains(focused) || focused === explorer)) part("lessons-button").focus();
      pane.hidden = !run;
      explorer.hidden = !run || !mayExplore(run.course);
      update = run && showStep(pane, run);
      if (!run) fill(pane);
    },
  );
  watch(
    () => [run, run?.visit.facts, run?.visit.current, scene.panels, session.gesturing],
    () => run && update?.(run),
  );
  watch(
    () => [run?.visit.passed],
    () => run?.visit.passed && notePassed(run.course, run.index),
  );
}
