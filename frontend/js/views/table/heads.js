/** The heads of the grid's columns: a column's part on the wall, and its name, logarithm and code for "missing". */

import { showDialog } from "../../lib/dialog.js";
import { button, h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { icon } from "../../lib/icons.js";
import { changeTable } from "../../net/table.js";
import { catalog } from "../../state/catalog.js";
import { cellFrom, spelled } from "../../state/cells.js";
import { scene } from "../../state/store.js";
import { isComponent, tableOf } from "../../state/table.js";
import { withCode, withColumn } from "../../state/table-edits.js";
import { assign, canTake } from "./roles.js";
import { widthFor } from "./rows.js";

/** @import {Role} from "../../state/table-edits.js" */
/** @import {Table} from "../../state/types.js" */

/** @type {[Role, string, string][]} */
const ROLES = [
  ["x", "x", "on x"],
  ["y", "y", "on y"],
  ["label", "class", "as the class"],
];

/** @param {number} place */
function showSettings(place) {
  const table = tableOf(scene);
  const column = table.columns[place];
  const isPlain = !isComponent(table, place);
  const { name_length: maxlength } = catalog.limits;
  const name = h("input", { value: column.name, required: true, maxlength, autofocus: true });
  const log = h("input", { type: "checkbox", role: "switch", checked: column.log });
  const example = { number: "Such as −200", text: "Such as ?", time: "Such as 1900-01-01" }[column.kind];
  const code = h("input", { value: spelled(column, column.code ?? null), placeholder: example, maxlength });
  const everywhere = h("input", { type: "checkbox", role: "switch" });
  const effect = h("p", { class: "help", role: "status" });

  const check = () => {
    const wanted = name.value.trim();
    const taken = table.columns.some((other, i) => other.name === wanted && i !== place);
    name.setCustomValidity(taken ? "Another column has this name." : wanted ? "" : "A column needs a name.");
    const cell = cellFrom(column, code.value);
    code.setCustomValidity(
      cell === undefined ? `This column holds ${column.kind === "time" ? "dates" : "numbers"}.` : "",
    );
    const coded = cell == null ? 0 : column.values.filter((value) => value === cell).length;
    const low = log.checked
      ? column.values.filter((value) => value !== null && value !== cell && Number(value) <= 0).length
      : 0;
    const said = [
      cell != null && `The code is in ${count(coded, "row")}.`,
      low && `No logarithm in ${count(low, "row")}, at 0 or below.`,
    ];
    effect.textContent = [...said, "The cells stay as they are."].filter(Boolean).join(" ");
  };
  const apply = () => {
    const cell = cellFrom(column, code.value) ?? undefined;
    const change = { name: name.value.trim().toWellFormed(), log: log.checked || undefined };
    changeTable((now) => withCode(withColumn(now, place, change), place, cell, everywhere.checked));
  };
  showDialog(
    "Column",
    h(
      "form",
      { method: "dialog", class: "column-form", onsubmit: apply, oninput: check },
      h("label", {}, "Name", name),
      isPlain && column.kind === "number" && h("label", { class: "switch" }, "Take its logarithm, base 10", log),
      isPlain && h("label", {}, "Code for “missing”", code),
      isPlain && h("label", { class: "switch" }, "The same code in every column", everywhere),
      isPlain && effect,
      h("button", { class: "primary" }, "Apply"),
    ),
  );
  check();
  name.select();
}

/** The row of heads, and an outline that is the same for equal ones. @param {Table} table @param {number[]} places */
export function headRow(table, places) {
  const heads = places.map((place) => {
    const { name, log } = table.columns[place];
    const roles = ROLES.map(([role, word, part]) =>
      button(
        {
          "aria-label": `${name} ${part}`,
          "aria-pressed": table[role] === place,
          disabled: !canTake(table, role, place),
          onclick: () => tableOf(scene)[role] === place || assign(role, place),
        },
        word,
      ),
    );
    const title = `${name}: rename it, take its logarithm, or give a code for “missing”`;
    const opener = button(
      { class: "name", title, onclick: () => showSettings(place) },
      h("span", {}, name, log && h("b", {}, " →\u00a0log₁₀")),
      icon("forward"),
    );
    const head = h("th", { scope: "col", "data-place": place }, opener, h("div", { class: "roles" }, ...roles));
    head.style.width = widthFor(table.columns[place]);
    return head;
  });
  const element = h(
    "tr",
    { "aria-rowindex": 1 },
    h("th", { scope: "col" }, h("span", { class: "unseen" }, "Row")),
    ...heads,
  );
  return { element, outline: element.outerHTML };
}
