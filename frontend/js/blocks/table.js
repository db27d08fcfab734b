/** A table whose rows are linked to points both ways, or lead to a step. */

import { button, fill, h, onResize, set } from "../lib/dom.js";
import { act } from "../state/panels.js";
import { session, setSession, watch } from "../state/store.js";

/** @import {BlockView} from "./index.js" */
/** @import {Action, Point} from "../state/types.js" */

const LONGEST_UNBROKEN = 14;
const SMALLEST = 0.8;
/** In sizes of its type. A taller row is a sentence squeezed into a narrow column. */
const TALLEST_ROW = 9;

/** The class of a cell that may take several lines, as a figure may not. @param {string} cell */
const breaks = (cell) => cell.length > LONGEST_UNBROKEN && "words";

/** Attributes with which an element lights points while the pointer or the focus is on it. @param {() => Point[]} points */
export function lighting(points) {
  const on = () => setSession({ lit: { points: points() } });
  const off = () => setSession({ lit: null });
  return { onpointerenter: on, onfocusin: on, onpointerleave: off, onfocusout: off };
}

/** Scroll a box, and nothing around it, until a part of it shows. @param {Element} box @param {Element | null | undefined} part */
export function reveal(box, part) {
  if (!part) return;
  const outer = box.getBoundingClientRect();
  const inner = part.getBoundingClientRect();
  const room = 32;
  box.scrollBy(
    Math.max(inner.right - outer.right, 0) + Math.min(inner.left - outer.left, 0),
    Math.max(inner.bottom + room / 2 - outer.bottom, 0) + Math.min(inner.top - room - outer.top, 0),
  );
}

/** @param {AbortSignal} signal @returns {BlockView} */
export function table(signal) {
  const element = h("div", { class: "table scrolls", tabindex: 0, role: "group" });
  /** @type {Map<number, HTMLElement>} */
  const rowOfPoint = new Map();
  watch(
    () => [session.hover?.point?.id],
    () => {
      const row = rowOfPoint.get(session.hover?.point?.id ?? -1);
      element.querySelector(".lit")?.classList.remove("lit");
      row?.classList.add("lit");
      reveal(element, row);
    },
    signal,
  );
  const shrinkToFit = () => {
    element.style.fontSize = "";
    const fit = (element.clientWidth - 4) / element.scrollWidth;
    if (element.scrollWidth > element.clientWidth) element.style.fontSize = `${Math.max(fit, SMALLEST)}em`;
  };
  const cramped = () => {
    const tallest = TALLEST_ROW * Number.parseFloat(getComputedStyle(element).fontSize);
    const rows = [...element.querySelectorAll("tr")];
    return element.scrollWidth > element.clientWidth || rows.some((row) => row.offsetHeight > tallest);
  };
  const arrange = () => {
    const { scrollTop } = element;
    element.classList.remove("stacked");
    shrinkToFit();
    if (element.classList.toggle("stacked", cramped())) element.style.fontSize = "";
    element.scrollTop = scrollTop;
    reveal(element, element.querySelector("[aria-current]"));
  };
  onResize(element, () => requestAnimationFrame(arrange), signal);
  return {
    element,
    show(block, fit) {
      rowOfPoint.clear();
      /** @param {{cells: string[], points: number[], action: Action | null, current: boolean}} row */
      const line = ({ cells: [first, ...rest], points: rows, action, current }) => {
        const points = rows.map((row) => fit.scene.points[row]);
        /** @param {string} cell @param {number} column */
        const about = (cell, column) => ({ class: breaks(cell), "data-column": block.columns[column] });
        const head = h("th", { scope: "row", ...about(first, 0) }, action ? button({}, first) : first);
        const row = h(
          "tr",
          { "aria-current": current || null },
          head,
          ...rest.map((cell, i) => h("td", about(cell, i + 1), cell)),
        );
        if (action) set(row, { class: "acts", onclick: () => act(action) });
        if (points.length) set(row, { tabindex: action ? null : 0, ...lighting(() => points) });
        for (const { id } of points) rowOfPoint.set(id, row);
        return row;
      };
      const head = h(
        "tr",
        {},
        ...block.columns.map((/** @type {string} */ name) => h("th", { scope: "col", class: breaks(name) }, name)),
      );
      const caption = block.title && h("caption", {}, block.title);
      element.ariaLabel = block.title || "Table";
      fill(element, h("table", {}, caption, h("thead", {}, head), h("tbody", {}, ...block.rows.map(line))));
      arrange();
    },
  };
}
