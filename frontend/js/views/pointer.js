/** What a mouse leaves behind: a focus that nobody asked for, and the second half of a double click. */

import { part } from "../lib/dom.js";
import { cancelGesture } from "../state/store.js";

/** A click gives a button or a plot the focus, but Space and the arrows are still meant for the timeline. */
function keepKeysForTheTimeline() {
  /** @type {Element | null} */
  let clicked = null;
  /** @param {PointerEvent} event */
  const note = ({ target }) => {
    clicked = /** @type {Element} */ (target).closest("button, summary, select, label, input, [tabindex]");
  };
  /** @param {KeyboardEvent} event */
  const letGo = ({ key }) => {
    if (key === "Tab" || key === "Enter") clicked = null;
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    // A button that is made anew hands its focus on.
    const byMouse = clicked && (clicked.contains(focused) || (!clicked.isConnected && focused.matches("button")));
    if (!byMouse || focused.closest("dialog")) return;
    const takesSpace = key === " " && focused.matches("button, summary, select, [type=checkbox]");
    if (takesSpace || (key.startsWith("Arrow") && focused.matches(".surface"))) focused.blur();
  };
  document.addEventListener("pointerdown", note, { capture: true });
  document.addEventListener("keydown", (event) => event.key && letGo(event), { capture: true });
}

/** @param {Element | null} element */
const nameOf = (element) => element?.ariaLabel ?? element?.textContent;

/** The first click may close a panel, a menu or a lesson. The second was not meant for whatever then lies under the pointer. */
function dropStraySecondClicks() {
  /** @type {Element | null} */
  let first = null;
  /** @type {string | null | undefined} */
  let firstName = null;
  let stray = false;
  /** @param {MouseEvent} event */
  const judge = (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.detail <= 1) {
      first = target.closest("button, header, .surface");
      firstName = nameOf(first);
    }
    // Off the wall, a button may have been made anew in the same place.
    const another = first?.matches("button") && nameOf(target.closest("button")) !== firstName;
    stray = event.detail > 1 && !first?.contains(target) && Boolean(another || part("wall").contains(target));
    if (stray) cancelGesture();
    drop(event);
  };
  /** @param {MouseEvent} event */
  const drop = (event) => {
    if (!stray || event.detail <= 1) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("mousedown", judge, { capture: true });
  document.addEventListener("click", drop, { capture: true });
  document.addEventListener("dblclick", drop, { capture: true });
}

export function startPointer() {
  keepKeysForTheTimeline();
  dropStraySecondClicks();
}
