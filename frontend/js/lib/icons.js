/** Line icons on a 20 × 20 grid. */

import { button, fill, svg } from "./dom.js";

const PATHS = {
  select: "M5 3l10.5 7.2-4.7 1.1L8.5 16z",
  point: "M10 8a2 2 0 1 0 0 4 2 2 0 0 0 0-4M10 2.5v2.5M10 15v2.5M2.5 10H5M15 10h2.5",
  brush: "M5 6h.1M10 4h.1M14.5 6.5h.1M9 9.5h.1M4 11.5h.1M13.5 11h.1M8 15h.1M13.5 15.5h.1M17 11h.1",
  move: "M10 2.5v15M2.5 10h15M8 4.5l2-2 2 2M8 15.5l2 2 2-2M4.5 8l-2 2 2 2M15.5 8l2 2-2 2",
  erase: "M7 16.5 3 12.5l8.5-8.5 5.5 5.5-7 7zM7 8.5l5.5 5.5M10 16.5h7",
  probe: "M10 17.5s5.5-5.2 5.5-9.5a5.5 5.5 0 0 0-11 0c0 4.3 5.5 9.5 5.5 9.5M10 6.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3",
  undo: "M7 4 3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 0 1 0 8.5H8",
  redo: "M13 4l3.5 3.5L13 11M16.5 7.5H8A4.25 4.25 0 0 0 8 16h4",
  clear: "M3.5 5.5h13M8 5.5V3.5h4v2M5 5.5l.8 11h8.4l.8-11M8.5 9v4.5M11.5 9v4.5",
  frame: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4M10 10h.1",
  plus: "M10 4.5v11M4.5 10h11",
  minus: "M4.5 10h11",
  close: "M5.5 5.5l9 9M14.5 5.5l-9 9",
  copy: "M7.5 7.5h9v9h-9zM4 12.5h-.5v-9h9V4",
  open: "M11.5 3.5h5v5M16.5 3.5l-5 5M8.5 16.5h-5v-5M3.5 16.5l5-5",
  shrink: "M16.5 8.5h-5v-5M11.5 8.5l5-5M3.5 11.5h5v5M8.5 11.5l-5 5",
  play: "M6.5 4v12l9.5-6z",
  pause: "M6 4.5h2v11H6zM12 4.5h2v11h-2z",
  first: "M5.5 5v10M14.5 5l-5 5 5 5",
  last: "M14.5 5v10M5.5 5l5 5-5 5",
  back: "M12.5 5l-5 5 5 5",
  forward: "M7.5 5l5 5-5 5",
  dice: "M5.5 3.5h9a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2h-9a2 2 0 0 1-2-2v-9a2 2 0 0 1 2-2M7 7h.1M10 10h.1M13 13h.1",
  present: "M2.5 4h15v9.5h-15zM10 13.5V17M7 17h6",
  help: "M7.5 7.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .9-1 1.7M10 14.5h.1M10 1.8a8.2 8.2 0 1 0 0 16.4 8.2 8.2 0 0 0 0-16.4",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 20 20", "aria-hidden": true },
    svg("path", { d: PATHS[name] }),
  );

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export const iconButton = (name, label, onclick) =>
  button({ class: "icon-button", title: label, "aria-label": label, onclick }, icon(name));

/**
 * Change what an icon button shows and is called.
 * @param {HTMLElement} element
 * @param {IconName} name
 * @param {string} label
 */
export function relabel(element, name, label) {
  if (element.title === label) return;
  element.title = element.ariaLabel = label;
  fill(element, icon(name));
}
