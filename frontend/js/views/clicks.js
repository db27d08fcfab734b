/** People double-click buttons. One that adds or removes something must still act only once. */

/** Milliseconds and pixels between the two presses of a double click. */
const SOON = 500;
const NEAR = 4;

/** A listener that passes over the second click of a double click. @param {(click: MouseEvent) => unknown} act */
export const firstClick = (act) => (/** @type {MouseEvent} */ click) => click.detail < 2 && act(click);

/** For a button that goes when it is clicked: a second press must not draw on the plot under it. @param {MouseEvent} click */
export function ignoreSecondPress(click) {
  /** @param {PointerEvent} press */
  const ignore = (press) => Math.hypot(press.x - click.x, press.y - click.y) < NEAR && press.stopPropagation();
  addEventListener("pointerdown", ignore, { capture: true, once: true, signal: AbortSignal.timeout(SOON) });
}
