/** The side pane of a lesson: where the student is, what the step says and asks, and the way on. */

import { button, fill, h, part, set } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { scene, watch } from "../state/store.js";
import { math } from "./formula.js";
import { noteProgress } from "./memory.js";
import { paragraphs, showFigures } from "./prose.js";
import { goToStep, leave, run, startOver } from "./run.js";
import { stepControls } from "./step-controls.js";
import { challengeView, questionView } from "./tasks.js";

/** @import {Run} from "./run.js" */

/** @param {Run} now */
function head({ course: { lesson }, index }) {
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

/** Fill the pane with a step. Returns how to bring it up to date. @param {HTMLElement} pane @param {Run} first */
function showStep(pane, first) {
  const { step, start } = first.visit;
  const title = h("h3", { tabindex: -1 }, step.challenge && h("span", { class: "tag" }, "Challenge"), step.title);
  const question = step.question && questionView(step.question);
  const challenge = step.challenge && challengeView(step.challenge, startOver);
  const controls = stepControls(step.controls, first.revealed ?? start);
  const { next, element: footer } = foot(first);
  const body = h(
    "div",
    { class: "lesson-body scrolls", tabindex: 0, role: "group", "aria-label": "This step" },
    title,
    ...paragraphs(step.text),
    step.formulas.length > 0 && h("div", { class: "formulas" }, ...step.formulas.map(math)),
    question?.element,
    controls.element,
    challenge?.element,
  );
  fill(pane, ...head(first), body, footer);
  title.focus({ preventScroll: true });
  scrollTo(0, 0);

  /** @param {Run} now */
  return ({ visit, answer }) => {
    // A prediction comes before the means to try it out.
    const predicting = Boolean(question) && answer === null;
    controls.element.hidden = predicting || step.controls.length === 0;
    if (challenge) challenge.element.hidden = predicting;
    controls.update();
    question?.update(answer);
    challenge?.update(visit.verdict);
    if (visit.facts) showFigures(body, visit.facts);
    next.className = predicting || (challenge && !visit.verdict?.passed) ? "outlined" : "primary";
    set(pane, { "aria-busy": !visit.current });
  };
}

export function startPane() {
  const pane = h("section", { id: "lesson", "aria-label": "Lesson", hidden: true });
  part("side").prepend(pane);
  /** @type {ReturnType<typeof showStep> | null} */
  let update = null;
  watch(
    () => [run?.arrival],
    () => {
      if (!run && pane.contains(document.activeElement)) part("lessons-button").focus();
      pane.hidden = !run;
      update = run && showStep(pane, run);
      if (!run) fill(pane);
    },
  );
  watch(
    () => [run, run?.visit.facts, run?.visit.current, scene.panels],
    () => run && update?.(run),
  );
  watch(
    () => [run?.visit.passed],
    () => {
      if (!run?.visit.passed || !run.course.id) return;
      if (run.index === run.course.lesson.steps.length - 1) noteProgress(run.course.id, { done: true });
    },
  );
}
