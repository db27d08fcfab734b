/** The lecturer's own copy of a homework, which holds the answers: a file, or a draft in this browser. */

import { Unreadable } from "../../keeping/shapes.js";
import { savedDrafts } from "../editor/draft.js";
import { published } from "../editor/vetting.js";
import { readLesson } from "../format.js";

/** It throws an `Unreadable` if the JSON is anything else. @param {unknown} json */
export function ownCopy(json) {
  const lesson = readLesson(json);
  if (!lesson.homework) throw new Unreadable("It is a lesson, but not a homework.");
  if (lesson.homework.handout) throw new Unreadable("It is the students' handout, which holds no answers.");
  return lesson;
}

/** The latest draft of the homework that most files name, unless it is unfinished. @param {{id: string, title: string}[]} named */
export function draftFor(named) {
  const drafts = savedDrafts().flatMap(({ draft }) => {
    const votes = named.filter(({ id, title }) => id === draft.homework?.id && title === draft.title).length;
    return votes > 0 ? { draft, votes } : [];
  });
  const best = drafts.sort((a, b) => a.votes - b.votes).at(-1);
  try {
    return best ? ownCopy(published(best.draft)) : null;
  } catch (error) {
    if (error instanceof Unreadable) return null;
    throw error;
  }
}
