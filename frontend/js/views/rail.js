/** The rail on the left: tools, classes, and undo. */

import { showDialog } from "../lib/dialog.js";
import { button, fill, h, part, set } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { markerIcon } from "../plot/markers.js";
import { catalog } from "../state/catalog.js";
import { chooseClass, clearPoints, firstTool, renameClass } from "../state/drawing.js";
import { canRedo, canUndo, redo, scene, session, setSession, undo, watch } from "../state/store.js";
import { frameAllPoints } from "../state/viewport.js";
import { TOOLS } from "../tools/index.js";
import { showModelMenu } from "./model-menu.js";

/** @param {number} label */
export function askForName(label) {
  // Only Classify draws classes, and a lesson's words and goals use their names.
  if (scene.wall !== "classification" || document.documentElement.matches(".in-lesson")) return;
  const input = h("input", {
    value: scene.classes[label],
    required: true,
    maxlength: catalog.limits.name_length,
    autofocus: true,
  });
  input.addEventListener("input", () => {
    const name = input.value.trim();
    const taken = scene.classes.some((other, i) => other === name && i !== label);
    input.setCustomValidity(taken ? "Another class has this name." : name ? "" : "A class needs a name.");
  });
  const rename = () => renameClass(label, input.value.trim().toWellFormed());
  const submit = h("button", { class: "primary" }, "Rename");
  showDialog(
    "Rename the class",
    h("form", { method: "dialog", onsubmit: rename }, h("label", {}, "Name", input), submit),
  );
  input.select();
}

/** @param {string} name @param {number} label */
const chip = (name, label) =>
  button(
    {
      class: "chip",
      title: `${name} (key ${(label + 1) % 10}). Double-click to rename.`,
      "aria-pressed": label === session.label,
      onclick: (event) => (event.detail > 1 ? askForName(label) : chooseClass(label)),
    },
    markerIcon(label, session.theme.classes[label]),
    h("span", {}, name),
    h("kbd", { "aria-hidden": true }, `${(label + 1) % 10}`),
  );

export function startRail() {
  const tools = Object.entries(TOOLS).map(([tool, { label, hint, key, icon: name }]) =>
    button(
      { "data-tool": tool, title: `${hint} (${key.toUpperCase()})`, onclick: () => setSession({ tool }) },
      icon(name),
      h("span", {}, label),
      h("kbd", { "aria-hidden": true }, key.toUpperCase()),
    ),
  );
  const classes = h("div", { class: "classes", role: "group", "aria-label": "Class to draw" });
  const testPen = button({
    title: "Hollow points are test points: scored, and never trained on. Switch this on to draw them (T)",
    onclick: () => setSession({ testPen: !session.testPen }),
  });
  const undoButton = iconButton("undo", "Undo", undo);
  const redoButton = iconButton("redo", "Redo", redo);
  const clear = iconButton("clear", "Clear all points", clearPoints);
  clear.classList.add("clear");
  fill(
    part("rail"),
    h("div", { role: "group", "aria-label": "Tool" }, ...tools),
    classes,
    h("div", { class: "test-pen" }, testPen),
    h(
      "div",
      { class: "foot" },
      button({ onclick: showModelMenu, "aria-label": "Add a model" }, icon("plus"), h("span", {}, "Model")),
    ),
    h("div", { class: "pairs" }, undoButton, redoButton, iconButton("frame", "Show all points", frameAllPoints), clear),
  );

  watch(
    () => [scene.source],
    () => {
      if (firstTool() === "select" || session.tool === "select") setSession({ tool: firstTool() });
    },
  );
  watch(
    () => [session.tool, session.testPen, canUndo(), canRedo(), scene.points.length === 0],
    () => {
      for (const tool of tools) set(tool, { "aria-pressed": tool.dataset.tool === session.tool });
      set(testPen, { "aria-pressed": session.testPen });
      undoButton.disabled = !canUndo();
      redoButton.disabled = !canRedo();
      clear.disabled = scene.points.length === 0;
    },
  );
  watch(
    () => [scene.classes, scene.wall, session.label, session.theme],
    () => {
      const room = scene.classes.length < catalog.limits.classes;
      const add = button(
        { class: "add-class", "aria-label": "Add a class", onclick: () => chooseClass(scene.classes.length) },
        icon("plus"),
        h("span", {}, "Class"),
      );
      fill(classes, ...scene.classes.map(chip), room && add);
      classes.hidden = scene.wall !== "classification";
      fill(testPen, markerIcon(0, session.theme.muted, true), h("span", {}, "Test pen"));
    },
  );
}
