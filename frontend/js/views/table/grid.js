/**
 * The table's cells. Only those in sight are elements, so 20,000 rows cost no more than 20. One text box lies over
 * the current cell, and keeps the focus while rows come and go beneath it.
 */

import { fill, h, onAbort, onResize, part, set } from "../../lib/dom.js";
import { clamp } from "../../lib/format.js";
import { changeTable } from "../../net/table.js";
import { namesRows, spelled } from "../../state/cells.js";
import { redo, scene, session, setSession, undo, watch } from "../../state/store.js";
import { isComponent, originOf, showsComponents, tableOf } from "../../state/table.js";
import { objectionTo, withCells } from "../../state/table-edits.js";
import { headRow } from "./heads.js";
import { haveOtherDelimiter, needsReading } from "./pasted.js";
import { bodyRow } from "./rows.js";

/** @import {Typed} from "../../state/table-edits.js" */
/** @import {Pair} from "../../state/types.js" */

const ROW_REMS = 2;
const SPARE_ROWS = 4;
const SPARE_PIXELS = 100;

export class Grid {
  /** The current cell: its row, and its place among the columns on show. */
  row = 0;
  #across = 0;
  /** Where a run of Tabs began, to which Enter goes back. @type {number | null} */ #tabbedFrom = null;
  #table = tableOf(scene);
  #origin = originOf(scene.source);
  /** The columns on show. @type {number[]} */ #places = [];
  /** Those on y and x, as last seen. @type {number[]} */ #axes = [];
  /** The point of each row that has one. @type {(import("../../state/types.js").Point | undefined)[]} */ #points = [];
  /** What has been typed and is on its way to the wall. @type {Typed[]} */ #pending = [];
  /** The row of the point under the pointer. */ #pointed = -1;
  /** The row under the pointer. */ #hovered = -1;
  #isTyping = false;
  #heads = "";
  /** @type {{range: string, rows: Map<number, HTMLElement>}} */ #made = { range: "", rows: new Map() };
  #head = h("thead");
  #body = h("tbody");
  #cells = h("table", {}, this.#head, this.#body);
  #box = h("input", { autocomplete: "off", spellcheck: "false", enterkeyhint: "next" });
  #sheet = h("div", { class: "sheet" }, this.#cells, this.#box);
  element = h("div", { class: "grid scrolls" }, this.#sheet);

  /**
   * @param {(row: number, objection: string | null) => void} describe is told of the current row
   * @param {() => void} leave takes the focus elsewhere
   * @param {AbortSignal} signal
   */
  constructor(describe, leave, signal) {
    this.describe = describe;
    this.leave = leave;
    set(this.#box, {
      "data-cells": true,
      "aria-description": "Arrow keys go to other cells, and Escape leaves them.",
      oninput: () => this.#setTyping(true),
      onkeydown: (event) => this.#key(event),
      onmousedown: (event) => this.#pressAgain(event),
      onpaste: (event) => this.#paste(event),
      onfocus: () => this.#light(),
      onblur: () => {
        this.#commit();
        this.#light();
      },
    });
    set(this.#body, {
      onmousedown: (event) => this.#press(event),
      onmousemove: (event) => this.#hover(Number(event.target.closest("tr")?.dataset.row ?? -1)),
      onmouseleave: () => this.#hover(-1),
    });
    this.element.addEventListener("scroll", () => this.#paint(), { passive: true });
    onResize(this.element, () => this.#paint(), signal);
    watch(
      () => [session.hover?.point],
      () => this.#follow(),
      signal,
    );
    part("wall").addEventListener("click", () => this.#takePointed(), { signal });
    onAbort(signal, () => setSession({ lit: null }));
  }

  /** The last is empty, to be typed in. */
  get #rows() {
    return this.#pending.reduce((most, { row }) => Math.max(most, row + 1), this.#table.numbers.length) + 1;
  }

  get #rowHeight() {
    return Math.round(ROW_REMS * Number.parseFloat(getComputedStyle(document.documentElement).fontSize));
  }

