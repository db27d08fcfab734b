/** Add a model: a map of them all, parametric or not, and from simple to complex. */

import { showDialog } from "../lib/dialog.js";
import { button, fill, h, set, uniqueId } from "../lib/dom.js";
import { variantOf } from "../state/catalog.js";
import { modelsHere } from "../state/own-models.js";
import { addPanels } from "../state/panels.js";
import { WALLS, wallPanels } from "../state/scene.js";
import { scene } from "../state/store.js";
import { firstClick, ignoreSecondPress } from "./clicks.js";
import { pictured, showPictures } from "./model-pictures.js";
import { switchWall } from "./showcase.js";

/** @import {Model} from "../state/catalog.js" */
/** @import {Panel, Task} from "../state/types.js" */

const FAMILIES = [
  { parametric: true, title: "Parametric", meaning: "A fixed number of parameters, however many points there are." },
  { parametric: false, title: "Non-parametric", meaning: "No fixed size: the model can grow with the data." },
];
const LEVELS = [1, 2, 3, 4, 5];
/** As many cards as can stand side by side on a small projector. */
const MOST_COLUMNS = 8;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Model} model */
const tasksOf = (model) => /** @type {Task[]} */ (Object.keys(model.tasks));

/** The panel that a model's card adds: to this wall if it can hang here, and else to its own. @param {Model} model @returns {Panel} */
function panelFor(model) {
  const task = model.tasks[scene.wall] ? scene.wall : tasksOf(model)[0];
  // Clustering beside the classifiers shows what can be found without the labels.
  const wall = task === "clustering" && scene.wall === "classification" ? scene.wall : task;
  return { id: 0, wall, model: model.id, task, params: {}, seed: 0 };
}

/** @param {Model} model */
function cardFor(model) {
  const panel = panelFor(model);
  const here = panel.wall === scene.wall;
  const hung = wallPanels(scene).some((other) => other.model === model.id);
  const { complexity } = model.place;
  const holder = h("span", { class: "picture" });
  const tasks = tasksOf(model).map((task) => h(here && task === panel.task ? "b" : "span", {}, WALLS[task], " "));
  const note = here ? hung && "It is on this wall already." : `Adds it to the ${WALLS[panel.wall]} wall.`;
  const id = uniqueId();
  const element = button(
    { class: "card", "data-elsewhere": !here, "data-hung": hung, "aria-label": model.title, "aria-describedby": id },
    holder,
    h("strong", {}, model.title),
    h(
      "span",
      { class: "details", id },
      h("span", { class: "tasks" }, ...tasks),
      !model.own && h("span", { class: "unseen" }, `Complexity ${complexity} of ${LEVELS.length}.`),
      !model.own &&
        h("span", { class: "level", "aria-hidden": true }, "●".repeat(complexity).padEnd(LEVELS.length, "○")),
      h("span", { class: "blurb" }, variantOf(panel).blurb),
      note && h("span", { class: "note" }, note),
    ),
  );
  return { model, panel, here, note, holder, element };
}

/**
 * How many columns each level of complexity gets: the fewest rows that still leave the map narrow enough.
 * @param {number[]} crowds at each level, the most cards that a family has there
 */
function columnsFor(crowds) {
  for (let rows = 1; ; rows++) {
    const columns = crowds.map((crowd) => Math.ceil(crowd / rows));
    if (columns.reduce((sum, n) => sum + n) <= MOST_COLUMNS) return columns;
  }
}

/** An arrow key goes to the nearest card that way. @param {KeyboardEvent} event @param {HTMLElement[]} cards */
function moveFocus(event, cards) {
  if (!(event.key in ARROWS) || event.altKey) return;
  event.preventDefault();
  const [dx, dy] = ARROWS[event.key];
  const from = /** @type {Element} */ (event.target).getBoundingClientRect();
  const ahead = cards.flatMap((card) => {
    const { x, y } = card.getBoundingClientRect();
    const along = (x - from.x) * dx + (y - from.y) * dy;
    const aside = Math.abs((x - from.x) * dy + (y - from.y) * dx);
    return along > 1 ? [{ card, distance: along + 3 * aside }] : [];
  });
  ahead.sort((a, b) => a.distance - b.distance)[0]?.card.focus();
}

