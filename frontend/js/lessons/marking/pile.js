/** The files on a lecturer's desk: which of them count, how far their marking is, and why the others are set aside. */

import { Unreadable } from "../../keeping/shapes.js";
import { Refusal } from "../../net/api.js";
import { catalog } from "../../state/catalog.js";
import { HEADING } from "../format.js";
import { readHandIn } from "../homework/hand-in.js";
import { studentKey } from "../homework/student.js";
import { HAND_IN } from "../index.js";
import { draftFor, ownCopy } from "./copy.js";
import { Marker } from "./grade.js";

/** @import {HandIn} from "../homework/hand-in.js" */
/** @import {Lesson} from "../types.js" */
/** @import {Grade} from "./grade.js" */

/**
 * @typedef {object} Paper One file.
 * @property {string} file its name
 * @property {HandIn | null} handIn null if it cannot be read
 * @property {string} fault why it cannot be read or marked
 * @property {Grade[] | null} grades one a task, once it is marked
 *
 * @typedef {Paper & {handIn: HandIn}} Sound
 * @typedef {{paper: Paper, cause: string, isRival?: boolean}} Aside a rival could count in place of another
 */

export const MOST_FILES = 1000;
/** Enough to keep a server's cores busy, and within a browser's connections to one host. */
const AT_ONCE = 3;
const byId = new Intl.Collator("en", { numeric: true }).compare;

/** @param {File} file @returns {Promise<any>} */
async function jsonOf(file) {
  const limit = catalog.limits.request_bytes;
  if (file.size > limit) throw new Unreadable(`It is over the limit of ${limit / 2 ** 20} MB.`);
  if (/\.zip$/i.test(file.name)) throw new Unreadable("It is an archive. Unpack it, and drop the files in it.");
  const text = await file.text().catch(() => null);
  if (text === null) throw new Unreadable("It cannot be read. If it is a folder, drop the files in it.");
  try {
    return JSON.parse(text);
  } catch {
    if (text.includes(HAND_IN)) throw new Unreadable("It is damaged: it is not complete JSON.");
    throw new Unreadable(text ? "It is not a file that Hand in saved." : "It is empty.");
  }
}

export class Pile {
  /** @type {Paper[]} */ papers = [];
  /** @type {Marker | null} */ marker = null;
  /** Where the lecturer's copy came from. */
  origin = "";
  /** The files that the lecturer chose over a later one, by student. @type {Map<string, Paper>} */
  #preferred = new Map();
  /** @type {Set<Paper>} */ #underWay = new Set();

  /** @param {() => unknown} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /** Mark everything against this copy. @param {Lesson} lesson @param {string} origin */
  useCopy(lesson, origin) {
    this.marker = new Marker(lesson);
    this.origin = origin;
    for (const paper of this.papers) if (paper.handIn) Object.assign(paper, { grades: null, fault: "" });
    this.#work();
  }

  /** It throws an `Unreadable`, and takes none, if they are too many. @param {File[]} files hand-ins, and perhaps the lecturer's copy */
  async add(files) {
    if (this.papers.length + files.length > MOST_FILES) {
      throw new Unreadable(`At most ${MOST_FILES.toLocaleString("en")} files can be marked at a time.`);
    }
    /** @type {{file: string, lesson: Lesson}[]} */
    const copies = [];
    for (const file of files) {
      try {
        const json = await jsonOf(file);
        if (json?.format === HEADING.format) copies.push({ file: file.name, lesson: ownCopy(json) });
        else this.papers.push({ file: file.name, handIn: readHandIn(json), fault: "", grades: null });
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        this.#setAside(file.name, error.message);
      }
    }
    this.#chooseCopy(copies, files.length === 1);
    this.#work();
  }

