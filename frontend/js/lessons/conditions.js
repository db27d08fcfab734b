/** References to figures, such as `{tree.test.accuracy}`, and conditions that compare them. */

import * as is from "../keeping/shapes.js";

/** @import {Condition, Facts} from "./types.js" */

/** The path, and after a colon how many digits to print. */
export const REFERENCE = /\{(\w+(?:\.[^.{}:]+)+)(?::([1-9]))?\}/;

/** Each takes `left − right`, and the condition's margin. @type {Record<string, (gap: number, by: number) => boolean>} */
const COMPARISONS = {
  "<": (gap, by) => gap < -by,
  "<=": (gap, by) => gap <= -by,
  "=": (gap, by) => Math.abs(gap) <= by,
  "!=": (gap, by) => Math.abs(gap) > by,
  ">=": (gap, by) => gap >= by,
  ">": (gap, by) => gap > by,
};

const operand = is.such(
  (value) => value === null || Number.isFinite(value) || ["string", "boolean"].includes(typeof value),
  "a number, a text, true, false or null",
);

/** @type {is.Check<Condition>} */
export function conditionShape(value, path) {
  const [left, comparison, right, by] = is.list(operand, 4)(value, path);
  is.oneOf(Object.keys(COMPARISONS))(comparison, `${path}[1]`);
  operand(right, `${path}[2]`);
  return [left, comparison, right, is.optional(is.within(1e30), 0)(by, `${path}[3]`)];
}

/** The value at a path, or undefined. Nothing inherited can be reached. @param {Facts} facts @param {string} path @returns {any} */
export const lookUp = (facts, path) =>
  path
    .split(".")
    .reduce(
      (from, key) => (from && typeof from === "object" && Object.hasOwn(from, key) ? from[key] : undefined),
      facts,
    );

/** Every reference in a text, or anywhere inside a JSON value. @param {unknown} value */
export const referencesIn = (value) =>
  [...JSON.stringify(value ?? null).matchAll(new RegExp(REFERENCE, "g"))].map(([, path, digits]) => ({
    path: /** @type {string} */ (path),
    digits: Number(digits) || undefined,
  }));

/** @typedef {(facts: Facts, path: string, digits?: number) => any} Reading how a reference is read */

/** @param {Condition[0]} given @param {Facts} facts @param {Reading} read */
export function resolved(given, facts, read = lookUp) {
  const found = typeof given === "string" ? REFERENCE.exec(given) : null;
  return found && found[0] === given ? read(facts, found[1], Number(found[2]) || undefined) : given;
}

/**
 * A figure that is missing, say because its model refused the points, satisfies nothing.
 * @param {Condition} condition
 * @param {Facts} facts
 * @param {Reading} read
 */
export function holds([left, comparison, right, by], facts, read = lookUp) {
  const a = resolved(left, facts, read);
  const b = resolved(right, facts, read);
  if (a === undefined || b === undefined) return false;
  // To twelve digits, so that 0.87 is 0.04 more than 0.83.
  if (typeof a === "number" && typeof b === "number") return COMPARISONS[comparison](+(a - b).toPrecision(12), by);
  return comparison === (JSON.stringify(a) === JSON.stringify(b) ? "=" : "!=");
}
