/** The tool that changes nothing: a click only chooses the panel, and a drag pans. */

import { panning } from "./move.js";

/** @type {import("./hand.js").Tool} */
export const select = {
  label: "Select",
  hint: "Click to choose a panel, and drag to pan. The points stay as they are",
  key: "s",
  icon: "select",
  start: panning,
};
