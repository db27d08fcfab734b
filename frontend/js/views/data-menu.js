/** The Data menu: generated sets with their size, noise and seed, and the share held out for testing. */

import { button, fill, h, part, set } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { iconButton } from "../lib/icons.js";
import { toast } from "../lib/toast.js";
import { Refusal } from "../net/api.js";
import { generated, regenerate, splitPoints } from "../net/data.js";
import { splitRows } from "../net/table.js";
import { pointsThumbnail } from "../plot/thumbnail.js";
import { catalog } from "../state/catalog.js";
import { FIRST_RECIPE, loadData, TEST_SHARE, trainOnAll, unlessDrawnSince } from "../state/drawing.js";
import { blankScene } from "../state/scene.js";
import { notify, scene, session, watch } from "../state/store.js";
import { fullControl, numberBox } from "./controls.js";

/** @import {Control, Sample} from "../state/catalog.js" */
/** @import {Recipe, View} from "../state/types.js" */

/** What the knobs say, which runs ahead of the scene while a set is on its way. */
let recipe = FIRST_RECIPE;
/** @type {AbortController | null} */
let generating = null;

/** Load a set, or with no `id` make the one on show again. @param {Partial<Recipe>} change */
export async function generate(change) {
  const fresh = change.id || scene.source.recipe?.id !== recipe.id;
  recipe = { ...recipe, ...change };
  // The sets that the Cluster and Outliers walls open on hold nothing out, which must not rub off on the other walls.
  if (fresh && ["classification", "regression"].includes(wallFor(recipe))) recipe.test_share = TEST_SHARE;
  generating?.abort();
  generating = new AbortController();
  const { signal } = generating;
  const { points } = scene;
  try {
    if (fresh) {
      const wanted = recipe;
      const data = await generated(wanted, signal);
      unlessDrawnSince(points, data.source.title, () => loadData({ ...data, wall: wallFor(wanted) }));
    } else await regenerate(recipe, signal);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    toast(`The set could not be made. ${error.message}`);
  }
  generating = null;
  notify();
}

async function holdOut() {
  try {
    await splitPoints(TEST_SHARE);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(`No points could be held out. ${error.message}`);
  }
}

/** A curve is for the Regress wall, and classes are not. @param {Recipe} recipe */
function wallFor({ id }) {
  if (catalog.samples.find((sample) => sample.id === id)?.regression) return "regression";
  return scene.wall === "regression" ? "classification" : scene.wall;
}

/** @param {Sample} sample */
function preview({ preview: { x, y, label }, regression }) {
  const dots = label.map((name, i) => ({ x: x[i], y: y[i], label: blankScene().classes.indexOf(name) }));
  const view = /** @type {View} */ ({ x: [-3.8, 3.8], y: [-3.1, 3.1] });
  return pointsThumbnail(dots, {
    width: 64,
    height: 48,
    view,
    equal: true,
    task: regression ? "regression" : "classification",
  });
}

/** @param {keyof Recipe} name @param {string} label @param {NonNullable<Control["slider"]>} slider @returns {Control} */
function knob(name, label, slider, least = slider.low) {
  return { name, label, help: "", place: "main", start: null, slider, allowed: { ge: least, le: slider.high } };
}

export function startDataMenu() {
  const sets = h("div", { class: "sets" });
  const sizes = { low: 10, high: catalog.limits.points, whole: true, log: true };
  const size = fullControl(knob("size", "Points", sizes, 1), (size) => generate({ size }));
  const noises = { low: 0, high: 1, whole: false, log: false };
  const noise = fullControl(knob("noise", "Noise", noises), (noise) => generate({ noise }));
  const seeds = { low: 0, high: 999_999_999, whole: true, log: false };
  const seed = numberBox(knob("seed", "Seed", seeds), (seed) => generate({ seed }), "Seed");
  const dice = iconButton("dice", "Another seed", () => generate({ seed: Math.floor(10000 * Math.random()) }));
  const seedRow = h(
    "div",
    { class: "control seed" },
    h("label", { class: "name" }, h("span", {}, "Seed"), seed.element),
    dice,
  );
  const knobs = h("div", { class: "knobs" }, size.element, noise.element, seedRow);
  const tally = h("p");
  const split = button({ onclick: holdOut }, `Hold out ${100 * TEST_SHARE}%`);
  const join = button({ onclick: () => (scene.table ? splitRows(0) : trainOnAll()) }, "Train on all");
  const blank = () => loadData({ points: [], source: blankScene().source });
  part("data-menu").prepend(sets, knobs, h("div", { class: "split" }, tally, split, join));
  // On a phone the menu covers the wall, and so what was chosen.
  part("data-menu").addEventListener("click", ({ target }) => {
    const covers = part("data-menu").offsetWidth > 0.8 * innerWidth;
    if (covers && /** @type {Element} */ (target).closest(".sets button")) part("data-menu").hidePopover();
  });

  watch(
    () => [session.theme],
    () => {
      const tiles = catalog.samples.map((sample) =>
        button({ "data-set": sample.id, onclick: () => generate({ id: sample.id }) }, preview(sample), sample.title),
      );
      const empty = button({ onclick: blank }, h("canvas"), blankScene().source.title);
      const n = catalog.samples.filter(({ regression }) => !regression).length;
      fill(
        sets,
        h("h2", {}, "Classes and clusters"),
        ...tiles.slice(0, n),
        h("h2", {}, "Curves, or your own drawing"),
        ...tiles.slice(n),
        empty,
      );
    },
  );
  // Whatever has been loaded meanwhile is newer.
  watch(
    () => [scene.source],
    () => {
      generating?.abort();
      generating = null;
    },
  );
  watch(
    () => [scene.source, scene.table, session.theme, generating],
    () => {
      if (generating) return;
      recipe = scene.source.recipe ?? recipe;
      knobs.hidden = !scene.source.recipe || scene.table !== null;
      size.show(recipe.size);
      noise.show(recipe.noise);
      seed.show(recipe.seed);
      for (const tile of sets.querySelectorAll("[data-set]")) {
        set(tile, { "aria-pressed": tile.getAttribute("data-set") === scene.source.recipe?.id });
      }
    },
  );
  watch(
    () => [scene.points, scene.source],
    () => {
      const n = scene.points.length;
      const held = scene.points.filter((point) => point.test).length;
      fill(tally, held ? `Held out for testing: ${count(held, "hollow point")}.` : "No point is held out for testing.");
      set(split, { hidden: held > 0, disabled: n === 0 });
      join.hidden = held === 0;
      fill(part("data-name"), h("strong", {}, scene.source.title), h("span", {}, count(n, "point")));
    },
  );
}
