/** The ways out of the editor: a preview, a file and a link. Each first checks the draft as a student's page will. */

import { LONGEST_LINK, linkTo } from "../../keeping/link.js";
import { Unreadable } from "../../keeping/shapes.js";
import { h } from "../../lib/dom.js";
import { download } from "../../lib/download.js";
import { catalog } from "../../state/catalog.js";
import { readLesson } from "../format.js";

/** @import {Draft} from "./draft.js" */

/** @param {Draft} draft */
export function checked(draft) {
  for (const [i, { question, challenge }] of draft.steps.entries()) {
    const words = [question, ...(question?.choices ?? []), ...(challenge?.goals ?? [])].filter(Boolean);
    if (words.some(({ text }) => !text.trim())) {
      throw new Unreadable(`Step ${i + 1} has a question, a choice or a goal with no words yet.`);
    }
  }
  return readLesson(draft);
}

/** The draft without the questions and challenges that are switched off. @param {Draft} draft */
const published = (draft) => ({ ...draft, steps: draft.steps.map(({ switchedOff, ...step }) => step) });

/** @param {Draft} draft */
export function saveFile(draft) {
  const { title } = checked(draft);
  const limit = catalog.limits.request_bytes;
  const file = new Blob([JSON.stringify(published(draft))], { type: "application/json" });
  if (file.size > limit) throw new Unreadable(`This lesson is over ${limit / 2 ** 20} MB. Use fewer points or steps.`);
  download(title, ".lesson.json", file);
}

/** Copy the link, and return it in a field too: a page served over plain http has no clipboard. @param {Draft} draft */
export async function copyLink(draft) {
  checked(draft);
  const link = await linkTo("lesson", published(draft));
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
