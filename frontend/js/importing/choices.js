/** The import dialog's controls: how to read the file, and which column is what. */

import { h, uniqueId } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { catalog } from "../state/catalog.js";
import { TEST_SHARE } from "../state/drawing.js";
import { WALLS } from "../state/scene.js";
import { withHeader } from "./reading.js";
import { holdsOut } from "./table.js";

/** @import {Task} from "../state/types.js" */
/** @import {Column, Draft, Role} from "./table.js" */
/** @typedef {{value: string, label: string, disabled?: boolean}} Option */

/** True and false, yes and no, 1 and 0, test and train. */
const MOST_TEST_WORDS = 8;
const DELIMITERS = ["comma", "semicolon", "tab", "bar", "space"];

/**
 * @param {string} name tells the control again when the dialog is filled anew
 * @param {string} label
 * @param {Option[]} options
 * @param {string} chosen
 * @param {(value: string) => void} change
 */
function choice(name, label, options, chosen, change) {
  const id = uniqueId();
  const select = h(
    "select",
    { id, name },
    ...options.map(({ value, label, disabled }) => h("option", { value, disabled, selected: value === chosen }, label)),
  );
  select.addEventListener("change", () => change(select.value));
  return h("div", { class: "choice" }, h("label", { for: id }, label), select);
}

/** @param {Draft} draft @param {(answers: Draft["answers"]) => void} answer */
export function questions({ table, answers }, answer) {
  return table.questions.map(({ parameter, text, choices, chosen }) =>
    choice(parameter, text, choices, answers[parameter] ?? chosen, (value) =>
      answer({ ...answers, [parameter]: value }),
    ),
  );
}

/** What was said of one sheet does not hold for another. @param {Draft} draft @param {(answers: Draft["answers"]) => void} answer */
export function sheetChoice({ table: { sheets, sheet }, answers }, answer) {
  const options = sheets.map((name) => ({ value: name, label: name }));
  const chosen = answers.sheet ?? sheet ?? "";
  return sheets.length > 1 && choice("sheet", "Sheet", options, chosen, (sheet) => answer({ sheet }));
}

/** @param {Draft} draft @param {(answers: Draft["answers"]) => void} answer */
export function headerSwitch({ table, file, answers }, answer) {
  if (!file || table.questions.some(({ parameter }) => parameter === "header")) return null;
  const checked = (answers.header ?? String(table.header)) === "true";
  const input = h("input", { type: "checkbox", role: "switch", name: "header", checked });
  input.addEventListener("change", () => answer(withHeader(answers, input.checked)));
  return h("label", {}, "First row is names", input);
}

/**
 * @param {Draft["answers"]} said
 * @param {(answers: Draft["answers"]) => void} answer
 * @param {string | null} [used] The one that the table was read with.
 */
export function delimiterChoice({ delimiter = "", ...answers }, answer, used = null) {
  const automatic = used && !delimiter ? `automatic (${used})` : "automatic";
  const options = [{ value: "", label: automatic }, ...DELIMITERS.map((value) => ({ value, label: value }))];
  const change = (/** @type {string} */ delimiter) => answer(delimiter ? { ...answers, delimiter } : answers);
  return choice("delimiter", "Delimiter", options, delimiter, change);
}

/** @param {Draft} draft @param {(role: Role, column: number | null) => void} assign */
export function roleChoices({ table, roles }, assign) {
  /** @param {Role} role @param {string} label @param {Option} none @param {(column: Column) => Partial<Option> | null} offer */
  const select = (role, label, none, offer) => {
    const options = table.columns.flatMap((column, i) => {
      const special = offer(column);
      return special ? [{ value: String(i), label: column.name, ...special }] : [];
    });
    const change = (/** @type {string} */ value) => assign(role, value ? Number(value) : null);
    const all = none.disabled && roles[role] !== null ? options : [none, ...options];
    return choice(role, label, all, String(roles[role] ?? ""), change);
  };
  const counted = (/** @type {Column} */ { name, distinct }) => `${name} (${count(distinct, "value")})`;
  const asAxis = (/** @type {Column} */ c) => (c.can_be_axis ? {} : { label: counted(c), disabled: true });
  const unchosen = { value: "", label: "Choose a column", disabled: true };
  const none = { value: "", label: "None" };
  const byDefault = holdsOut(table) ? { ...none, label: `A random ${100 * TEST_SHARE}%` } : none;
  return [
    select("x", "x axis", unchosen, asAxis),
    select("y", "y axis", unchosen, asAxis),
    select("label", "Class", none, (column) => ({ label: counted(column) })),
    select("test", "Test rows", byDefault, (column) => (column.distinct <= MOST_TEST_WORDS ? {} : null)),
  ];
}

/** @param {Draft} draft @param {Task} wall @param {(wall: Task) => void} change */
export function wallChoice({ roles }, wall, change) {
  const options = Object.entries(WALLS).map(([value, label]) => ({
    value,
    label,
    disabled: value === "classification" && roles.label === null,
  }));
  return choice("wall", "Task", options, wall, (value) => change(/** @type {Task} */ (value)));
}

/** @param {Draft} draft @param {(seed: number) => void} change */
export function sampleOffer({ seed }, change) {
  const input = h("input", { type: "number", name: "seed", min: 0, max: 1e9, step: 1, required: true, value: seed });
  input.addEventListener("change", () => input.reportValidity() && change(input.valueAsNumber));
  const offer = `The limit is ${count(catalog.limits.points, "point")}, so a random sample can be loaded. The same seed draws the same rows.`;
  return h("div", { class: "choice" }, h("span", {}, offer), h("label", { class: "seed" }, "Seed", input));
}
