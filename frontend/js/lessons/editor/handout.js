/** The ways out of the editor: a preview, a file and a link. */

import { LONGEST_LINK, linkTo } from "../../keeping/link.js";
import { Unreadable } from "../../keeping/shapes.js";
import { h } from "../../lib/dom.js";
import { download } from "../../lib/download.js";
import { catalog } from "../../state/catalog.js";
import { watch } from "../../state/store.js";
import { readLesson } from "../format.js";
import { editionOf, handoutOf } from "../homework/handout.js";
import { courseOf } from "../homework/index.js";
import { Sitting } from "../homework/sitting.js";
import { begin, leave, run } from "../run.js";
import { checked, published } from "./vetting.js";

/** @import {Lesson} from "../types.js" */
/** @import {Draft, OpenDraft} from "./draft.js" */

/** What students get. @param {Draft} draft @param {Lesson} lesson */
const forStudents = (draft, lesson) => (lesson.homework ? handoutOf(lesson) : published(draft));

/** @param {string} title @param {string} ending @param {unknown} json */
function save(title, ending, json) {
  const limit = catalog.limits.request_bytes;
  const file = new Blob([JSON.stringify(json)], { type: "application/json" });
  if (file.size > limit) throw new Unreadable(`This lesson is over ${limit / 2 ** 20} MB. Use fewer points or steps.`);
  download(title, ending, file);
}

/** @param {Draft} draft @param {Lesson} lesson */
export function saveFile(draft, lesson) {
  save(lesson.title, lesson.homework ? ".homework.json" : ".lesson.json", forStudents(draft, lesson));
  return [lesson.homework ? "Saved, without the answers." : "Saved."];
}

/** @param {Draft} draft */
export async function saveOwnCopy(draft) {
  save((await checked(draft)).title, ".answers.json", published(draft));
}

/** Copy the link, and return it in a field too: a page served over plain http has no clipboard. @param {Draft} draft @param {Lesson} lesson */
export async function copyLink(draft, lesson) {
  const link = await linkTo("lesson", forStudents(draft, lesson));
  if (link.length > LONGEST_LINK) throw new Unreadable("This lesson is too large for a link. Hand it out as a file.");
  const field = h("input", {
    readonly: true,
    value: link,
    "aria-label": "Link",
    onfocus: (event) => event.target.select(),
  });
  const copied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  return [copied ? "Link copied." : "Copy this link:", field];
}

/** Run the draft as a student gets it. A challenge that is solved there counts as solvable. @param {OpenDraft} open @param {number} index @param {() => unknown} back */
export async function preview(open, index, back) {
  const lesson = await checked(open.draft);
  const sitting = lesson.homework && new Sitting(readLesson(handoutOf(lesson)), { id: "Preview", name: "" });
  sitting?.forget();
  const watching = new AbortController();
  const afterwards = () => {
    watching.abort();
    back();
  };
  const onward = { label: "Back to the editor", run: leave };
  const course = { ...(sitting ? courseOf(sitting, null) : { lesson, id: null }), onward, afterwards };
  await begin(course, index);
  watch(
    () => [run?.visit.passed],
    () => {
      if (run?.course !== course || !run.visit.passed) return;
      open.draft.steps[run.index].solvedAs = editionOf(lesson.steps[run.index]);
      open.save();
    },
    watching.signal,
  );
}
