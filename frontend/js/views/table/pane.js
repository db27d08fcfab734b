/** The table beside the wall: the grid, and what can be done to its rows and columns. */

import { button, fill, h, onAbort, part } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { iconButton } from "../../lib/icons.js";
import { changeTable } from "../../net/table.js";
import { rowName } from "../../state/cells.js";
import { scene, session, setSession, watch } from "../../state/store.js";
import { tableOf } from "../../state/table.js";
import { withNewColumn, withoutRow } from "../../state/table-edits.js";
import { Grid } from "./grid.js";

/** With more points than these, the cells wait for the end of a stroke. */
const MOST_FOLLOWED = 2000;

/** @param {AbortSignal} signal takes it away */
export function showPane(signal) {
  const size = h("p", { class: "help" });
  const about = h("p", { role: "status" });
  const held = h("input", { type: "checkbox", role: "switch" });
  const remove = button({ class: "outlined" });
  const actions = h("div", {}, h("label", {}, "Held out", held), remove);
  const close = iconButton("close", "Close the table", () => setSession({ tabulating: false }));

  /** @param {number} row @param {string | null} objection */
  const describe = (row, objection) => {
    const table = tableOf(scene);
    const exists = row < table.numbers.length;
    fill(size, count(table.numbers.length, "row"));
    fill(about, objection ?? (exists ? rowName(table, row) : "Type here, or paste cells, to add rows."));
    about.className = objection ? "problem" : "";
    actions.hidden = !exists || objection !== null;
    fill(remove, `Delete row ${table.numbers[row] ?? ""}`);
    held.checked = table.test[row] ?? false;
  };
  const grid = new Grid(describe, () => close.focus(), signal);

  /** The row is found by its number, since changes that are waiting may move it. @param {(table: import("../../state/types.js").Table, row: number) => import("../../state/types.js").Table} change */
  const changeRow = async (change) => {
    const number = tableOf(scene).numbers[grid.row];
    await changeTable((table) =>
      table.numbers.includes(number) ? change(table, table.numbers.indexOf(number)) : table,
    );
    describe(grid.row, null);
  };
  held.addEventListener("change", () => {
    const { checked } = held;
    changeRow((table, row) => ({ ...table, test: table.test.with(row, checked) }));
  });
  remove.addEventListener("click", async () => {
    await changeRow(withoutRow);
    if (actions.hidden) grid.focus();
  });
  const addColumn = async () => (await changeTable(withNewColumn)) && grid.goTo(0, Infinity);

  const pane = h(
    "section",
    { id: "table-pane", "aria-label": "Table" },
    h(
      "header",
      {},
      h("h2", {}, "Table"),
      size,
      button({ class: "link", onclick: () => grid.goTo(Infinity, 0) }, "Add row"),
      button({ class: "link", onclick: addColumn }, "Add column"),
      close,
    ),
    grid.element,
    h("footer", {}, about, actions),
  );
  pane.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.defaultPrevented) return;
    event.preventDefault();
    close.click();
  });
  part("side").after(pane);
  document.documentElement.classList.add("tabulating");
  watch(
    () => [scene.table, scene.points, scene.classes, scene.axes, scene.wall, session.theme, session.gesturing],
    () => (session.gesturing && scene.points.length > MOST_FOLLOWED) || grid.refresh(),
    signal,
  );
  if (getComputedStyle(pane).position === "fixed")
    document.querySelector(".panel.chosen")?.scrollIntoView({ block: "nearest" });
  // On a touch screen the focus would bring up a keyboard over the table.
  if (matchMedia("(hover: hover)").matches) grid.focus();
  onAbort(signal, () => {
    const hadFocus = pane.contains(document.activeElement);
    pane.remove();
    document.documentElement.classList.remove("tabulating");
    if (hadFocus) part(scene.table ? "table-button" : "data-button").focus();
  });
}
