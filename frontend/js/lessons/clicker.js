/** A clicker sends Page Down and Page Up. In a presented lesson they do whatever comes next. */

import { goTo, position, stepBack, stepForward, timelineLength, togglePlay } from "../state/player.js";
import { resultOf } from "../state/results.js";
import { wallPanels } from "../state/scene.js";
import { scene, session, watch } from "../state/store.js";
import { answer, goToStep, run } from "./run.js";

/** A run is stepped this far by hand. A clicker has no key for play, so what remains of a long run then plays. */
const BY_HAND = 8;

/** The arrival at a step whose run had not come when Page Down was pressed. @type {number | null} */
let early = null;

/** Whether the timeline is that of these models, and not still that of the step before. */
const runHasArrived = () =>
  wallPanels(scene)
    .filter(({ id }) => id === scene.chosen || (scene.together && !scene.look))
    .map(({ id }) => resultOf(id))
    .every(({ current, fit }) => current || (fit?.scene.points === scene.points && fit.scene.panels === scene.panels));

function advanceRun() {
  const last = timelineLength() - 1;
  if (session.playing) goTo(last);
  else if (position() >= BY_HAND && last - position() > BY_HAND) togglePlay();
  else stepForward();
}

/** @param {boolean} forward */
function press(forward) {
  if (!run) return;
  const { question, timeline } = run.visit.step;
  const right = question?.choices.findIndex(({ right }) => right) ?? -1;
  if (forward && right >= 0 && run.answer === null) return answer(right);
  if (timeline && scene.step !== null) {
    if (forward && !runHasArrived()) {
      early = run.arrival;
      return;
    }
    if (forward && position() < timelineLength() - 1) return advanceRun();
    if (!forward && scene.step > 0 && position() > 0) return stepBack();
  }
  const index = run.index + (forward ? 1 : -1);
  if (run.course.lesson.steps[index]) goToStep(index);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!run || !session.presenting || !["PageDown", "PageUp"].includes(event.key)) return;
  event.preventDefault();
  early = null;
  press(event.key === "PageDown");
}

export function startClicker() {
  document.addEventListener("keydown", onKey, { capture: true });
  watch(
    () => [early !== null && runHasArrived()],
    () => {
      if (early === null || !runHasArrived()) return;
      const isStillThere = early === run?.arrival;
      early = null;
      if (isStillThere) press(true);
    },
  );
}
