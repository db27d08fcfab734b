/** Numbers as the page writes them. A figure that is undefined reads as a dash. */

/** @param {number | null | undefined} value */
export function number(value, digits = 3) {
  if (value == null) return "–";
  const size = Math.abs(value);
  const text =
    size !== 0 && (size >= 1e9 || size < 1e-4)
      ? value.toExponential(digits - 1).replace("e+", "e")
      : value.toLocaleString("en", { maximumSignificantDigits: Math.max(digits, Math.trunc(size).toString().length) });
  return text.replaceAll("-", "−");
}

/** A share that reads 0% or 100% only when it is. @param {number | null | undefined} share */
export function percent(share) {
  if (share == null) return "–";
  return `${share > 0 && share < 1 ? Math.min(Math.max(Math.round(100 * share), 1), 99) : Math.round(100 * share)}%`;
}

/** @param {number} n @param {string} noun */
export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
