/** What students get of a homework. It is put together from what may be seen, so that a new field is secret until it is named here. */

import { fingerprint } from "../../keeping/storage.js";
import { HEADING } from "../format.js";
import { outline, settingNamed } from "../scenes.js";
import { byRecipe } from "./student.js";

/** @import {Lesson, Step} from "../types.js" */

/** The settings that a step leaves to the student, however they are spelt and ordered. @param {Step} step */
function offered({ scene, controls, challenge }) {
  const wall = outline(scene);
  const settings = [...controls, ...(challenge?.free ?? [])].flatMap((path) => settingNamed(wall, path) ?? []);
  return settings.map(({ panel, name }) => `${panel.id}.${name}`).sort();
}

/** Is another whenever work on the step would no longer fit it. @param {Step} step */
export const footingOf = (step) =>
  fingerprint(JSON.stringify([step.scene, step.personal, offered(step), step.tools.toSorted()]));

/** Is another whenever a student would be asked something else. Right answers, marks and the step's own text are no part of it. @param {Step} step */
export function editionOf(step) {
  const { question, challenge } = step;
  const asked = question && [question.kind, question.text, question.choices.map(({ text }) => text).sort()];
  return fingerprint(
    JSON.stringify([
      footingOf(step),
      asked,
      challenge && [...challenge.goals, ...challenge.rules].map(({ when }) => when),
    ]),
  );
}

/** @param {Step} step */
function handedStep(step) {
  const { id, title, text, formulas, table, tools, timeline, compare, marks, personal, question, challenge } = step;
  const wall = outline(step.scene);
  const choices = question?.choices.map(({ text }) => ({ text }));
  return {
    ...{ id, title, text, formulas, table, tools, timeline, compare, marks, personal },
    controls: step.controls.filter((path) => settingNamed(wall, path)),
    edition: editionOf(step),
    scene: personal ? byRecipe(step.scene) : step.scene,
    question: question && { kind: question.kind, text: question.text, choices },
    challenge: challenge && {
      goals: challenge.goals,
      rules: challenge.rules,
      free: challenge.free,
      hint: challenge.hint,
    },
  };
}

/** The JSON to hand out. @param {Lesson} lesson the lecturer's own copy */
export const handoutOf = ({ title, summary, homework, steps }) => ({
  ...HEADING,
  title,
  summary,
  homework: { id: homework?.id, handout: true },
  steps: steps.map(handedStep),
});
