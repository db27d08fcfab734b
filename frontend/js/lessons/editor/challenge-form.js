/** The form for a step's challenge: its goals, each with its conditions. */

import { button, fill, h } from "../../lib/dom.js";
import { icon, iconButton } from "../../lib/icons.js";
import { pathIn } from "../answers.js";
import { isShare } from "../displayed.js";
import { LIMITS } from "../format.js";
import { phrase } from "../prose.js";
import { labelled, line, numeric, readAgain, select } from "./fields.js";
import { including } from "./figures.js";
import { runsToOne } from "./soundness.js";

/** @import {Challenge, Condition, Facts} from "../types.js" */
/** @import {Figure} from "./figures.js" */

const COMPARISONS = { ">=": "at least", "<=": "at most", ">": "above", "<": "below", "=": "exactly", "!=": "not" };
const AT_START = "start";

/** @param {Figure[]} figures @returns {Challenge["goals"][number]} */
const newGoal = (figures) => ({ text: "", when: [[figures[0].value, ">=", "", 0]] });

/** @param {Figure[]} figures */
export const newChallenge = (figures) => ({ goals: [newGoal(figures)], free: [], hint: "", done: "" });

/** @param {Condition} condition @param {Figure[]} figures @param {Facts} facts */
function conditionRow(condition, figures, facts) {
  const atStart = () => String(condition[0]).replace("{", "{start.");
  const [left, comparison, right] = condition;
  let against = right === atStart() ? AT_START : pathIn(right) ? String(right) : "";
  const own = { target: against ? "" : right };
  const asShare = isShare(facts, pathIn(left) ?? "");
  const takesPercent = () => runsToOne(condition[0], facts);
  const inputs = [numeric(own, "target", asShare, "", takesPercent), numeric(condition, 3, asShare, 0, takesPercent)];
  const target = labelled("Target (3, 90%)", inputs[0]);
  const margin = labelled("By (3, 5%)", inputs[1]);
  const now = h("span", { class: "now" });
  const put = () => {
    condition[2] = against === AT_START ? atStart() : against || own.target;
    fill(now, ...phrase(`At first: ${condition[0]}`));
    target.hidden = Boolean(against);
    margin.hidden = !against && !condition[3];
  };
  /** @param {0 | 1} place */
  const choose = (place) => (/** @type {string} */ value) => {
    condition[place] = value;
    readAgain(...inputs);
    put();
  };
  const chooseOther = (/** @type {string} */ value) => {
    against = value;
    put();
  };
  target.addEventListener("input", put);
  put();
  const comparisons = Object.entries(COMPARISONS).map(([value, label]) => ({ value, label }));
  const others = [{ value: "", label: "a number" }, { value: AT_START, label: "what it was at first" }, ...figures];
  return [
    h(
      "div",
      { class: "row" },
      labelled("Figure", select(including(figures, String(left)), String(left), choose(0))),
      now,
    ),
    h(
      "div",
      { class: "row even" },
      labelled("Must be", select(comparisons, comparison, choose(1))),
      labelled("Compared with", select(including(others, against), against, chooseOther)),
      target,
      margin,
    ),
  ];
}

/** @param {Challenge} challenge @param {Figure[]} figures @param {Facts} facts at the step's start @param {HTMLElement} warning */
export function challengeForm(challenge, figures, facts, warning) {
  const { goals } = challenge;
  const rows = h("div", { class: "form" });
  /** @param {Challenge["goals"][number]} goal @param {number} i */
  const row = (goal, i) => {
    const remove = iconButton("close", `Delete goal ${i + 1}`, () => {
      goals.splice(i, 1);
      showRows();
      add.focus();
    });
    remove.disabled = goals.length === 1;
    return h(
      "div",
      { class: "form goal", role: "group", "aria-label": `Goal ${i + 1}` },
      h("div", { class: "row" }, labelled(`Goal ${i + 1}, in words`, line(goal, "text")), remove),
      ...goal.when.flatMap((condition) => conditionRow(condition, figures, facts)),
    );
  };
  const showRows = () => {
    fill(rows, ...goals.map(row));
    add.hidden = goals.length >= LIMITS.goals;
  };
  const addGoal = () => {
    goals.push(newGoal(figures));
    showRows();
    rows.lastElementChild?.querySelector("input")?.focus();
  };
  const add = button({ class: "link", onclick: addGoal }, icon("plus"), "Add a goal");
  showRows();
  const words = [labelled("Hint", line(challenge, "hint")), labelled("Once it is solved", line(challenge, "done"))];
  return h("div", { class: "form" }, rows, warning, add, ...words);
}
