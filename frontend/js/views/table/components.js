/** Principal components: which columns go in, each one's loadings, and a look at the result. */

import { button, fill, h, set } from "../../lib/dom.js";
import { count, percent, twoDecimals } from "../../lib/format.js";
import { toast } from "../../lib/toast.js";
import { Refusal } from "../../net/api.js";
import { fitComponents, prepared } from "../../net/columns.js";
import { changeTable } from "../../net/table.js";
import { pointsThumbnail } from "../../plot/thumbnail.js";
import { classIn, isId, tally, titleOf } from "../../state/cells.js";
import { scene } from "../../state/store.js";
import { isComponent, tableOf } from "../../state/table.js";
import { withComponents } from "../../state/table-edits.js";

/** @import {Fitted} from "../../net/columns.js" */
/** @import {Cell, Table} from "../../state/types.js" */

const PICTURE = { width: 330, height: 240 };
/** A column with no more than these, such as 0 and 1, is likely to be a category. */
const FEW_VALUES = 3;
const ABOUT =
  "The two directions in which the ticked columns, once standardised, vary most. A loading is a column's weight in one.";

/** Those that were used last; at first, the measurements that most rows have. @param {Table} table @param {number[]} offered */
function firstChoice(table, offered) {
  const { columns, components, numbers } = table;
  if (components) return components.of;
  const usable = offered.filter((place) => {
    const { distinct, missing } = tally(columns[place]);
    return distinct > 1 && 2 * missing < numbers.length && !isId(table, columns[place]);
  });
  const measured = usable.filter((place) => tally(columns[place]).distinct > FEW_VALUES);
  return measured.length >= 2 ? measured : usable;
}

/** @param {number | undefined} loading */
function loadingBar(loading) {
  if (loading === undefined) return [];
  const bar = h("i");
  bar.style.cssText = `left:${50 + 50 * Math.min(loading, 0)}%;width:${50 * Math.abs(loading)}%`;
  return [
    h("div", {}, h("span", { class: "bar" }, bar), h("span", {}, twoDecimals(Math.abs(loading) < 0.005 ? 0 : loading))),
  ];
}

/** @param {Table} table @param {Cell[]} across @param {Cell[]} up */
function picture(table, across, up) {
  const classes = scene.wall === "regression" ? undefined : table.columns[table.label ?? -1];
  const dots = across.flatMap((x, row) => {
    const y = up[row];
    const label = classes ? scene.classes.indexOf(classIn(classes, classes.values[row])) : 0;
    return x === null || y === null || label < 0 || table.test[row] ? [] : [{ x: Number(x), y: Number(y), label }];
  });
  return pointsThumbnail(dots, { ...PICTURE, task: classes ? "classification" : "regression" });
}

/** In regression the first one is x, and y stays what is predicted. @param {number[]} of @param {boolean} keepsY */
async function putOnWall(of, keepsY) {
  const before = tableOf(scene).components;
  const done = await changeTable((table) => {
    const next = withComponents(table, of);
    const { at } = next.components;
    return { ...next, x: at, y: keepsY ? table.y : at + 1 };
  });
  const released = (before?.byHand.length ?? 0) - (scene.table?.components?.byHand.length ?? 0);
  if (done && released > 0)
    toast(
      `These are other axes, so what was placed by hand on the last ones (${count(released, "point")}) now goes by its cells. Undo brings it back.`,
    );
}

/** @param {() => void} close @param {AbortSignal} signal */
export function componentsTab(close, signal) {
  const table = tableOf(scene);
  const keepsY = scene.wall === "regression" && !isComponent(table, table.y);
  const target = keepsY ? table.y : table.label;
  const offered = [...table.columns.keys()].filter(
    (place) => table.columns[place].kind === "number" && place !== target && !isComponent(table, place),
  );
  if (offered.length < 2)
    return [h("p", { class: "lead" }, "Principal components need two columns of numbers, besides the one to predict.")];

  const ticked = firstChoice(table, offered);
  const rows = offered.map((place) => {
    const column = table.columns[place];
    const { missing } = tally(column);
    const box = h("input", { type: "checkbox", checked: ticked.includes(place), onchange: () => fit() });
    const gaps = missing > 0 && h("small", {}, `${missing.toLocaleString("en")} missing`);
    const cells = [h("td"), h("td")];
    const head = h("th", { scope: "row" }, h("label", {}, box, h("span", {}, titleOf(column)), gaps));
    return { place, box, cells, element: h("tr", {}, head, ...cells) };
  });
  const chosen = () => rows.filter(({ box }) => box.checked).map(({ place }) => place);
  const tickAll = () => {
    for (const { box } of rows) box.checked = all.checked;
    fit();
  };
  const all = h("input", { type: "checkbox", onchange: tickAll });
  const shares = [h("small"), h("small")];
  const heads = shares.map((share, i) => h("th", { scope: "col" }, `PC ${i + 1} `, share));
  const loadings = h(
    "table",
    { "aria-label": "Loadings" },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, h("label", {}, all, h("span", {}, "All columns"))), ...heads)),
    h("tbody", {}, ...rows.map(({ element }) => element)),
  );
  const plot = h("div", { class: "preview" });
  const status = h("p", { role: "status" });
  const accept = () => {
    close();
    putOnWall(chosen(), keepsY);
  };
  const put = button({ class: "primary", onclick: accept }, keepsY ? "Put PC 1 on x" : "Put them on the wall");

  let work = new AbortController();
  const fit = async () => {
    work.abort();
    work = new AbortController();
    const mine = AbortSignal.any([signal, work.signal]);
    const of = chosen();
    all.checked = of.length === rows.length;
    all.indeterminate = of.length > 0 && !all.checked;
    set(status, { "aria-busy": true });
    /** @type {Fitted | null} */
    let fitted = null;
    /** @type {Cell[]} */
    let up = [];
    try {
      if (of.length < 2) throw new Refusal("columns", "Tick at least two columns.");
      const y = keepsY && table.columns[table.y].kind !== "text" ? await prepared(table.columns[table.y]) : null;
      fitted = await fitComponents(table, of, mine);
      up = y?.values ?? fitted.scores[1];
      const absent = fitted.scores[0].filter((score, row) => score === null || up[row] === null).length;
      const both = percent(Math.min(fitted.shares[0] + fitted.shares[1], 1));
      const kept = `${keepsY ? `PC 1 keeps ${percent(fitted.shares[0])}` : `Together they keep ${both}`} of the variance.`;
      const gaps = absent ? ` Not shown: ${count(absent, "row")} with a value missing.` : "";
      fill(status, `${kept} They are fitted on ${count(fitted.rows, "training row")}, and on no test row.${gaps}`);
    } catch (error) {
      if (mine.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      fill(status, error.message);
    }
    set(status, { "aria-busy": false });
    put.disabled = !fitted;
    fill(plot, fitted && picture(table, fitted.scores[0], up));
    for (const [i, share] of shares.entries()) {
      fill(share, fitted && `${percent(fitted.shares[i])} of variance`);
      for (const { place, cells } of rows) fill(cells[i], ...loadingBar(fitted?.loadings[i][of.indexOf(place)]));
    }
  };
  fit();
  const result = h("div", { class: "result" }, plot, status, put);
  return [
    h("p", { class: "lead" }, ABOUT),
    h("div", { class: "halves" }, h("div", { class: "list scrolls" }, loadings), result),
  ];
}
