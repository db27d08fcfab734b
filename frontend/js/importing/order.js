/** The order of a text axis's ticks, which a person can change. */

import { button, h } from "../lib/dom.js";

/** @import {Draft, Table} from "./table.js" */

/** @param {Draft} draft @param {(table: Table) => void} change */
export function orderChoices({ table, roles }, change) {
  return [...new Set([roles.x, roles.y])].map((place) => {
    const column = table.columns[place ?? -1];
    const order = column?.order ?? [];
    if (order.length < 2) return null;
    /** @param {number} from @param {number} to */
    const move = (from, to) => {
      const moved = { ...column, order: order.toSpliced(from, 1).toSpliced(to, 0, order[from]) };
      change({ ...table, columns: table.columns.map((other) => (other === column ? moved : other)) });
    };
    let dragged = -1;
    const parts = order.flatMap((value, i) => {
      const title = `Swap ${order[i - 1]} and ${value}`;
      const swap = { name: `swap-${place}-${i}`, title, "aria-label": title, onclick: () => move(i, i - 1) };
      const dragging = {
        draggable: "true",
        ondragstart: (/** @type {DragEvent} */ event) => {
          dragged = i;
          event.dataTransfer?.setData("text/plain", value);
        },
        ondragend: () => {
          dragged = -1;
        },
        ondragover: (/** @type {DragEvent} */ event) => dragged >= 0 && event.preventDefault(),
        ondrop: (/** @type {DragEvent} */ event) => {
          event.preventDefault();
          move(dragged, i);
        },
      };
      return [i > 0 && button(swap, "⇄"), h("span", dragging, value)];
    });
    const label = `Order of ${column.name}`;
    return h("div", { role: "group", "aria-label": label }, h("strong", {}, label), ...parts);
  });
}
