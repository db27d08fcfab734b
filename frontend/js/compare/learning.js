/** The Learning curve tab: scores against the number of training points, for the chosen panel and one beside it. */

import { ChartView } from "../blocks/chart.js";
import { fill, h } from "../lib/dom.js";
import { count, number } from "../lib/format.js";
import { choose } from "../state/panels.js";
import { chosenPanel, wallPanels } from "../state/scene.js";
import { notify, scene, watch } from "../state/store.js";
import { askOnPoints, keyOf, NO_PANELS, NO_POINTS, recipeOf } from "./ask.js";
import { Job } from "./job.js";
import { panelChoice, picker } from "./picker.js";
import { floorOf, inPercent, METRICS, markedName, score, withSpread } from "./wording.js";

/** @import {Panel} from "../state/types.js" */
/** @import {Trial} from "./sweep.js" */
/** @typedef {{sizes: number[], trials: Trial[], refusal: string}} Curve `trials` has one for each of the first sizes */
/** @typedef {Curve & {panel: Panel}} Shown */

const LEAD = "Would more points help? While the curves are apart they may. Once they meet, only another model will.";
const HINT = "Each dot is the mean of five folds, and its bar their spread. Test points take no part.";
const NONE = { value: 0, label: "No other" };

/** The id of the panel last picked to stand beside the chosen one. */
let beside = NONE.value;

/** The other panels whose score means the same as the chosen one's. */
function rivals() {
  const chosen = chosenPanel(scene);
  return wallPanels(scene).filter((panel) => panel !== chosen && panel.task === chosen?.task);
}

const subjects = () => [chosenPanel(scene), rivals().find(({ id }) => id === beside)].flatMap((panel) => panel ?? []);

function obstacle() {
  if (!chosenPanel(scene)) return NO_PANELS;
  return scene.points.length === 0 ? NO_POINTS : "";
}

/** @param {Curve} curve */
const finished = ({ sizes, trials, refusal }) =>
  Boolean(refusal) || (sizes.length > 0 && trials.length >= sizes.length);

/** @param {Shown[]} curves @returns {import("../blocks/chart.js").Chart} */
function chartOf(curves) {
  const { task } = curves[0].panel;
  /** @type {import("../blocks/chart-figure.js").Series[]} */
  const series = curves.flatMap(({ panel, sizes: x, trials }, i) => {
    /** @param {"train" | "mean" | "spread"} figure */
    const along = (figure) => x.map((_, place) => trials[place]?.[figure] ?? null);
    const alone = curves.length === 1;
    const tone = alone ? undefined : i;
    const validated = alone ? "Cross-validated" : `${markedName(panel)}, cross-validated`;
    const training = alone ? "Training" : `${markedName(panel)}, training`;
    return [
      { name: validated, x, y: along("mean"), spread: along("spread"), style: "dots", tone },
      { name: training, x, y: along("train"), style: "dashed", tone },
    ];
  });
  const axes = { x_label: "Number of training points", y_label: METRICS[task], log_x: false };
  return { series, ...axes, current: null, percent: inPercent(task), floor: floorOf(task) };
}

/** Where a finished curve ends, and whether it was still rising. @param {Shown} curve */
function finding({ panel: { task }, sizes, trials, refusal }) {
  const last = trials.at(-1);
  const note = trials.findLast(({ note }) => note)?.note ?? "";
  if (!last || last.mean === null) return refusal || note;
  const most = sizes[sizes.length - 1];
  const figures = `${withSpread(task, last)} cross-validated, ${score(task, last.train)} in training`;
  const half = sizes.findLastIndex((size) => size <= most / 2);
  const earlier = trials[half]?.mean ?? null;
  const rose = earlier !== null && last.mean - earlier > (last.spread ?? 0) + 1e-12;
  const trend = rose ? "a clear rise" : "no clear rise";
  const since = earlier === null ? "" : `That is ${trend} from ${score(task, earlier)} with ${number(sizes[half])}.`;
  return `With ${count(most, "point")}: ${figures}. ${since} ${note}`.trim();
}

/** @param {AbortSignal} signal @returns {import("./types.js").Tab} */
export function learning(signal) {
  const chart = new ChartView(signal);
  const panels = picker("Panel", (id) => choose(Number(id)));
  const others = picker("Beside", (id) => {
    beside = Number(id);
    notify();
  });
  const findings = h("div", { class: "findings" });
  const hint = h("p", { class: "help" }, HINT);
  const message = h("p", { class: "empty", role: "status" });
  /** By how the panel is fitted, so that a change to one panel does not start the other's curve again. @type {Map<string, Curve>} */
  const known = new Map();
  /** @param {Panel} panel @returns {Curve} */
  const curveOf = (panel) => {
    const curve = known.get(keyOf(panel)) ?? { sizes: [], trials: [], refusal: "" };
    known.set(keyOf(panel), curve);
    return curve;
  };

  const shown = () => subjects().map((panel) => ({ panel, ...curveOf(panel) }));

  const draw = () => {
    const curves = shown();
    const scored = curves.some(({ trials }) => trials.some(({ train, mean }) => (train ?? mean) !== null));
    const done = curves.filter(finished);
    panels.show(wallPanels(scene).map(panelChoice), scene.chosen ?? undefined);
    others.show(rivals().length ? [NONE, ...rivals().map(panelChoice)] : [], curves[1]?.panel.id ?? NONE.value);
    fill(message, obstacle() || (!scored && done.length > 0 && finding(done[0])));
    /** @param {Shown} curve */
    const told = (curve) => h("p", {}, curves.length > 1 && h("b", {}, `${markedName(curve.panel)}. `), finding(curve));
    fill(findings, ...(scored ? done.map(told) : []));
    chart.element.hidden = hint.hidden = !scored;
    if (scored) chart.draw(chartOf(curves), null);
  };

  const job = new Job(async (signal) => {
    if (obstacle()) return;
    const wanted = subjects().map((panel) => ({ recipe: recipeOf(panel), curve: curveOf(panel) }));
    for (const { recipe, curve } of wanted) {
      while (!finished(curve)) {
        const total = wanted.length * Math.max(...wanted.map(({ curve }) => curve.sizes.length));
        if (total) job.report(wanted.flatMap(({ curve }) => curve.trials).length, total, "sizes");
        const fields = { panel: recipe, index: curve.trials.length };
        const { reply, refusal } = await askOnPoints("compare/learning-curve", fields, signal);
        Object.assign(curve, reply ? { sizes: reply.sizes, trials: [...curve.trials, reply] } : { refusal });
        draw();
      }
    }
  });
  watch(
    () => [scene.points, scene.classes, scene.axes],
    () => known.clear(),
    signal,
  );
  job.follow(() => subjects().map(keyOf), draw, signal);
  watch(() => [scene.panels, scene.chosen, scene.source, beside], draw, signal);
  const curves = h("div", { class: "curves" }, chart.element, message);
  return {
    elements: [
      h("p", { class: "lead" }, LEAD),
      h("div", { class: "toolbar" }, panels.element, others.element, job.element),
      curves,
      h("div", { class: "caption" }, findings, hint),
    ],
    result() {
      if (chart.element.hidden) return null;
      const names = subjects().map((panel) => markedName(panel));
      const caption = [...findings.children].map((line) => line.textContent).join(" ");
      return { kind: "curves", name: names.join(" and "), caption, chart: chartOf(shown()), element: curves };
    },
  };
}
