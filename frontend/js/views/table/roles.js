/** Choosing which column is an axis, or the class. */

import { fill, h } from "../../lib/dom.js";
import { changeTable } from "../../net/table.js";
import { canBeAxis, canBeClass, titleOf } from "../../state/cells.js";
import { scene } from "../../state/store.js";
import { isComponent, tableOf } from "../../state/table.js";
import { withRole } from "../../state/table-edits.js";

/** @import {Role} from "../../state/table-edits.js" */
/** @import {Table} from "../../state/types.js" */

/** @param {Table} table @param {Role} role @param {number} place */
export function canTake(table, role, place) {
  const column = table.columns[place];
  if (table[role] === place) return true;
  return role === "label" ? canBeClass(column) && !isComponent(table, place) : canBeAxis(column);
}

/** @param {Role} role @param {number | null} place */
export const assign = (role, place) => changeTable((table) => withRole(table, role, place));

/** @param {Role} role @param {string} label */
export function roleChoice(role, label) {
  const select = h("select", { "aria-label": { x: "Column on x", y: "Column on y", label: "Class column" }[role] });
  let listed = "";
  let waiting = 0;
  /** @param {Table} table */
  const show = (table) => {
    const options = table.columns.flatMap((column, place) =>
      canTake(table, role, place) ? [[String(place), role === "label" ? column.name : titleOf(column)]] : [],
    );
    if (role === "label") options.push(["", "None"]);
    const chosen = waiting ? select.value : String(table[role] ?? "");
    if (JSON.stringify(options) !== listed) fill(select, ...options.map(([value, name]) => new Option(name, value)));
    listed = JSON.stringify(options);
    select.value = chosen;
  };
  select.addEventListener("change", async () => {
    waiting++;
    await assign(role, select.value ? Number(select.value) : null);
    waiting--;
    show(tableOf(scene));
  });
  return { element: h("label", { class: "role" }, h("span", {}, label), select), show };
}
