/** Checking JSON from outside. Each check takes a value and its path, and returns the value or says what is wrong. */

/** A scene, link or file that cannot be opened. Its message is for a person. */
export class Unreadable extends Error {}

/** @template T @typedef {(value: any, path: string) => T} Check */

/** @param {string} path @param {string} problem */
export const damage = (path, problem) => new Unreadable(`This scene is damaged: ${path} ${problem}.`);

/** Someone's value, short enough for a message. @param {unknown} value */
export const quoted = (value) => (typeof value === "object" ? "what it has" : `“${String(value).slice(0, 40)}”`);

/** @param {(value: any) => boolean} holds @param {string} wanted @returns {Check<any>} */
export const such = (holds, wanted) => (value, path) => {
  if (holds(value)) return value;
  throw damage(path, value === undefined ? "is missing" : `should be ${wanted}`);
};

/** @param {unknown} value */
export const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {Check<Record<string, any>>} */
export const record = such(isRecord, "an object");

/** @type {Check<boolean>} */
export const flag = such((value) => typeof value === "boolean", "true or false");

/** @param {number} most @returns {Check<string>} */
export const text = (most) =>
  such((value) => typeof value === "string" && [...value].length <= most, `text of at most ${most} characters`);

/** @param {number} size @returns {Check<number>} */
export const within = (size) =>
  such((value) => typeof value === "number" && Math.abs(value) <= size, `a number within ±${size.toPrecision(1)}`);

/** @returns {Check<number>} */
export const whole = (most = Number.MAX_SAFE_INTEGER) =>
  such((value) => Number.isInteger(value) && value >= 0 && value <= most, `a whole number from 0 to ${most}`);

/** @param {string[]} values @returns {Check<any>} */
export const oneOf = (values) => such((value) => values.includes(value), `one of ${values.join(", ")}`);

/** What is null or left out stands for `otherwise`. @template T, U @param {Check<T>} check @param {U} otherwise @returns {Check<T | U>} */
export const optional = (check, otherwise) => (value, path) => (value == null ? otherwise : check(value, path));

/** @template T @param {Check<T>} check @param {number} most @returns {Check<T[]>} */
export const list = (check, most) => (value, path) => {
  such(Array.isArray, "a list")(value, path);
  if (value.length > most) {
    const [has, limit] = [value.length, most].map((n) => n.toLocaleString("en"));
    throw new Unreadable(`This scene is too large: ${path} has ${has} entries, and the limit is ${limit}.`);
  }
  return /** @type {unknown[]} */ (value).map((entry, i) => check(entry, `${path}[${i}]`));
};

/** @template A, B @param {Check<A>} first @param {Check<B>} second @returns {Check<[A, B]>} */
export const pair = (first, second) => (value, path) => {
  such((value) => Array.isArray(value) && value.length === 2, "a pair")(value, path);
  return [first(value[0], `${path}[0]`), second(value[1], `${path}[1]`)];
};

/**
 * An object with these fields. Any others are passed over.
 * @template {Record<string, Check<any>>} Checks
 * @param {Checks} checks
 * @returns {Check<{[Name in keyof Checks]: ReturnType<Checks[Name]>}>}
 */
export const fields = (checks) => (value, path) => {
  record(value, path);
  const entries = Object.entries(checks).map(([name, check]) => [
    name,
    check(value[name], path ? `${path}.${name}` : name),
  ]);
  return Object.fromEntries(entries.filter(([, checked]) => checked !== undefined));
};

/** @param {unknown[]} values @param {string} path */
export function allDifferent(values, path) {
  const twice = values.find((value, i) => values.indexOf(value) < i);
  if (twice !== undefined) throw damage(path, `has ${quoted(twice)} twice`);
}
