/** The marking view: a dialog that takes the students' files and the lecturer's copy. Files stay until the page is reloaded. */

import { toStored } from "../../keeping/format.js";
import * as storage from "../../keeping/storage.js";
import { showDialog } from "../../lib/dialog.js";
import { button, fill, h, set } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { MARKING } from "../index.js";
import { telling } from "../library.js";
import { begin, leave } from "../run.js";
import { saveMarks } from "./csv.js";
import { detailView } from "./detail.js";
import { countGiven, outcomeOf } from "./marks.js";
import { Pile } from "./pile.js";
import { rebuilt } from "./rebuild.js";
import { marksTable } from "./table.js";

/** @import {Lesson} from "../types.js" */
/** @import {Cell} from "./table.js" */

/** Milliseconds between showings while files are marked. Laying the table out takes longer than marking a file. */
const PAUSE = 250;
const NO_COPY = "Drop your own copy of the homework here, the one with the answers.";

/** @type {View | null} */
let view = null;
/** @type {Cell | null} */
let chosen = null;
const newPile = () => new Pile(() => view?.showSoon());
let pile = newPile();

export function showMarking() {
  if (!view?.dialog.open) view = new View();
}

/** @param {Lesson} lesson the lecturer's own copy @param {string} origin */
export function markAgainst(lesson, origin) {
  if (pile.marker && pile.marker.lesson.homework?.id !== lesson.homework?.id) pile = newPile();
  pile.useCopy(lesson, origin);
  showMarking();
}

/** @param {unknown} json a hand-in that was dropped on the page */
export async function markFile(json) {
  showMarking();
  await telling(() => pile.add([new File([JSON.stringify(json)], "The dropped file")]));
}

class View {
  #about = h("p", { class: "about" });
  #bar = h("progress", { "aria-label": "Files marked" });
  #news = h("p", { class: "news", role: "status" });
  #trouble = h("p", { class: "warning", role: "alert" });
  #sheet = h("div", { class: "sheet" });
  #rows = h("div", { class: "rows" });
  #empty = h("div", { class: "empty" });
  #aside = h("section", { class: "aside", "aria-label": "Files set aside", tabindex: 0 });
  #detail = h("section", { class: "detail", "aria-label": "One student's step" });
  #input = h("input", { type: "file", multiple: true, hidden: true });
  #save = button({ class: "primary", onclick: () => this.#attempt(() => this.#saveMarks()) }, "Save as CSV");
  #clear = button({ class: "outlined", onclick: () => this.#startAgain() }, "Clear the files");
  /** @type {{marker: unknown, view: ReturnType<typeof marksTable>} | null} */
  #table = null;
  /** @type {unknown} */
  #detailed = null;
  #timer = 0;

