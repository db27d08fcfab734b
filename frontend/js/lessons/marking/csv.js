/** The marks as a spreadsheet. The server writes it, and keeps text from being read as a formula. */

import { download } from "../../lib/download.js";
import { call } from "../../net/api.js";
import { outcomeOf, sum, totalOf } from "./marks.js";

/** @import {Marker} from "./grade.js" */
/** @import {Sound} from "./pile.js" */

const LONGEST_CELL = 1000;

/** A step that is still to be marked is empty, and so is its student's total. @param {Marker} marker @param {Sound[]} papers */
export async function saveMarks({ lesson, tasks }, papers) {
  const steps = tasks.map(({ step, number }) => `${number}. ${step.title} (of ${step.marks})`);
  const header = ["Student", "Name", ...steps, `Total (of ${sum(tasks.map(({ step }) => step.marks))})`, "Notes"];
  const rows = papers.map((paper) => {
    const grades = paper.grades ?? [];
    const outcomes = grades.map((grade) => outcomeOf(paper, grade));
    const notes = grades.flatMap(({ foul }, i) => {
      const note = [outcomes[i].toDo && "Still to mark.", foul].filter(Boolean).join(" ");
      return note ? `Step ${tasks[i].number}: ${note}` : [];
    });
    const { student, name } = paper.handIn;
    const noted = notes.join(" ").slice(0, LONGEST_CELL).toWellFormed();
    return [student, name, ...outcomes.map(({ mark }) => mark), totalOf(paper), noted];
  });
  const { text } = await call("export/table", { rows: [header, ...rows] });
  download(lesson.title, ".marks.csv", new Blob([text], { type: "text/csv" }));
}
