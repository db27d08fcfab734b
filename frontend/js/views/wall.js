/** The wall: one view for each of its panels, in the grid that makes the plots largest. */

import { button, fill, h, onResize, part, set } from "../lib/dom.js";
import { clamp } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { modelOf, variantOf } from "../state/catalog.js";
import { suitedControl } from "../state/panels.js";
import { wallPanels } from "../state/scene.js";
import { scene, session, watch } from "../state/store.js";
import { TOOLS } from "../tools/index.js";
import { showModelMenu } from "./model-menu.js";
import { PanelView } from "./panel.js";

/** The rems that a cell of the grid spends beside its plot: on the gap, the ticks, and the panel's head and foot. */
const CHROME = { width: 3.4, height: 8.3 };
/** Height over width, for a plot whose axes have units of their own and so could take any shape. */
const FREE_SHAPE = 0.7;

/** The views of the panels on the wall. @type {Map<string, PanelView>} */
export const panelViews = new Map();

/**
 * The view that is really on show. It can be wider or taller than the scene's, since a plot whose axes have one
 * scale shows more along one of them. Links and exports take this one, so that they hold whatever the screen does.
 * @returns {import("../state/types.js").View}
 */
export function viewOnShow() {
  const frames = [...panelViews.values()].flatMap(({ plot }) => plot.frame ?? []);
  /** @param {"x" | "y"} axis @returns {[number, number]} */
  const range = (axis) => {
    const ends = [scene.view, ...frames].flatMap((view) => view[axis]);
    return [Math.min(...ends), Math.max(...ends)];
  };
  return { x: range("x"), y: range("y") };
}

/** The data's height over its width, as it is drawn. */
function shapeOfData() {
  const { x, y } = scene.view;
  return Number((scene.source.equal ? (y[1] - y[0]) / (x[1] - x[0]) : FREE_SHAPE).toFixed(2));
}

/**
 * The columns and rows that draw the data largest. Cells that it fills, and fewer empty ones, win a near tie.
 * @param {number} n
 * @param {{width: number, height: number}} room
 */
function gridFor(n, { width, height }) {
  const shape = clamp(shapeOfData(), 0.5, 1);
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  let best = { columns: 1, rows: Math.max(n, 1), size: -Infinity };
  for (let columns = 1; columns <= n; columns++) {
    const rows = Math.ceil(n / columns);
    const across = width / columns - CHROME.width * rem;
    const down = (height / rows - CHROME.height * rem) / shape;
    const size = Math.min(across, down) - 0.05 * Math.abs(across - down) - 10 * (columns * rows - n);
    if (size > best.size) best = { columns, rows, size };
  }
  return best;
}

/** A server that fails tends to fail every panel, so one press tries them all again. */
function retryAll() {
  for (const view of panelViews.values()) view.retry();
}

/** A view is made anew when this changes, as when a person saves a constructor with other arguments. @param {import("../state/types.js").Panel} panel */
function keyOf(panel) {
  const controls = variantOf(panel).controls.filter((c) => modelOf(panel).own || (c.y_power && c.place === "panel"));
  return JSON.stringify([panel.id, panel.model, panel.task, controls.map((control) => suitedControl(panel, control))]);
}

export function startWall() {
  const wall = part("wall");
  const add = button({ class: "add-tile", onclick: showModelMenu }, icon("plus"), h("span", {}, "Add a model"));

  const arrange = () => {
    const n = scene.look ? 1 : panelViews.size;
    const { columns, rows } = gridFor(n, wall.getBoundingClientRect());
    wall.style.setProperty("--columns", String(columns));
    add.classList.toggle("spare", columns * rows <= n);
  };
  const hang = () => {
    const wanted = new Map(wallPanels(scene).map((panel) => [keyOf(panel), panel]));
    for (const [key, view] of panelViews) {
      if (wanted.has(key)) continue;
      view.life.abort();
      panelViews.delete(key);
    }
    const elements = [...wanted].map(([key, panel]) => {
      const view = panelViews.get(key) ?? new PanelView(panel, retryAll);
      panelViews.set(key, view);
      return view.element;
    });
    fill(wall, ...elements, add);
    part("stage").classList.toggle("opened", Boolean(scene.look));
    arrange();
  };
  watch(() => [scene.panels, scene.wall, Boolean(scene.look), scene.source], hang);
  // For the style sheets. With :has() they would restyle the whole page after every change to it.
  watch(
    () => [scene.look?.topic],
    () => set(document.documentElement, { "data-topic": scene.look?.topic }),
  );
  watch(
    () => [shapeOfData()],
    () => {
      // An opened plot is as tall as its data needs.
      document.body.style.setProperty("--shape", String(shapeOfData()));
      arrange();
    },
  );
  watch(
    () => [session.tool],
    () => set(wall, { "data-tool": session.tool, "data-drags": TOOLS[session.tool].drags }),
  );
  onResize(wall, arrange);
}
