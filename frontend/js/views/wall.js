/** The wall: one view for each of its panels, in the grid that makes the plots largest. */

import { button, fill, h, onResize, part, set } from "../lib/dom.js";
import { clamp } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { modelOf, variantOf } from "../state/catalog.js";
import { suitedControl } from "../state/panels.js";
import { wallPanels } from "../state/scene.js";
import { notify, scene, session, watch } from "../state/store.js";
import { TOOLS } from "../tools/index.js";
import { showModelMenu } from "./model-menu.js";
import { PanelView } from "./panel.js";
import { columnBar } from "./table/index.js";

/** The rems that a cell of the grid spends beside its plot: on the gap, the ticks, and the panel's head and foot. */
const CHROME = { width: 3.1, height: 7.6 };
/** The same for a panel without its foot, and the widest that it may be: beyond that its head is one full line. */
const FOOTLESS = { width: 3.1, height: 5.7, widest: 32 };
/** Up to this many panels, each has its foot, names its axes and shows the whole view. */
const FEW = 6;
/** A view keeps 7% of itself free at each edge, to draw in. Many small plots give this much of it to the data. */
const TRIM = 0.04;
/** Panels give up their feet only if that draws the data so much larger, and it would be under so many rems wide. */
const WORTH = { gain: 1.1, below: 20 };
/** Height over width, for a plot whose axes have units of their own and so could take any shape. */
const FREE_SHAPE = 0.7;

/** Here the page scrolls, so that a panel has its height however many there are. */
const scrolls = matchMedia("(max-width: 900px)");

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
 * @param {{width: number, height: number}} room in rems
 * @param {typeof CHROME & Partial<typeof FOOTLESS>} chrome
 */
function gridFor(n, { width, height }, chrome) {
  const { widest = Infinity } = chrome;
  const shape = clamp(shapeOfData(), 0.5, 1);
  let best = { columns: 1, rows: Math.max(n, 1), size: -Infinity, drawn: 0 };
  for (let columns = 1; columns <= n; columns++) {
    if (width / columns > widest) continue;
    const rows = Math.ceil(n / columns);
    const across = width / columns - chrome.width;
    const down = (height / rows - chrome.height) / shape;
    const size = Math.min(across, down) - 0.05 * Math.abs(across - down) - 0.75 * (columns * rows - n);
    // Axes with units of their own stretch to fill the cell.
    const drawn = scene.source.equal ? Math.min(across, down) : Math.sqrt(Math.max(across, 0) * Math.max(down, 0));
    if (size > best.size) best = { columns, rows, size, drawn };
  }
  return best;
}

/** The grid, and whether its panels do without their feet. @param {number} n @param {DOMRect} box the wall's */
function layoutFor(n, box) {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const room = { width: box.width / rem, height: box.height / rem };
  const [usual, footless] = [CHROME, FOOTLESS].map((chrome) => gridFor(n, room, chrome));
  const crowded = n > FEW && !scrolls.matches && usual.drawn < WORTH.below && footless.drawn > WORTH.gain * usual.drawn;
  return { ...(crowded ? footless : usual), crowded };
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
    const { columns, rows, crowded } = layoutFor(n, wall.getBoundingClientRect());
    wall.style.setProperty("--columns", String(columns));
    add.classList.toggle("spare", columns * rows <= n);
    wall.classList.toggle("crowded", crowded);
    const small = n > FEW && !scrolls.matches;
    wall.classList.toggle("many", small);
    // The bar under the wall names a table's two columns once for all the plots.
    const named = small && columnBar.checkVisibility();
    for (const { plot } of panelViews.values()) Object.assign(plot, { titles: !named, trim: small ? TRIM : 0 });
    notify();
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
