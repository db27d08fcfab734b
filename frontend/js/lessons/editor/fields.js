/** Form fields, each tied to one property of a part of the draft. */

import { h } from "../../lib/dom.js";
import { readNumber } from "../../lib/typed.js";
import { LIMITS } from "../format.js";

/** @typedef {Record<string, any>} Owner */

/** @param {string} label @param {HTMLElement} input */
export const labelled = (label, input) => h("label", { class: "field" }, h("span", {}, label), input);

/** @template {HTMLInputElement | HTMLTextAreaElement} E @param {E} input @param {Owner} owner @param {string} key */
function tied(input, owner, key) {
  input.value = owner[key] ?? "";
  input.addEventListener("input", () => {
    owner[key] = input.value.toWellFormed();
  });
  return input;
}

/** @param {Owner} owner @param {string} key */
export const line = (owner, key, maxlength = LIMITS.text) => tied(h("input", { maxlength }), owner, key);

/** @param {Owner} owner @param {string} key */
export const lines = (owner, key) => tied(h("textarea", { maxlength: LIMITS.text, rows: 4 }), owner, key);

/**
 * A field for a number. What does not read as one is kept as typed, and the checks then name it.
 * @param {Owner} owner
 * @param {string | number} key
 * @param {boolean} asPercent how to show it
 * @param {unknown} empty what an empty field stands for
 * @param {() => boolean} takesPercent false where `2%` would be meant as a part of the figure, and not as 0.02
 */
export function numeric(owner, key, asPercent = false, empty = "", takesPercent = () => true) {
  const value = owner[key];
  const isShare = asPercent && typeof value === "number" && value !== 0 && Math.abs(value) <= 1;
  const input = h("input", { maxlength: LIMITS.title });
  input.value = isShare ? `${Number((100 * value).toPrecision(12))}%` : String(value ?? "");
  input.addEventListener("input", () => {
    const reading = readNumber(input.value);
    const isSound = reading.value !== undefined && (!reading.isPercent || takesPercent());
    owner[key] = isSound ? reading.value : input.value.trim() ? input.value.toWellFormed() : empty;
  });
  return input;
}

/** Once their figure is another, a percentage may have gained or lost its sense. @param {HTMLInputElement[]} inputs made by `numeric` */
export function readAgain(...inputs) {
  for (const input of inputs) if (input.value.includes("%")) input.dispatchEvent(new Event("input"));
}

/** @param {string} label @param {boolean} checked @param {(on: boolean) => unknown} change */
export function tick(label, checked, change) {
  const input = h("input", { type: "checkbox", checked });
  input.addEventListener("change", () => change(input.checked));
  return h("label", { class: "option" }, input, label);
}

/** A tick that puts a value into a list, or takes it out. @param {string} label @param {string[]} list @param {string} value */
export const member = (label, list, value) =>
  tick(label, list.includes(value), (on) => (on ? list.push(value) : list.splice(list.indexOf(value), 1)));

/** @param {{value: string, label: string}[]} options @param {string} chosen @param {(value: string) => unknown} change */
export function select(options, chosen, change) {
  const all = options.map(({ value, label }) => h("option", { value, selected: value === chosen }, label));
  return h("select", { oninput: (event) => change(event.target.value) }, ...all);
}

/** @param {string} legend @param {import("../../lib/dom.js").Child[]} content */
export const group = (legend, ...content) => h("fieldset", {}, h("legend", {}, legend), ...content);
