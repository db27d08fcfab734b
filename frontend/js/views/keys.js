/** The keyboard: one table of keys, which is also what `?` lists. */

import { toggleCompare } from "../compare/index.js";
import { showDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { chooseClass } from "../state/drawing.js";
import { choose, toggleOpen } from "../state/panels.js";
import { goTo, stepBack, stepForward, togglePlay } from "../state/player.js";
import { chosenPanel, wallPanels } from "../state/scene.js";
import { cancelGesture, redo, scene, session, setSession, show, undo } from "../state/store.js";
import { frameAllPoints, pan, zoom } from "../state/viewport.js";
import { TOOLS } from "../tools/index.js";
import { togglePresenting, toggleSettings } from "./presenting.js";
import { askForName } from "./rail.js";
import { unpin } from "./reasons.js";
import { toggleTable } from "./table/index.js";

/**
 * @typedef {object} Binding
 * @property {string} shown
 * @property {string} does
 * @property {string[]} [keys] as `event.key` in lower case, after "ctrl+" if Ctrl or ⌘ is held; none if a plot handles it
 * @property {(key: string, event: KeyboardEvent) => unknown} [run]
 */

function backOut() {
  if (session.gesturing) cancelGesture();
  else if (scene.probe) unpin();
  else if (scene.look) show({ look: null });
  else if (session.presenting) togglePresenting();
  else goTo(null);
}

/** @param {number} by */
function chooseNeighbour(by) {
  const panels = wallPanels(scene);
  const next = panels.at((panels.findIndex(({ id }) => id === scene.chosen) + by) % panels.length);
  if (next) scene.look && next.id !== scene.chosen ? toggleOpen(next) : choose(next.id);
}

function openChosen() {
  const panel = chosenPanel(scene);
  if (panel) toggleOpen(panel);
}

/** @param {string} key */
function nudgeView(key) {
  const [dx, dy] = [scene.view.x, scene.view.y].map(([low, high]) => (high - low) / 10);
  pan([{ j: -dx, l: dx }[key] ?? 0, { k: -dy, i: dy }[key] ?? 0], [0, 0]);
}

/** @type {Record<string, Binding[]>} */
const KEYS = {
  Drawing: [
    {
      shown: "1 … 9, 0",
      does: "Choose a class, or add the next",
      keys: [..."1234567890"],
      run: (key) => chooseClass((Number(key) + 9) % 10),
    },
    ...Object.entries(TOOLS).map(([tool, { key, label }]) => ({
      shown: key.toUpperCase(),
      does: `${label} tool`,
      keys: [key],
      run: () => setSession({ tool }),
    })),
    { shown: "R", does: "Rename the class", keys: ["r"], run: () => askForName(session.label) },
    { shown: "T", does: "Test pen on or off", keys: ["t"], run: () => setSession({ testPen: !session.testPen }) },
    { shown: "D", does: "Show or hide the table", keys: ["d"], run: toggleTable },
    { shown: "Ctrl Z", does: "Undo", keys: ["ctrl+z"], run: (_, event) => (event.shiftKey ? redo() : undo()) },
    { shown: "Ctrl Y", does: "Redo", keys: ["ctrl+y"], run: redo },
  ],
  "In a plot": [
    { shown: "Arrows", does: "Move the crosshair; finely with Shift" },
    { shown: "Enter", does: "Use the tool; pick a point up, and drop it" },
    {
      shown: "+ −",
      does: "Zoom, as the wheel does",
      keys: ["+", "=", "-"],
      run: (key) => zoom(key === "-" ? 1.25 : 0.8),
    },
    { shown: "I J K L", does: "Pan, as Shift and a drag does", keys: [..."ijkl"], run: nudgeView },
    { shown: "A", does: "Show all points", keys: ["a"], run: frameAllPoints },
  ],
  Timeline: [
    { shown: "Space", does: "Play or pause", keys: [" "], run: togglePlay },
    {
      shown: "→, Page Down",
      does: "Step forward; in a presented lesson, go on",
      keys: ["arrowright", "pagedown"],
      run: stepForward,
    },
    { shown: "←, Page Up", does: "Step back", keys: ["arrowleft", "pageup"], run: stepBack },
    {
      shown: "Home, End",
      does: "First step, finished model",
      keys: ["home", "end"],
      run: (key) => goTo(key === "home" ? 0 : null),
    },
  ],
  Panels: [
    {
      shown: "[ ]",
      does: "Choose another panel",
      keys: ["[", "]"],
      run: (key) => chooseNeighbour(key === "]" ? 1 : -1),
    },
    { shown: "O", does: "Open or close it", keys: ["o"], run: openChosen },
    { shown: "C", does: "Compare them", keys: ["c"], run: toggleCompare },
    { shown: "F", does: "Present", keys: ["f"], run: togglePresenting },
    { shown: "G", does: "Show its settings while presenting", keys: ["g"], run: toggleSettings },
    { shown: "Esc", does: "Take back the stroke, or go back", keys: ["escape"], run: backOut },
    { shown: "?", does: "These keys", keys: ["?"], run: showKeys },
  ],
};

export function showKeys() {
  const groups = Object.entries(KEYS).map(([title, bindings]) => {
    const rows = bindings.map(({ shown, does }) => h("div", {}, h("dt", {}, h("kbd", {}, shown)), h("dd", {}, does)));
    return h("section", {}, h("h3", {}, title), h("dl", {}, ...rows));
  });
  showDialog("Keys", h("div", { class: "keys" }, ...groups));
}

/** Whether the element in focus has a use of its own for this key. @param {Element} target @param {string} key */
function belongsTo(target, key) {
  if (document.querySelector("dialog:modal")) return true; // Even if the focus has fallen out of it.
  if (target.closest("dialog, textarea, input:not([type=range], [type=checkbox])")) return true;
  if (key === "escape") return Boolean(document.querySelector(":popover-open"));
  if (key === " ") return target.matches("button, summary, select, [type=checkbox]");
  return /^(arrow|home|end)/.test(key) && target.matches("input, select, .scrolls");
}

export function startKeys() {
  const bindings = Object.values(KEYS).flat();
  document.addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key?.toLowerCase();
    if (event.defaultPrevented || event.altKey || belongsTo(document.activeElement ?? document.body, key)) return;
    const binding = bindings.find(({ keys }) => keys?.includes(key));
    if (!binding) return;
    event.preventDefault();
    binding.run?.(key, event);
  });
}