/** A person's own models have no known place on the map, so they stand above it. @param {ReturnType<typeof cardFor>[]} cards @param {number[]} columns */
function ownBand(cards, columns) {
  const own = cards.filter(({ model }) => model.own).map(({ element }) => element);
  if (own.length === 0) return null;
  const id = uniqueId();
  const across = columns.reduce((sum, n) => sum + n);
  return h(
    "div",
    { class: "family", role: "group", "aria-labelledby": id, style: `--rows: ${Math.ceil(own.length / across)}` },
    h("header", { id }, h("h3", {}, "Your own"), h("p", {}, "From your Python code.")),
    h("div", { class: "cards", style: `--columns: ${across}` }, ...own),
  );
}

/** Each family is a band, and each level of complexity has the same columns in both. @param {ReturnType<typeof cardFor>[]} cards */
function mapOf(cards) {
  /** @param {boolean} parametric @param {number} level */
  const cardsAt = (parametric, level) =>
    cards.filter(({ model: { place, own } }) => !own && place.parametric === parametric && place.complexity === level);
  const crowds = LEVELS.map((level) => Math.max(cardsAt(true, level).length, cardsAt(false, level).length));
  const columns = columnsFor(crowds);
  const bands = FAMILIES.map(({ parametric, title, meaning }) => {
    const id = uniqueId();
    const cells = LEVELS.map((level, i) => {
      const elements = cardsAt(parametric, level).map(({ element }) => element);
      return columns[i] > 0 && h("div", { class: "cards", style: `--columns: ${columns[i]}` }, ...elements);
    });
    const rows = Math.max(
      1,
      ...LEVELS.map((level, i) => Math.ceil(cardsAt(parametric, level).length / columns[i]) || 0),
    );
    const heading = h("header", { id }, h("h3", {}, title), h("p", {}, meaning));
    return h(
      "div",
      { class: "family", role: "group", "aria-labelledby": id, style: `--rows: ${rows}` },
      heading,
      ...cells,
    );
  });
  const axis = h(
    "p",
    { class: "axis" },
    h("span", {}, h("strong", {}, "Simple: "), "easy to interpret "),
    h("span", {}, h("strong", {}, "Complex: "), "hard to interpret"),
  );
  const elements = cards.map(({ element }) => element);
  const style = `--all-columns: ${columns.reduce((sum, n) => sum + n)}`;
  return h(
    "div",
    { class: "model-map", style, onkeydown: (event) => moveFocus(event, elements) },
    ownBand(cards, columns),
    axis,
    ...bands,
  );
}

export function showModelMenu() {
  const cards = modelsHere().map(cardFor);
  // A screen reader hears this as each card's description.
  const about = h("footer", { class: "about", "aria-hidden": true });
  const key = `In colour: each model’s answer on ${pictured()}. In grey: models for another wall. Ticked: on this wall.`;
  const dialog = showDialog("Add a model", h("p", { class: "help" }, key), mapOf(cards), about);
  dialog.classList.add("models");

  for (const { model, panel, note, element } of cards) {
    const describe = () =>
      fill(about, h("strong", {}, `${model.title}. `), variantOf(panel).blurb, note && h("em", {}, ` ${note}`));
    /** @param {MouseEvent} click */
    const add = (click) => {
      ignoreSecondPress(click);
      dialog.close();
      switchWall(panel.wall);
      addPanels([panel]);
    };
    set(element, { onpointerenter: describe, onfocus: describe, onclick: firstClick(add) });
  }
  /** @type {HTMLElement | null} */ (dialog.querySelector(".card:not([data-elsewhere])"))?.focus();

  const life = new AbortController();
  dialog.addEventListener("close", () => life.abort());
  // Last come those that run a person's code, which may never return.
  const turn = (/** @type {ReturnType<typeof cardFor>} */ { here, model }) => (model.revision ? 2 : 0) + Number(!here);
  showPictures(
    cards.toSorted((a, b) => turn(a) - turn(b)),
    life.signal,
  );
}