  /** Show the scene's table as it is now. */
  refresh() {
    const table = tableOf(scene);
    const hasClasses = scene.table || scene.wall === "classification";
    this.#table = table;
    this.#outdate();
    this.#places = [...table.columns.keys()].filter((place) =>
      isComponent(table, place) ? showsComponents(table) : hasClasses || place !== table.label,
    );
    this.#points = [];
    for (const [i, row] of table.shown.rows.entries()) this.#points[row] = table.shown.points[i];
    const { element, outline } = headRow(table, this.#places);
    if (outline !== this.#heads) fill(this.#head, element);
    if (originOf(scene.source) !== this.#origin) this.#startOver();
    this.#heads = outline;
    this.#followAxes();
    this.#settle(this.row, this.#across);
  }

  /** The columns on the wall come into sight, x before y if both do not fit. One that was chosen here already is. */
  #followAxes() {
    const before = this.#axes;
    this.#axes = [this.#table.y, this.#table.x];
    const changed = this.#axes.filter((place, i) => place !== before[i]).map((place) => this.#places.indexOf(place));
    const isSeen = (/** @type {number} */ across) => this.#scrollFor(across) === this.element.scrollLeft;
    if (before.length === 0) this.#across = changed[1];
    // The rows' names, if they stand beside x, are worth more than y.
    if (before.length ? changed.some(isSeen) : isSeen(changed[1]) && namesRows(this.#table.columns[0])) return;
    for (const across of changed) this.element.scrollLeft = this.#scrollFor(across);
    if (changed.length) this.#dropSliver();
  }

  /** Scroll on to the start of a column. */
  #dropSliver() {
    const [corner, ...heads] = this.#head.querySelectorAll("th");
    const starts = heads.map((head) => head.offsetLeft - corner.offsetWidth);
    this.element.scrollLeft = starts.find((start) => start >= this.element.scrollLeft - 1) ?? this.element.scrollLeft;
  }

  /** The nearest scroll position that shows a column. @param {number} across */
  #scrollFor(across) {
    const [corner, ...heads] = this.#head.querySelectorAll("th");
    const { offsetLeft, offsetWidth } = heads[across];
    const { scrollLeft, clientWidth } = this.element;
    return clamp(scrollLeft, offsetLeft + offsetWidth - clientWidth, offsetLeft - corner.offsetWidth);
  }

  /** Other data has been loaded. */
  #startOver() {
    this.#origin = originOf(scene.source);
    this.#isTyping = false;
    this.#pending = [];
    this.row = 0;
    this.#axes = [];
    set(this.#box, { "aria-invalid": false });
    this.element.scrollTo(0, 0);
  }

  focus() {
    this.#box.focus({ preventScroll: true });
    this.#box.select();
  }

  /** Go to a cell, unless what is typed in this one cannot stand. @param {number} row @param {number} across */
  goTo(row, across) {
    if (!this.#commit()) return;
    this.#settle(row, across);
    this.#reveal(this.row);
    this.element.scrollLeft = this.#scrollFor(this.#across);
    this.focus();
  }

  /** @param {number} row @param {number} across */
  #settle(row, across) {
    this.row = clamp(row, 0, this.#rows - 1);
    this.#across = clamp(across, 0, this.#places.length - 1);
    const place = this.#places[this.#across];
    const column = this.#table.columns[place];
    const text = this.#typedAt(this.row, place) ?? spelled(column, column.values[this.row] ?? null);
    if (!this.#isTyping && this.#box.value !== text) {
      this.#box.value = text;
      if (document.activeElement === this.#box) this.#box.select();
    }
    const number = this.#table.numbers[this.row];
    const name = `${column.name}, ${number === undefined ? "new row" : `row ${number}`}`;
    set(this.#box, { "aria-label": name, class: column.kind, readonly: isComponent(this.#table, place) });
    if (!this.#isTyping) this.describe(this.row, null);
    this.#paint();
    this.#light();
  }

  /** @param {number} row @param {number} place */
  #typedAt(row, place) {
    return this.#pending.findLast((typed) => typed.row === row && typed.column === place)?.text;
  }

  /** @returns {import("./rows.js").InSight} */
  #columnsInSight() {
    const [corner, ...heads] = this.#head.querySelectorAll("th");
    const { scrollLeft, clientWidth } = this.element;
    const from = Math.max(
      heads.findLastIndex((head) => head.offsetLeft <= scrollLeft),
      0,
    );
    const to = heads.findLastIndex((head) => head.offsetLeft <= scrollLeft + clientWidth + SPARE_PIXELS) + 1;
    return { places: this.#places, from, to, gap: heads[from].offsetLeft - corner.offsetWidth };
  }

  /** The rows that are elements no longer say what they should. */
  #outdate() {
    this.#made.rows.clear();
  }

  #paint() {
    if (!this.element.isConnected || this.#places.length === 0) return;
    const height = this.#rowHeight;
    const rows = this.#rows;
    this.#sheet.style.setProperty("--row", `${height}px`);
    const top = this.#head.offsetHeight;
    this.#sheet.style.height = `${top + rows * height}px`;
    const first = clamp(Math.floor(this.element.scrollTop / height) - SPARE_ROWS, 0, rows - 1);
    const n = Math.min(Math.ceil(this.element.clientHeight / height) + 2 * SPARE_ROWS, rows - first);
    const inSight = this.#columnsInSight();
    const range = `${inSight.from} ${inSight.to}`;
    const reusable = range === this.#made.range ? this.#made.rows : new Map();
    this.#made = { range, rows: new Map() };
    const made = Array.from({ length: n }, (_, i) => {
      const row = first + i;
      const typedAt = (/** @type {number} */ place) => this.#typedAt(row, place);
      const element = reusable.get(row) ?? bodyRow(this.#table, row, inSight, this.#points[row], typedAt);
      this.#made.rows.set(row, element);
      element.classList.toggle("lit", row === this.#pointed);
      element.classList.toggle("current", row === this.row);
      return element;
    });
    fill(this.#body, ...made);
    this.#body.style.translate = `0 ${first * height}px`;
    set(this.#cells, { "aria-rowcount": rows + 1, "aria-colcount": this.#places.length + 1 });
    const { offsetLeft, offsetWidth } = this.#head.querySelectorAll("th")[this.#across + 1];
    this.#box.style.cssText = `left:${offsetLeft}px;top:${top + this.row * height}px;width:${offsetWidth}px`;
  }

  /** Scroll a row into sight. One that is far away comes to the middle. @param {number} row */
  #reveal(row) {
    const height = this.#rowHeight;
    const room = this.element.clientHeight - this.#head.offsetHeight;
    const { scrollTop } = this.element;
    const near = clamp(scrollTop, (row + 1) * height - room, row * height);
    this.element.scrollTop = Math.abs(near - scrollTop) > 2 * height ? row * height - room / 2 : near;
    this.#paint();
  }

  /** Light the row of the point under the pointer. */
  #follow() {
    const id = session.hover?.point?.id;
    this.#pointed = id === undefined ? -1 : this.#points.findIndex((point) => point?.id === id);
    if (this.#pointed >= 0) this.#reveal(this.#pointed);
    else this.#paint();
  }

  /** A click on a point makes its row the current one. */
  #takePointed() {
    this.#follow();
    if (this.#pointed >= 0 && this.#commit()) this.#settle(this.#pointed, this.#across);
  }

  /** @param {number} row */
  #hover(row) {
    if (row === this.#hovered) return;
    this.#hovered = row;
    this.#light();
  }

  /** Ring the point of the row under the pointer, or else of the row being typed in. */
  #light() {
    if (session.hover?.point) return;
    const point = this.#points[this.#hovered < 0 && document.activeElement === this.#box ? this.row : this.#hovered];
    if (point !== session.lit?.points?.[0]) setSession({ lit: point ? { points: [point] } : null });
  }

  /** @param {boolean} isTyping */
  #setTyping(isTyping, objection = /** @type {string | null} */ (null)) {
    this.#isTyping = isTyping;
    set(this.#box, { "aria-invalid": objection !== null });
    this.describe(this.row, objection);
  }

  /** Send what is typed. False if it cannot stand, and then it stays to be corrected. */
  #commit() {
    if (!this.#isTyping) return true;
    const typed = { row: this.row, column: this.#places[this.#across], text: this.#box.value.trim() };
    const column = this.#table.columns[typed.column];
    const before = this.#typedAt(typed.row, typed.column) ?? spelled(column, column.values[typed.row] ?? null);
    const objection = objectionTo(this.#table, typed.column, typed.text);
    this.#setTyping(objection !== null, objection);
    if (!objection && typed.text !== before) this.#send([typed]);
    return !objection;
  }

  /** @param {Typed[]} typed */
  async #send(typed) {
    const sent = new Set(typed);
    this.#pending = this.#pending.concat(typed);
    this.#outdate();
    await changeTable((table) => withCells(table, typed, scene.classes[session.label]));
    this.#pending = this.#pending.filter((one) => !sent.has(one));
    if (this.element.isConnected) this.refresh();
  }

  /** @param {MouseEvent} event */
  #press(event) {
    const cell = /** @type {Element} */ (event.target).closest("td, th");
    if (!(cell instanceof HTMLTableCellElement) || event.button) return;
    event.preventDefault();
    this.#tabbedFrom = null;
    this.goTo(Number(cell.parentElement?.dataset.row), cell.cellIndex ? Number(cell.ariaColIndex) - 2 : this.#across);
  }

  /** As in a spreadsheet, typing after a click replaces the text, and after a double click adds to it. @param {MouseEvent} event */
  #pressAgain(event) {
    const isInText = this.#isTyping || (document.activeElement === this.#box && !this.#isAllSelected);
    if (isInText || event.button) return;
    event.preventDefault();
    this.focus();
    if (event.detail > 1) this.#keepText();
  }

  get #isAllSelected() {
    return this.#box.selectionStart === 0 && this.#box.selectionEnd === this.#box.value.length;
  }

  #keepText() {
    this.#box.setSelectionRange(this.#box.value.length, this.#box.value.length);
  }

  /** Cells from a spreadsheet fill the table from the current one. Into no rows, those that need reading are left for the page to open as a table. @param {ClipboardEvent} event */
  #paste(event) {
    const text = (event.clipboardData?.getData("text/plain") ?? "").replace(/[\r\n]+$/, "");
    if (!/[\t\r\n]/.test(text)) return event.stopPropagation();
    event.preventDefault();
    const places = this.#places.slice(this.#across);
    const lines = text.split(/\r\n?|\n/).map((line) => line.split("\t"));
    const fits = lines.every((cells) => cells.length <= places.length) && !haveOtherDelimiter(lines);
    if (this.#table.numbers.length === 0 && lines.length > 1 && (!fits || lines.some(needsReading))) return;
    event.stopPropagation();
    this.#setTyping(
      false,
      fits ? null : "These lines do not fit the cells. Paste them outside the table to open them as one.",
    );
    if (fits)
      this.#send(lines.flatMap((cells, i) => cells.map((text, j) => ({ row: this.row + i, column: places[j], text }))));
  }

  /** The cell that a key leads to; null if the key is the text box's or the browser's. @param {KeyboardEvent} event @returns {Pair | null} */
  #destination({ key, shiftKey, ctrlKey, metaKey }) {
    const { row } = this;
    const across = this.#across;
    const last = this.#places.length - 1;
    const { selectionStart: from, selectionEnd: to, value } = this.#box;
    const page = Math.floor(this.element.clientHeight / this.#rowHeight) - 3;
    const far = ctrlKey || metaKey ? Infinity : 1;
    const isWhole = this.#isAllSelected;
    if (key === "Enter") return shiftKey ? [row - 1, across] : [row + 1, this.#tabbedFrom ?? across];
    if (key === "Tab" && shiftKey) return across ? [row, across - 1] : row ? [row - 1, last] : null;
    if (key === "Tab")
      return across < last ? [row, across + 1] : row < this.#rows - 1 || this.#isTyping ? [row + 1, 0] : null;
    if (key === "ArrowLeft" && !shiftKey && (isWhole || to === 0)) return [row, across - far];
    if (key === "ArrowRight" && !shiftKey && (isWhole || from === value.length)) return [row, across + far];
    const down = { ArrowUp: -far, ArrowDown: far, PageUp: -page, PageDown: page }[key];
    return down ? [row + down, across] : null;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.isComposing) return;
    const shortcut = (event.ctrlKey || event.metaKey) && !this.#isTyping && event.key.toLowerCase();
    const destination = this.#destination(event);
    if (destination) {
      this.#tabbedFrom = event.key === "Tab" && destination[0] === this.row ? (this.#tabbedFrom ?? this.#across) : null;
      this.goTo(...destination);
    } else if (event.key === "Escape" && this.#isTyping) {
      this.#setTyping(false);
      this.#settle(this.row, this.#across);
    } else if (event.key === "Escape") this.leave();
    else if (event.key === "F2") this.#keepText();
    else if (shortcut === "z" || shortcut === "y") (shortcut === "y" || event.shiftKey ? redo : undo)();
    else return;
    event.preventDefault();
  }
}
