/** Which pasted lines the grid cannot take as they are. */

import { usesDecimalComma } from "../../lib/typed.js";
import { cellFrom } from "../../state/cells.js";

/** Whether commas or spaces part the cells of pasted lines. `1,5` is one number where people write it so. @param {string[][]} lines */
export function haveOtherDelimiter(lines) {
  const pair = usesDecimalComma() ? /\d; ?-?\d|,.*,|^-?[\d.,]+ +-?\d/ : /\d[,;] ?-?\d|^-?[\d.]+ +-?\d/;
  return lines.length > 1 && lines.slice(1).every((cells) => cells.length === 1 && pair.test(cells[0].trim()));
}

/** Whether x or y would get something other than a plain number: a name, `$5` or `NA`. @param {string[]} cells */
export const needsReading = (cells) =>
  cells.length > 1 && cells.slice(0, 2).some((text) => cellFrom({ kind: "number" }, text) === undefined);
