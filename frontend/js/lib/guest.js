/** Manners in a frame of another page, such as a course page or a notebook. */

/** The wheel scrolls the page around this one. It reaches a plot only with Ctrl, which is also how a touchpad pinches. */
export function leaveWheelToHost() {
  addEventListener("wheel", (event) => event.ctrlKey || event.stopPropagation(), { capture: true, passive: true });
}
