/** Numbers as people type them. */

/** @typedef {{value: number, isPercent: boolean, fault?: undefined} | {value?: undefined, fault: string}} Reading */

/** Whether the browser's language writes 1,5. */
export const usesDecimalComma = () => (1.5).toLocaleString(navigator.language).includes(",");

/** The comma of 1,234 could part thousands or decimals. @param {string} typed */
export const isAmbiguous = (typed) => /^[-+−]?[1-9]\d{0,2},\d{3}$/.test(typed.trim());

/** A comma may be the decimal sign, and `90%` is 0.9. @param {string} typed @returns {Reading} */
export function readNumber(typed) {
  const text = typed.normalize("NFKC").trim().replaceAll("−", "-");
  const digits = text.replace(/\s*%$/, "");
  if (isAmbiguous(digits)) {
    return { fault: `“${text}” can be read in two ways. Write ${text.replace(",", "")} or ${text.replace(",", ".")}.` };
  }
  const isGrouped = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(digits);
  const plain = isGrouped ? digits.replaceAll(",", "") : digits.replace(",", ".");
  if (!/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) || !Number.isFinite(Number(plain))) {
    return { fault: text ? `“${text.slice(0, 40)}” is not a number.` : "A number is missing." };
  }
  const isPercent = digits !== text;
  return { value: isPercent ? Number((Number(plain) / 100).toPrecision(15)) : Number(plain), isPercent };
}
