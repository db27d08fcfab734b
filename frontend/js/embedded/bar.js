/** The one line above an embedded figure: the classes and tools, Reset, and the way to the full lab. */

import { toStored } from "../keeping/format.js";
import { pack } from "../keeping/link.js";
import { button, fill, h, part, set } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { markerIcon } from "../plot/markers.js";
import { scene, session, setSession, startFrom, watch } from "../state/store.js";
import { TOOLS } from "../tools/index.js";

/** The classes that have points, or with fewer than two of those, all. @param {import("../state/types.js").Scene} scene */
function labelsOf({ wall, points, classes }) {
  const drawn = new Set(points.map(({ label }) => label));
  return wall === "classification" ? [...classes.keys()].filter((label) => drawn.size < 2 || drawn.has(label)) : [];
}

/** @param {number} label */
const named = (label) => [markerIcon(label, session.theme.classes[label]), h("span", {}, scene.classes[label])];

/** A pen for each class, or else one pen, and then the other tools. @param {number[]} labels */
function tools(labels) {
  const pens = labels.map((label) => {
    const pressed = session.tool === "point" && session.label === label;
    const onclick = () => setSession({ tool: "point", label });
    return button({ title: TOOLS.point.hint, "aria-pressed": pressed, onclick }, ...named(label));
  });
  const others = [...(labels.length ? [] : ["point"]), "move", "erase"].map((tool) => {
    const element = iconButton(TOOLS[tool].icon, TOOLS[tool].label, () => setSession({ tool }));
    return set(element, { title: TOOLS[tool].hint, "aria-pressed": session.tool === tool });
  });
  return [...pens, ...others];
}

/** It opens the figure as the reader has left it, in a tab of its own. */
function linkToLab() {
  const words = h("span", {}, h("span", {}, "Open in "), "Boundary Lab");
  const link = h("a", { href: "./", target: "_blank", rel: "noopener" }, words, icon("open"));
  watch(
    () => [scene, session.gesturing, session.playing],
    async () => {
      if (session.gesturing || session.playing) return;
      const shown = scene;
      const packed = await pack(toStored(shown));
      if (shown === scene) link.href = `./#scene=${packed}`;
    },
  );
  return link;
}

/** It also puts the figure in its first state. @param {import("../keeping/embed-format.js").Embed} embed */
export function startBar({ scene: first, drawing }) {
  const labels = labelsOf(first);
  const keys = h("div", { class: "classes", role: "group", "aria-label": drawing ? "Drawing tools" : "Legend" });
  const reset = () => {
    startFrom(first);
    setSession({ tool: drawing ? "point" : "select", label: labels[0] ?? 0, playing: false });
  };
  reset();
  const again = button({ onclick: reset }, icon("undo"), "Reset");
  fill(part("bar"), keys, h("div", { class: "ways" }, again, linkToLab()));
  watch(
    () => [session.tool, session.label, session.theme],
    () => {
      const held = first.points.some(({ test }) => test);
      const hollow = held && h("p", {}, markerIcon(0, session.theme.muted, true), "Test point");
      const hint = drawing && h("p", { class: "hint" }, TOOLS[session.tool].hint);
      fill(keys, ...(drawing ? tools(labels) : labels.map((label) => h("p", {}, ...named(label)))), hollow, hint);
    },
  );
}
