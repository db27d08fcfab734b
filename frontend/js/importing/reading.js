/** Having a file read, with all that the person has said about it. */

import { usesDecimalComma } from "../lib/typed.js";
import { call } from "../net/api.js";

/** @import {Draft, Table} from "./table.js" */
/** @typedef {Draft["answers"]} Answers */
/** @typedef {Table["lines"][0]} Line */

const LISTS = ["skip", "keep"];

/** The lines that the person has left out, or taken in. @param {Answers} answers @param {string} name */
const listed = (answers, name) => answers[name]?.split(" ").filter(Boolean).map(Number) ?? [];

/** How the browser's language writes numbers and dates. It decides only what the file leaves open. */
function customs() {
  const parts = new Intl.DateTimeFormat(navigator.language).formatToParts().filter(({ type }) => type !== "literal");
  const orders = /** @type {Record<string, string>} */ ({ month: "mdy", year: "ymd" });
  return {
    usual_decimal: usesDecimalComma() ? "comma" : "point",
    usual_dates: orders[parts[0].type] ?? "dmy",
  };
}

/** @param {Blob} file @param {Answers} answers @param {AbortSignal} signal @returns {Promise<Table>} */
export function readTable(file, answers, signal) {
  const query = Object.entries({ ...answers, ...customs() }).flatMap(([name, value]) =>
    LISTS.includes(name) ? listed(answers, name).map((line) => [name, String(line)]) : [[name, value]],
  );
  return call(`import?${new URLSearchParams(query)}`, file, signal);
}

/** Whether a line is data, as far as the person's last word goes. @param {Answers} answers @param {Line} line */
export const isUsed = (answers, { line, row }) =>
  listed(answers, "keep").includes(line) || (row !== null && !listed(answers, "skip").includes(line));

/** @param {Answers} answers @param {number} line @param {boolean} used @returns {Answers} */
export function withLine(answers, line, used) {
  const [skip, keep] = LISTS.map((name) => listed(answers, name).filter((other) => other !== line));
  (used ? keep : skip).push(line);
  return { ...answers, skip: skip.join(" "), keep: keep.join(" ") };
}

/** The names are in this line, or in the first row, or in none. @param {Answers} answers @param {number | boolean} where @returns {Answers} */
export function withHeader({ header, header_line, ...answers }, where) {
  if (typeof where === "boolean") return { ...answers, header: String(where) };
  return { ...withLine(answers, where, true), keep: answers.keep ?? "", header_line: String(where) };
}

/**
 * The draft with its file read another way. The chosen columns and their orders stay if the columns do.
 * @param {Draft} draft
 * @param {Table} table
 * @returns {Draft}
 */
export function reread(draft, table) {
  const outline = (/** @type {Table} */ { columns }) => JSON.stringify(columns.map(({ name, kind }) => [name, kind]));
  // The server does not ask again what has been answered, but the person may think again.
  const answered = draft.table.questions.filter(({ parameter }) => parameter in draft.answers);
  const questions = [...answered, ...table.questions.filter(({ parameter }) => !(parameter in draft.answers))];
  questions.sort((a, b) => a.parameter.localeCompare(b.parameter));
  if (outline(table) !== outline(draft.table)) return { ...draft, table: { ...table, questions }, roles: table.guess };
  const columns = table.columns.map((column, i) => {
    const before = draft.table.columns[i].order ?? [];
    const stays = column.order?.every((value) => before.includes(value));
    return stays ? { ...column, order: before.filter((value) => column.order?.includes(value)) } : column;
  });
  return { ...draft, table: { ...table, questions, columns } };
}
