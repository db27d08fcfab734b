/** Numbers as the page writes them. A figure that is undefined reads as a dash. */

const grouped = new Intl.NumberFormat("en");
/** Making a format takes far longer than using one. @type {Intl.NumberFormat[]} */
const toDigits = [];

/** @param {number} digits */
function significant(digits) {
  toDigits[digits] ??= new Intl.NumberFormat("en", { maximumSignificantDigits: digits });
  return toDigits[digits];
}

/** @param {number | null | undefined} value */
export function number(value, digits = 3) {
  if (value == null) return "–";
  const size = Math.abs(value);
  const text =
    size !== 0 && (size >= 1e9 || size < 1e-4)
      ? value.toExponential(digits - 1).replace("e+", "e")
      : significant(Math.max(digits, Math.trunc(size).toString().length)).format(value);
  return text.replaceAll("-", "−");
}

/** A share that reads 0% or 100% only when it is. @param {number | null | undefined} share */
export function percent(share) {
  if (share == null) return "–";
  return `${share > 0 && share < 1 ? Math.min(Math.max(Math.round(100 * share), 1), 99) : Math.round(100 * share)}%`;
}

/** @param {number} n @param {string} noun */
export const count = (n, noun) => `${grouped.format(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
