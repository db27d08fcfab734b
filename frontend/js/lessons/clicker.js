/** A clicker sends Page Down and Page Up. In a presented lesson they do whatever comes next. */

import { position, timelineLength } from "../state/player.js";
import { scene, session } from "../state/store.js";
import { answer, goToStep, run } from "./run.js";

/** @param {KeyboardEvent} event */
function onKey(event) {
  const forward = event.key === "PageDown";
  if (!run || !session.presenting || (!forward && event.key !== "PageUp")) return;
  const { question, timeline } = run.visit.step;
  const unanswered = forward && question && run.answer === null;
  const midRun = timeline && scene.step !== null && (forward ? position() < timelineLength() - 1 : position() > 0);
  if (midRun && !unanswered) return; // The page's own keys step the timeline.
  event.preventDefault();
  const index = run.index + (forward ? 1 : -1);
  if (unanswered) answer(question.choices.findIndex(({ right }) => right));
  else if (run.course.lesson.steps[index]) goToStep(index);
}

export const startClicker = () => document.addEventListener("keydown", onKey, { capture: true });
