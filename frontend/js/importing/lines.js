/** A file's first and last lines as they were read. A person can leave one out, or point at the names. */

import { onAxis } from "../lib/dates.js";
import { button, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { isUsed, withHeader, withLine } from "./reading.js";
import { ROLES } from "./table.js";

/** @import {Line} from "./reading.js" */
/** @import {Column, Draft} from "./table.js" */

const FIRST_COLUMNS = 40;
const LINES_FOR_NAMES = 100;
const BADGES = { x: "x", y: "y", label: "class", test: "test" };

/** Numbers stand unrounded, so that a misreading shows. @param {Column} column @param {number} row */
function cellText({ kind, values }, row) {
  const value = values[row] ?? "–";
  return kind === "time" && typeof value === "number" ? onAxis({ time: true }, value) : String(value);
}

/** @param {Draft} draft @param {(answers: Draft["answers"]) => void} answer */
export function linesTable({ table, roles, answers, file }, answer) {
  const shown = table.columns
    .map((column, i) => ({ ...column, badges: ROLES.filter((role) => roles[role] === i).map((role) => BADGES[role]) }))
    .filter(({ badges }, i) => i < FIRST_COLUMNS || badges.length);
  const style = (/** @type {typeof shown[0]} */ { kind, badges }) => `${kind} ${badges.length ? "used" : ""}`;
  const heads = shown.map((column) =>
    h("th", { scope: "col", class: style(column) }, ...column.badges.map((word) => h("b", {}, word)), column.name),
  );
  const { lines, header_line } = table;
  const headerLine = table.header ? header_line : null;
  /** @param {number} line */
  const pointer = (line) => {
    const title = `Take the names from line ${line}`;
    const onclick = () => answer(withHeader(answers, line));
    return button(
      { tabindex: -1, disabled: !file, name: `names-${line}`, title, "aria-label": title, onclick },
      String(line),
    );
  };
  // Another line was pointed at and refused, so this one is the way back.
  const isOverruled = "header_line" in answers && Number(answers.header_line) !== headerLine;
  const corner = headerLine && isOverruled ? pointer(headerLine) : String(headerLine ?? "Line");
  const names = h("tr", { class: "names" }, h("th", { scope: "col" }, corner), ...heads);

  /** @param {Line} source @param {number} index */
  const controls = (source, index) => {
    const { line } = source;
    const checked = isUsed(answers, source);
    const use = h("input", {
      tabindex: -1,
      disabled: !file,
      type: "checkbox",
      name: `use-${line}`,
      checked,
      "aria-label": `Use line ${line}`,
    });
    use.addEventListener("change", () => answer(withLine(answers, line, use.checked)));
    return h("th", { scope: "row" }, use, index < LINES_FOR_NAMES ? pointer(line) : String(line));
  };
  /** @param {string} text */
  const across = (text) => h("td", { colspan: shown.length }, text);
  let nextRow = 0;
  const rows = lines.flatMap((source, index) => {
    const { line, row, text } = source;
    if (line === headerLine) return [names];
    if (row === null) return [h("tr", { class: "left-out" }, controls(source, index), across(text))];
    const gap = row > nextRow ? [h("tr", {}, h("td"), across(`… ${count(row - nextRow, "more row")}`))] : [];
    nextRow = row + 1;
    const cells = shown.map((column) => h("td", { class: style(column) }, cellText(column, row)));
    return [...gap, h("tr", { title: text }, controls(source, index), ...cells)];
  });
  const element = h("table", { onkeydown: moveFocus }, h("tbody", {}, !headerLine && names, ...rows));
  element.querySelector("input")?.setAttribute("tabindex", "0");
  return element;
}

/** The lines are one stop for Tab, and the arrows move among them. @param {KeyboardEvent} event */
function moveFocus(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const alike = [...(target.closest("table")?.querySelectorAll(target.localName) ?? [])];
  const beside = { ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling }[event.key];
  const next = step ? alike[alike.indexOf(target) + step] : beside;
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
}