  constructor() {
    const add = button({ class: "outlined", onclick: () => this.#input.click() }, "Add files");
    this.dialog = showDialog(
      "Mark homework",
      h("div", { class: "top" }, this.#about, this.#trouble),
      h("div", { class: "columns" }, this.#sheet, this.#detail),
      h("footer", {}, add, this.#clear, this.#bar, this.#news, this.#save, this.#input),
    );
    this.dialog.id = "marking";
    this.#input.addEventListener("change", () => this.#take(this.#input.files));
    storage.tab.write(MARKING, "true");
    const closing = new AbortController();
    const { signal } = closing;
    this.dialog.addEventListener("close", () => {
      closing.abort();
      if (!view?.dialog.open) storage.tab.write(MARKING, null);
    });
    // Ahead of the page, which takes one file at a time.
    for (const type of ["dragenter", "dragover", "dragleave", "drop"]) {
      addEventListener(type, (event) => this.#drag(/** @type {DragEvent} */ (event)), { capture: true, signal });
    }
    storage.whenOtherTabChanges(() => this.showSoon(), signal);
    this.#show();
    const cell = /** @type {HTMLElement | null} */ (this.#sheet.querySelector("[aria-pressed=true]"));
    (cell ?? add).focus();
  }

  /** @param {DragEvent} event */
  #drag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    set(this.dialog, { "data-dragging": event.type === "dragover" });
    if (event.type === "drop") this.#take(event.dataTransfer.files);
  }

  /** @param {() => unknown} run */
  #attempt(run) {
    fill(this.#trouble);
    return telling(run, (message) => fill(this.#trouble, message));
  }

  /** @param {FileList | null} list */
  #take(list) {
    const files = [...(list ?? [])];
    this.#input.value = "";
    this.#attempt(() => pile.add(files));
  }

  #startAgain() {
    pile = newPile();
    this.#show();
  }

  #saveMarks() {
    const { counted } = pile.sorted();
    return pile.marker && counted.every(({ grades }) => grades) && saveMarks(pile.marker, counted);
  }

  showSoon() {
    this.#timer ||= setTimeout(() => this.#show(), PAUSE);
  }

  /** Those that wait for the lecturer, a step at a time, since one question is best marked in one go. @returns {Cell[]} */
  #toMark() {
    const { counted } = pile.sorted();
    return (pile.marker?.tasks ?? []).flatMap((_, column) =>
      counted.flatMap((paper) =>
        paper.grades && outcomeOf(paper, paper.grades[column]).toDo ? { paper, column } : [],
      ),
    );
  }

  #next() {
    const { counted } = pile.sorted();
    const place = (/** @type {Cell} */ { paper, column }) => column * counted.length + counted.indexOf(paper);
    const from = chosen ? place(chosen) : -1;
    const cells = this.#toMark();
    chosen = cells.find((cell) => place(cell) > from) ?? cells[0] ?? chosen;
    this.#show();
    this.#sheet.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    (cells.length ? this.#detail.querySelector("input") : this.#save)?.focus();
  }

  /** The step as a lesson of its own, with its controls, and nothing kept. @param {Cell} cell */
  async #openScene({ paper, column }) {
    const { marker } = pile;
    if (!marker || !paper.grades) return;
    const { step, entry } = paper.grades[column];
    const start = await marker.startOf(step);
    const scene = toStored(entry ? rebuilt(entry, start).scene : start);
    const shown = { ...step, scene, revealed: null, text: "", formulas: [], question: null, challenge: null };
    const lesson = { title: `The scene of ${paper.handIn.student}`, summary: "", homework: null, steps: [shown] };
    const onward = { label: "Back to marking", run: leave };
    await begin({ lesson, id: null, onward, afterwards: showMarking }, 0);
    this.dialog.close();
  }

  #show() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const { marker, origin, papers } = pile;
    const { counted, aside } = pile.sorted();
    if (!chosen?.paper.grades || !counted.includes(chosen.paper)) chosen = null;
    const marked = counted.filter(({ grades }) => grades).length;
    const isBusy = marker !== null && marked < counted.length;
    fill(this.#about, marker && h("strong", {}, marker.lesson.title), marker && `, with the answers from ${origin}`);
    set(this.#bar, { hidden: !isBusy, max: counted.length, value: marked });
    set(this.#news, { "aria-busy": isBusy });
    const toMark = this.#toMark().length;
    const news = [
      isBusy ? `Marked ${marked} of ${counted.length}` : count(counted.length, "student"),
      toMark > 0 && `${count(toMark, "answer")} for you to mark`,
      aside.length > 0 && `${count(aside.length, "file")} set aside`,
    ];
    fill(this.#news, papers.length > 0 && news.filter(Boolean).join(" · "));
    this.#save.disabled = !marker || isBusy || counted.length === 0;
    this.#clear.hidden = !marker && papers.length === 0;

    if (marker && this.#table?.marker !== marker) {
      const choose = (/** @type {Cell} */ cell) => {
        chosen = cell;
        this.#show();
        this.#detail.scrollIntoView({ block: "nearest" });
      };
      this.#table = { marker, view: marksTable(marker, choose) };
    }
    const table = marker && counted.length > 0 ? this.#table?.view : null;
    table?.update(counted, chosen);
    this.#showEmpty(counted.length);
    this.#showAside(aside);
    fill(this.#sheet, table ? fill(this.#rows, table.element) : this.#empty, aside.length > 0 && this.#aside);
    this.#detail.hidden = !table;
    this.#showDetail(toMark);
  }

  /** @param {number} students */
  #showEmpty(students) {
    const homework = pile.marker?.lesson.homework;
    const given = homework ? countGiven(homework.id) : 0;
    const wanted = homework
      ? "Drop the students' files here."
      : "Drop the students' files here, with your own copy of the homework.";
    const kept = `This browser keeps the marks that you gave${given ? ` (${given} so far)` : ""}, but not the files. After a reload, drop them again.`;
    fill(this.#empty, h("p", {}, students > 0 ? NO_COPY : wanted), h("p", { class: "help" }, kept));
  }

  /** @param {import("./pile.js").Aside[]} aside */
  #showAside(aside) {
    const items = aside.map(({ paper, cause, isRival }) => {
      const swap = isRival && button({ class: "link", onclick: () => pile.prefer(paper) }, "Count this one");
      return h("li", {}, h("strong", {}, paper.file), ` ${cause}`, swap);
    });
    fill(this.#aside, h("h3", {}, "Set aside"), h("ul", {}, ...items));
  }

  /** It is left alone while it shows the same step, since a mark may be half typed. @param {number} toMark */
  #showDetail(toMark) {
    const cell = chosen;
    const grade = cell?.paper.grades?.[cell.column];
    const shows = grade ?? toMark > 0;
    if (shows === this.#detailed) return;
    this.#detailed = shows;
    if (!cell || !grade) {
      const start = toMark > 0 && button({ class: "primary", onclick: () => this.#next() }, "Start marking");
      fill(this.#detail, h("div", {}, h("p", { class: "help" }, "Choose a mark to see the work behind it."), start));
      return;
    }
    const actions = {
      changed: () => this.showSoon(),
      next: () => this.#next(),
      openScene: () => this.#attempt(() => this.#openScene(cell)),
      again: () => {
        this.#detailed = null;
        this.#show();
      },
    };
    fill(this.#detail, detailView(cell.paper, grade, pile.marker?.tasks[cell.column].number ?? 0, actions));
  }
}
