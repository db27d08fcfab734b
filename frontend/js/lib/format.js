/**
 * Numbers as the page writes them, which is as the server's captions do (catalog/words.py), so that a figure
 * shown in two places reads the same. A figure that is undefined reads as a dash.
 */

const grouped = new Intl.NumberFormat("en");

/**
 * Round as Python does: a value exactly halfway goes to the even digit, where JavaScript takes the larger one.
 * @param {(decimals: number) => string} write the value, with so many digits after the point
 * @param {number} decimals
 */
function rounded(write, decimals) {
  const halfway = write(decimals + 30).match(/^(.*[02468])\.?50{29}(e.*)?$/);
  return Number(halfway ? halfway[1] + (halfway[2] ?? "") : write(decimals));
}

/** To so many significant digits. Whole numbers below a billion keep all theirs. @param {number | null | undefined} value */
export function number(value, digits = 3) {
  if (value == null) return "–";
  const size = Math.abs(value);
  const sign = value < 0 ? "−" : "";
  if (size >= 10 ** digits - 0.5 && size < 1e9) return sign + grouped.format(rounded((n) => size.toFixed(n), 0));
  const short = rounded((n) => size.toExponential(n), digits - 1);
  const plain = short === 0 || (short >= 1e-4 && short < 10 ** digits);
  return sign + (plain ? String(short) : short.toExponential().replace("+", "").replace("-", "−"));
}

/** A share, to one decimal. It reads 0% or 100% only when it is. @param {number | null | undefined} share */
export function percent(share) {
  if (share == null) return "–";
  let tenths = Math.floor(1000 * share + 0.5);
  if (tenths === 0 || tenths === 1000) tenths += Math.sign(1000 * share - tenths);
  return `${grouped.format(tenths / 10)}%`.replace("-", "−");
}

/** A score such as R², which is at most 1 and has no floor. @param {number | null | undefined} score */
export function twoDecimals(score) {
  if (score == null || score < -10) return number(score);
  return rounded((n) => score.toFixed(n), 2)
    .toFixed(2)
    .replace("-", "−");
}

/** @param {number} n @param {string} noun */
export const count = (n, noun) => `${grouped.format(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
