/** Building elements. Strings become text nodes, so people's text can never become markup. */

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Set attributes; `on…` functions become listeners, and false or null removes. ARIA states keep "false".
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else {
      const text = value === true && !name.startsWith("aria-") ? "" : String(value);
      if (element.getAttribute(name) !== text) element.setAttribute(name, text);
    }
  }
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter((child) => child)));
  return element;
}

/**
 * Fill an element with content that has no listeners, unless it holds the same already. Most figures survive
 * most moves of the hand, and writing them again would have the browser lay the page out again.
 * @param {Element} element
 * @param {Child[]} children
 */
export function update(element, ...children) {
  const fresh = fill(/** @type {Element} */ (element.cloneNode()), ...children);
  if (!fresh.isEqualNode(element)) element.replaceChildren(...fresh.childNodes);
}

/**
 * Fill an element anew, handing the keyboard's focus on to the button that takes the old one's place.
 * @param {Element} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  const focused = [...element.querySelectorAll("button")].findIndex((button) => button.matches(":focus"));
  fill(element, ...children);
  element.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/**
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const button = (attributes, ...children) => h("button", { type: "button", ...attributes }, ...children);

/** One of the page's fixed parts. @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

let ids = 0;
/** An id with which to tie a label to its control. */
export const uniqueId = () => `id-${++ids}`;