  /** @param {string} file @param {string} fault */
  #setAside(file, fault) {
    this.papers.push({ file, handIn: null, fault, grades: null });
  }

  /** One that comes among students' files may be a student's making, so it displaces no other. @param {{file: string, lesson: Lesson}[]} copies @param {boolean} isAlone */
  #chooseCopy(copies, isAlone) {
    const draft = this.marker ? null : draftFor(this.papers.flatMap(({ handIn }) => handIn?.homework ?? []));
    if (copies.length === 1 && (isAlone || !(this.marker || draft))) this.useCopy(copies[0].lesson, copies[0].file);
    else if (draft) this.useCopy(draft, "your draft");
    for (const { file, lesson } of copies) {
      if (JSON.stringify(lesson) === JSON.stringify(this.marker?.lesson)) continue;
      this.#setAside(file, "It is another copy with answers. To mark against it, drop it alone.");
    }
  }

  /** @param {Paper} paper */
  prefer(paper) {
    this.#preferred.set(studentKey(paper.handIn?.student ?? ""), paper);
    this.#work();
  }

  /** A copy that was edited into another homework keeps its id, but not its title and its steps. @param {HandIn} handIn */
  #isForeign({ homework, steps }) {
    if (!this.marker) return false;
    const { lesson, tasks } = this.marker;
    const isAlike = tasks.every(({ edition }) => steps.some((entry) => entry.edition === edition));
    return homework.id !== lesson.homework?.id || (homework.title !== lesson.title && !isAlike);
  }

  /** One file a student counts: the one saved last, unless the lecturer says otherwise. @returns {{counted: Sound[], aside: Aside[]}} */
  sorted() {
    /** @type {Aside[]} */
    const aside = [];
    /** @type {Map<string, Sound[]>} */
    const byStudent = new Map();
    for (const paper of this.papers) {
      const { handIn, fault } = paper;
      if (!handIn || fault) aside.push({ paper, cause: fault });
      else if (this.#isForeign(handIn)) {
        aside.push({ paper, cause: `It is for another homework, “${handIn.homework.title}”.` });
      } else {
        const key = studentKey(handIn.student);
        byStudent.set(key, [...(byStudent.get(key) ?? []), /** @type {Sound} */ (paper)]);
      }
    }
    const students = [...byStudent].sort(([a], [b]) => byId(a, b));
    const counted = students.map(([key, papers]) => {
      papers.sort((a, b) => Date.parse(b.handIn.saved) - Date.parse(a.handIn.saved));
      const first = papers.find((paper) => paper === this.#preferred.get(key)) ?? papers[0];
      for (const paper of papers) if (paper !== first) aside.push(duplicate(paper, first));
      return first;
    });
    return { counted, aside };
  }

  #work() {
    const { marker } = this;
    const waiting = marker ? this.sorted().counted.filter((paper) => !paper.grades && !this.#underWay.has(paper)) : [];
    for (const paper of waiting.slice(0, AT_ONCE - this.#underWay.size)) if (marker) this.#mark(paper, marker);
    this.changed();
  }

  /** @param {Sound} paper @param {Marker} marker */
  async #mark(paper, marker) {
    this.#underWay.add(paper);
    try {
      const grades = [];
      for (const task of marker.tasks) grades.push(await marker.grade(task, paper.handIn));
      if (marker === this.marker) paper.grades = grades;
    } catch (error) {
      paper.fault = `It could not be marked. ${/** @type {Error} */ (error).message}`;
      if (!(error instanceof Refusal || error instanceof Unreadable)) throw error;
    } finally {
      this.#underWay.delete(paper);
      this.#work();
    }
  }
}

/** @param {Sound} paper @param {Sound} counted of the same student @returns {Aside} */
function duplicate(paper, counted) {
  const { student, saved, steps } = paper.handIn;
  if (JSON.stringify(steps) === JSON.stringify(counted.handIn.steps)) {
    return { paper, cause: `It is a duplicate: the same work of ${student} is in “${counted.file}”.` };
  }
  const [its, other] = [saved, counted.handIn.saved].map((time) => new Date(time).toLocaleString());
  const cause = `${student} handed in twice. This was saved on ${its}; “${counted.file}”, saved on ${other}, counts.`;
  return { paper, cause, isRival: true };
}
