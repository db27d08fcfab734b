/** A control for each kind of parameter that the server declares: a slider, a choice or a switch. */

import { dragsAsGesture, setRange } from "../blocks/range.js";
import { button, fill, h, set, uniqueId } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { toast } from "../lib/toast.js";
import { sameValue, valueInWords } from "../state/panels.js";

/** @import {Control} from "../state/catalog.js" */
/** @typedef {{element: HTMLElement, show: (value: any, meant?: unknown) => void}} Widget `meant` is the number that a named value came to */
/** @typedef {(value: any) => void} OnChange */

/** Whether a control's named value is an end of its slider, as "No limit" and "Off" are, and "Auto" is not. @param {Control} control */
const endsInOption = ({ slider, options }) =>
  Boolean(slider) && options?.length === 1 && typeof options[0].value !== "string";

/**
 * Every position of a slider, lowest first. "No limit" lies past the high end, and "Off" before the low end.
 * @param {Control} control
 * @returns {any[]}
 */
export function stopsOf(control) {
  const { slider, options = [] } = control;
  const { low, high, whole, log } = /** @type {NonNullable<Control["slider"]>} */ (slider);
  const spacing = whole ? Math.ceil((high - low) / 200) : 10 ** Math.floor(Math.log10((high - low) / 20));
  const stops = [low, high];
  if (log) {
    for (let power = Math.floor(Math.log10(low)); power <= Math.log10(high); power++) {
      stops.push(...[1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9].map((digits) => Number(`${digits}e${power}`)));
    }
  } else for (let i = 0; low + i * spacing < high; i++) stops.push(Number((low + i * spacing).toPrecision(10)));
  const usable = stops.filter((stop) => stop >= low && stop <= high && (!whole || Number.isInteger(stop)));
  const numbers = [...new Set(usable)].sort((a, b) => a - b);
  if (!endsInOption(control)) return numbers;
  return options[0].value === 0 ? [0, ...numbers] : [...numbers, options[0].value];
}

/** @param {Control} control @param {OnChange} change @returns {Widget} */
function range(control, change) {
  const stops = stopsOf(control);
  const input = h("input", { type: "range", min: 0, max: stops.length - 1, "aria-label": control.label });
  input.addEventListener("input", () => change(stops[input.valueAsNumber]));
  return {
    element: dragsAsGesture(input),
    show(value, meant) {
      const near = typeof value === "string" ? Number(meant ?? 0) : value;
      const gaps = stops.map((stop) =>
        stop === value ? -1 : typeof stop === "number" ? Math.abs(stop - near) : Infinity,
      );
      setRange(input, Math.max(gaps.indexOf(Math.min(...gaps)), 0));
      input.ariaValueText = valueInWords(control, value);
    },
  };
}

/** A limit this high is the computer's, and is named only to someone who passes it. */
const FAR = 1e6;

/** What is wrong with a typed value, if anything. @param {Control} control @param {number} value */
function faultOf({ label, slider, allowed: { ge, gt, le: most = Infinity, lt } = {} }, value) {
  const within = value >= (ge ?? -Infinity) && value > (gt ?? -Infinity) && value <= most && value < (lt ?? Infinity);
  if (within && (!slider?.whole || Number.isInteger(value))) return "";
  const le = most < FAR || value > most ? most : undefined;
  const bounds = Object.entries({ "at least": ge, above: gt, "at most": le, below: lt })
    .filter(([, bound]) => bound !== undefined)
    .map(([words, bound]) => `${words} ${number(bound)}`);
  const range =
    ge !== undefined && le !== undefined ? ` from ${number(ge)} to ${number(le)}` : `, ${bounds.join(" and ")}`;
  return `${label} must be a ${slider?.whole ? "whole " : ""}number${bounds.length ? range : ""}.`;
}

/**
 * The exact value, to read or to type. A refused one is taken back, and an empty box means "No limit" or "Off"
 * where the slider ends in one.
 * @param {Control} control
 * @param {OnChange} change
 * @returns {Widget}
 */
