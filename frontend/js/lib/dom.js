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

/** Whether a node only says something, and so can stand in for its equal. @param {Node} node */
function isPlainText(node) {
  const live = "a, button, canvas, input, select, summary, textarea, [tabindex]";
  return node.textContent !== "" && !(node instanceof Element && (node.matches(live) || node.querySelector(live)));
}

/**
 * Make these an element's children, touching as little as possible. A child that is there already stays, and so
 * does text that has not changed, which spares the browser a layout on most moves of the hand. If the button in
 * focus goes, the one that takes its place gets the focus.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const old = [...element.childNodes];
  const focused = old.length ? element.querySelector("button:focus") : null;
  const place = focused ? [...element.querySelectorAll("button")].indexOf(/** @type {any} */ (focused)) : -1;
  const given = children.flatMap((child) => (child ? [child instanceof Node ? child : new Text(child)] : []));
  const wanted = given.map((node, i) =>
    node.isEqualNode(old[i] ?? null) && !node.parentNode && !given.includes(old[i]) && isPlainText(node)
      ? old[i]
      : node,
  );
  const kept = new Set(wanted);
  for (const node of old) if (!kept.has(node)) node.remove();
  let next = element.firstChild;
  for (const node of wanted) {
    if (node === next) next = node.nextSibling;
    else element.insertBefore(node, next);
  }
  if (focused && !focused.isConnected) element.querySelectorAll("button")[place]?.focus({ preventScroll: true });
  return element;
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

/** Tidy up when a view's time is over. @param {AbortSignal | undefined} signal @param {() => unknown} tidy */
export const onAbort = (signal, tidy) => signal?.addEventListener("abort", tidy, { once: true });

/**
 * Call `react` when an element is first laid out and whenever its size changes, until `signal` says to stop.
 * @param {Element} element
 * @param {(size: DOMRectReadOnly) => unknown} react
 * @param {AbortSignal} [signal]
 */
export function onResize(element, react, signal) {
  const observer = new ResizeObserver(([{ contentRect }]) => react(contentRect));
  observer.observe(element);
  onAbort(signal, () => observer.disconnect());
}

let ids = 0;
/** An id with which to tie a label to its control. */
export const uniqueId = () => `id-${++ids}`;
