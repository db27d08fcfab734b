/** The Data menu: generated sets with their size, noise and seed, and the share held out for testing. */

import { button, fill, h, part, set } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { iconButton } from "../lib/icons.js";
import { toast } from "../lib/toast.js";
import { Refusal } from "../net/api.js";
import { generated, splitPoints } from "../net/data.js";
import { Frame } from "../plot/frame.js";
import { CanvasPen } from "../plot/pen.js";
import { catalog } from "../state/catalog.js";
import { FIRST_RECIPE, loadData, TEST_SHARE } from "../state/drawing.js";
import { blankScene } from "../state/scene.js";
import { scene, session, watch } from "../state/store.js";
import { fullControl } from "./controls.js";

/** @import {Control, Sample} from "../state/catalog.js" */
/** @import {Recipe} from "../state/types.js" */

let recipe = FIRST_RECIPE;
let generating = new AbortController();

/** @param {Partial<Recipe>} change */
export async function generate(change) {
  recipe = { ...recipe, ...change };
  generating.abort();
  generating = new AbortController();
  const regression = catalog.samples.find(({ id }) => id === recipe.id)?.regression;
  try {
    const data = await generated(recipe, generating.signal);
    const sameSet = scene.source.recipe?.id === recipe.id && !change.id;
    // A curve is for the Regress wall, and classes are not.
    const wall = regression ? "regression" : scene.wall === "regression" ? "classification" : scene.wall;
    loadData(sameSet ? { ...data, view: scene.view } : { ...data, wall });
  } catch (error) {
    if (!(error instanceof Refusal)) return;
    toast(`${error.field}: ${error.message}`);
    recipe = scene.source.recipe ?? FIRST_RECIPE;
  }
}

/** @param {Sample} sample */
function preview({ preview: { x, y, label }, regression }) {
  const [canvas, frame] = [h("canvas"), new Frame({ x: [-3.8, 3.8], y: [-3.1, 3.1] }, true, 64, 48)];
  const [pen, { theme }] = [new CanvasPen(canvas), session];
  pen.reset(frame);
  for (const [i, name] of label.entries()) {
    const color = regression ? theme.plain : theme.classes[blankScene().classes.indexOf(name)];
    pen.marker(frame.px(x[i]), frame.py(y[i]), {
      shape: 0,
      color,
      paper: theme.paper,
      radius: 1.3,
      hollow: false,
      alpha: 1,
    });
  }
  return canvas;
}

/** @param {keyof Recipe} name @param {string} label @param {Control["slider"]} slider */
const recipeControl = (name, label, slider) => ({
  name,
  ...fullControl({ name, label, help: "", place: "main", start: null, slider }, (value) => generate({ [name]: value })),
});

export function startDataMenu() {
  const sets = h("div", { class: "sets" });
  const controls = [
    recipeControl("size", "Points", { low: 10, high: catalog.limits.points, whole: true, log: true }),
    recipeControl("noise", "Noise", { low: 0, high: 1, whole: false, log: false }),
  ];
  const seed = h("input", { type: "number", min: 0, step: 1, class: "value" });
  seed.addEventListener("change", () => generate({ seed: seed.valueAsNumber }));
  const dice = iconButton("dice", "Another seed", () => generate({ seed: Math.floor(10000 * Math.random()) }));
  const seedRow = h("div", { class: "control seed" }, h("label", { class: "name" }, h("span", {}, "Seed"), seed), dice);
  const knobs = h("div", { class: "knobs" }, ...controls.map(({ element }) => element), seedRow);
  const tally = h("p");
  const split = button({ onclick: () => splitPoints(TEST_SHARE) }, `Hold out ${100 * TEST_SHARE}%`);
  const join = button({ onclick: () => splitPoints(0) }, "Train on all");
  const blank = () => loadData({ points: [], source: blankScene().source });
  part("data-menu").prepend(sets, knobs, h("div", { class: "split" }, tally, split, join));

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
  watch(
    () => [scene.source, session.theme],
    () => {
      generating.abort(); // Whatever has been loaded meanwhile is newer.
      recipe = scene.source.recipe ?? recipe;
      knobs.hidden = !scene.source.recipe;
      for (const { name, show } of controls) show(recipe[name]);
      seed.value = String(recipe.seed);
      for (const tile of sets.querySelectorAll("[data-set]")) {
        set(tile, { "aria-pressed": tile.getAttribute("data-set") === scene.source.recipe?.id });
      }
    },
  );
  watch(
    () => [scene.points, scene.source],
    () => {
      const [n, held] = [scene.points.length, scene.points.filter((point) => point.test).length];
      fill(tally, held ? `Held out for testing: ${count(held, "hollow point")}.` : "No point is held out for testing.");
      [split.hidden, join.hidden, split.disabled] = [held > 0, held === 0, n === 0];
      fill(part("data-name"), h("strong", {}, scene.source.title), h("span", {}, count(n, "point")));
    },
  );
}
