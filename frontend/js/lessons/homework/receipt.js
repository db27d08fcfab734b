/** Handing in: the file is saved, and a receipt says what is in it and what to do with it. */

import { Unreadable } from "../../keeping/shapes.js";
import { showDialog } from "../../lib/dialog.js";
import { button, fill, h, set } from "../../lib/dom.js";
import { download } from "../../lib/download.js";
import { readNumber } from "../../lib/typed.js";
import { catalog } from "../../state/catalog.js";
import { assess } from "../judge.js";
import { telling } from "../library.js";
import { rebuilt } from "../marking/rebuild.js";
import { goToStep, leave } from "../run.js";
import { sceneFrom } from "../scenes.js";
import { handInFile } from "./hand-in.js";
import { forgetStudent } from "./sign-in.js";

/** @import {Step} from "../types.js" */
/** @import {Entry} from "./hand-in.js" */
/** @import {Sitting} from "./sitting.js" */

/** What a step still lacks. @param {Step} step @param {Entry} entry */
async function gapIn(step, entry) {
  const { question, challenge } = step;
  const { answer, scene } = entry;
  if (question && !answer.trim()) return "Not answered";
  if (question?.kind === "number" && readNumber(answer).fault) return "Not a clear number";
  if (!challenge) return null;
  // Only the last scene is handed in, and a student may have played on after solving it.
  const start = await sceneFrom(step.scene);
  const { verdict } = await assess(step, rebuilt(entry, start).scene, start);
  if (verdict?.passed) return null;
  return scene ? "Challenge not solved" : "Challenge not tried";
}

/** @param {Sitting} sitting */
export function handIn(sitting) {
  const { lesson, student } = sitting;
  const content = sitting.handIn();
  const file = handInFile(content);
  const limit = catalog.limits.request_bytes;
  if (file.size > limit) throw new Unreadable(`Your work is over ${limit / 2 ** 20} MB. Use fewer points.`);
  download(`${student.id} ${lesson.title}`, ".hand-in.json", file);

  const rows = content.steps.map((entry) => {
    const index = lesson.steps.findIndex(({ id }) => id === entry.id);
    const state = h("span", {}, "…");
    telling(async () => {
      const gap = await gapIn(lesson.steps[index], entry);
      fill(set(state, { class: gap && "warning" }), gap ?? "In the file");
    });
    const go = () => {
      dialog.close();
      goToStep(index);
    };
    const title = button({ class: "link", onclick: go }, `${index + 1}. ${lesson.steps[index].title}`);
    return h("li", {}, title, state);
  });
  const remove = () => {
    dialog.close();
    leave();
    sitting.forget();
    forgetStudent(lesson);
  };
  const sure = button({ class: "sure", onclick: remove }, "Remove it for good");
  const ask = () => {
    wipe.replaceWith(sure);
    back.focus();
  };
  const wipe = button({ class: "link", onclick: ask }, "Remove my work from this computer");
  const back = button({ class: "primary", onclick: () => dialog.close() }, "Back to the homework");
  const time = new Date(content.saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const dialog = showDialog(
    "Now send the file to your lecturer",
    h("p", {}, "The work of ", h("strong", {}, student.id), ` is among your downloads, as of ${time}.`),
    h("ul", {}, ...rows),
    h("p", { class: "help" }, "Nothing has been sent. If you change anything, hand in again and send the new file."),
    h("footer", {}, wipe, back),
  );
  dialog.id = "receipt";
  back.focus();
}
