/** The table of marks, by student and step. It is one stop for the Tab key, and the arrows move in it. */

import { button, fill, h, set } from "../../lib/dom.js";
import { outcomeOf, sum, totalOf } from "./marks.js";

/** @import {Marker} from "./grade.js" */
/** @import {Sound} from "./pile.js" */
/** @typedef {{paper: Sound, column: number}} Cell */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {Marker} marker */
function heading({ tasks }) {
  /** @param {string} title @param {number} marks */
  const column = (title, marks) =>
    h("th", { scope: "col", title }, h("span", {}, title), h("small", {}, `of ${marks}`));
  return h(
    "tr",
    {},
    h("th", { scope: "col" }, "Student"),
    ...tasks.map(({ step, number }) => column(`${number}. ${step.title}`, step.marks)),
    column("Total", sum(tasks.map(({ step }) => step.marks))),
  );
}

/** @param {Marker} marker @param {(cell: Cell) => unknown} choose */
export function marksTable(marker, choose) {
  /** @type {Map<Sound, ReturnType<typeof rowOf>>} */
  const rows = new Map();
  /** @type {Sound[]} */
  let order = [];

  /** @param {Sound} paper */
  function rowOf(paper) {
    const { student, name } = paper.handIn;
    const buttons = marker.tasks.map((_, column) => {
      const onkeydown = (/** @type {KeyboardEvent} */ event) => {
        const [down, right] = ARROWS[event.key] ?? [];
        if (down === undefined) return;
        event.preventDefault();
        const next = rows.get(order[order.indexOf(paper) + down])?.buttons[column + right];
        next?.click();
        next?.focus();
      };
      return button({ onclick: () => choose({ paper, column }), onkeydown });
    });
    const total = h("td", { class: "total" });
    const who = h("th", { scope: "row", title: `${student} ${name}` }, h("span", {}, student), h("small", {}, name));
    return { buttons, total, looks: "", element: h("tr", {}, who, ...buttons.map((one) => h("td", {}, one)), total) };
  }

  const body = h("tbody");
  return {
    element: h("table", { "aria-label": "Marks" }, h("thead", {}, heading(marker)), body),
    /** @param {Sound[]} papers @param {Cell | null} chosen */
    update(papers, chosen) {
      order = papers;
      const stop = chosen ?? { paper: papers[0], column: 0 };
      const elements = papers.map((paper) => {
        const row = rows.get(paper) ?? rowOf(paper);
        rows.set(paper, row);
        const outcomes = paper.grades?.map((grade) => outcomeOf(paper, grade));
        const looks = JSON.stringify([outcomes, stop.paper === paper && [stop.column, chosen !== null]]);
        if (looks === row.looks) return row.element;
        row.looks = looks;
        for (const [column, cell] of row.buttons.entries()) {
          const grade = paper.grades?.[column];
          const { mark, given } = outcomes?.[column] ?? { mark: null, given: null };
          const isStop = stop.paper === paper && stop.column === column;
          const state = !grade ? "waiting" : mark === null ? "to-do" : mark === grade.step.marks ? "full" : "less";
          set(cell, { "data-state": state, "data-given": given !== null, disabled: !grade });
          set(cell, { "aria-pressed": isStop && chosen !== null, tabindex: isStop ? 0 : -1 });
          const flag = grade?.foul && h("span", { role: "img", "aria-label": "Broke a rule", title: grade.foul }, "!");
          fill(cell, grade ? String(mark ?? "To mark") : "…", flag);
        }
        fill(row.total, String(totalOf(paper) ?? "–"));
        return row.element;
      });
      fill(body, ...elements);
    },
  };
}
