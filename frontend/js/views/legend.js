/** The line under the wall: what the markers mean, and for a newcomer what to do first. */

import { fill, h, part } from "../lib/dom.js";
import { markerIcon } from "../plot/markers.js";
import { resultOf } from "../state/results.js";
import { scene, session, watch } from "../state/store.js";
import { CLASS } from "../state/table.js";
import { untouched } from "./showcase.js";
import { absentRows, columnBar } from "./table/index.js";

/** Whether the opened picture gives hollow points a meaning of its own, which its topic explains. */
const ownHollow = () => Boolean(resultOf(scene.chosen).fit?.reply.boundary.marks.some((mark) => mark.hollow));

function render() {
  const { theme } = session;
  const drawn = new Set(scene.wall === "classification" ? scene.points.map(({ label }) => label) : []);
  const classes = scene.classes.map(
    (name, label) => drawn.has(label) && h("li", { class: "class" }, markerIcon(label, theme.classes[label]), name),
  );
  const column = scene.table?.columns[scene.table.label ?? -1]?.name ?? CLASS;
  const title = drawn.size > 0 && column !== CLASS && h("li", { class: "class-column" }, `${column}:`);
  const absent = absentRows();
  const tested = scene.points.some(({ test }) => test);
  const hollow =
    tested &&
    h("li", { class: ownHollow() && "taken" }, markerIcon(0, theme.muted, true), "Hollow: held out for testing");
  const invites = session.tool === "point" && (scene.points.length === 0 || untouched());
  const hint = h("p", { class: invites ? "hint" : "hint taken", "aria-hidden": !invites }, "Click to add a point");
  const keys = h("ul", { "aria-label": "Legend" }, title, ...classes, hollow, absent && h("li", {}, absent));
  fill(part("legend"), keys, hint, columnBar);
}

export function startLegend() {
  // Not during a stroke: a line more would move the plot under the hand.
  watch(
    () => [
      scene.points,
      scene.classes,
      scene.table,
      scene.wall,
      session.tool,
      session.theme,
      session.gesturing,
      ownHollow(),
    ],
    () => session.gesturing || render(),
  );
}