export function numberBox(control, change, name = `${control.label}, exactly`) {
  const input = h("input", { type: "number", step: "any", class: "value", "aria-label": name });
  let withdraw = () => {};
  /** @param {any} value */
  const show = (value) => {
    const named = typeof value !== "number" || control.options?.some((option) => option.value === value);
    input.value = input.defaultValue = named ? "" : String(value);
    input.placeholder = named ? valueInWords(control, value) : "";
    input.style.setProperty("--letters", String(input.value.length));
  };
  input.addEventListener("change", () => {
    const fault = faultOf(control, input.valueAsNumber);
    withdraw();
    if (!fault) return change(input.valueAsNumber);
    const emptied = !input.value && !input.validity.badInput;
    if (emptied && endsInOption(control)) return change(control.options?.[0].value);
    if (!emptied) withdraw = toast(fault);
    input.value = input.defaultValue;
  });
  return { element: input, show };
}

/** @param {Control} control @param {OnChange} change @returns {Widget} */
function choice(control, change) {
  const options = control.options ?? [];
  const buttons = options.map(({ value, label }) => button({ onclick: () => change(value) }, label));
  const custom = button({ disabled: true, "aria-pressed": true }, control.custom);
  return {
    element: h("div", { class: "segments", role: "group", "aria-label": control.label }, ...buttons, custom),
    show(value) {
      for (const [i, element] of buttons.entries())
        set(element, { "aria-pressed": sameValue(options[i].value, value) });
      custom.hidden = !control.custom || options.some((option) => sameValue(option.value, value));
    },
  };
}

/** @param {Control} control @param {OnChange} change @returns {Widget} */
function toggle(control, change) {
  const input = h("input", { type: "checkbox", role: "switch", "aria-label": control.label });
  input.addEventListener("change", () => change(input.checked));
  return {
    element: input,
    show(value) {
      input.checked = value;
    },
  };
}

/** A control with its name and its line of help. @param {Control} control @param {OnChange} change @returns {Widget} */
export function fullControl(control, change) {
  const { slider, options = [] } = control;
  const beside = slider ? numberBox(control, change) : options.length ? null : toggle(control, change);
  const below = [
    slider && range(control, change),
    options.length > 0 && !endsInOption(control) && choice(control, change),
  ];
  const widgets = /** @type {Widget[]} */ ([beside, ...below].filter(Boolean));
  const help = control.help && h("p", { class: "help", id: uniqueId() }, control.help);
  for (const { element } of widgets) set(element, { "aria-describedby": help ? help.id : null });
  const coded = control.sklearn && control.sklearn !== control.label;
  const name = h(
    slider || options.length ? "div" : "label",
    { class: "name" },
    h("span", {}, control.label, " ", coded && h("code", { title: "Its name in scikit-learn" }, control.sklearn)),
    beside?.element,
  );
  const rest = widgets.filter((widget) => widget !== beside).map((widget) => widget.element);
  return {
    element: h("div", { class: "control", "data-name": control.name }, name, ...rest, help),
    show(value, meant) {
      for (const widget of widgets) widget.show(value, meant);
    },
  };
}

/** A control on one line, to stand under a plot. @param {Control} control @param {OnChange} change @returns {Widget} */
export function slimControl(control, change) {
  const widget = (control.slider ? range : control.options ? choice : toggle)(control, change);
  // Room is kept for the longest value, or the slider would shrink under the hand as it reached "No limit".
  const all = control.slider ? stopsOf(control).map((stop) => valueInWords(control, stop)) : [];
  const longest = all.sort((a, b) => b.length - a.length)[0];
  const value = h("span", { class: "value", "aria-hidden": true, "data-longest": longest });
  const name = h("span", { "aria-hidden": true }, control.label);
  return {
    element: h("div", { class: "slim-control", title: control.help }, name, widget.element, control.slider && value),
    show(now, meant) {
      widget.show(now, meant);
      fill(value, valueInWords(control, now));
    },
  };
}
