/** What the Export menu offers besides the wall: the Compare tab on show, or an opened panel's diagrams, charts and tables. */

import { picturesIn } from "../blocks/pictures.js";
import { comparisonOnShow } from "../compare/index.js";
import { markedName } from "../compare/wording.js";
import { onAxis } from "../lib/dates.js";
import { part } from "../lib/dom.js";
import { Refusal } from "../net/api.js";
import { resultOf } from "../state/results.js";
import { chosenPanel } from "../state/scene.js";
import { scene } from "../state/store.js";
import { comparedCurves, comparedPlots } from "./compared-plots.js";
import { currentSign, withKeyBelow } from "./keys.js";
import { contentOf, pageOf } from "./page.js";
import { pngFileOf, svgFile } from "./pictures.js";
import { scoreboardCsv, scoreboardPicture } from "./scoreboard.js";
import { stepInWords, titleOf } from "./slide.js";

/** @import {Job, Offer} from "./menu.js" */

const NOT_YET = "Nothing is on show here to save.";

/** @param {(job: Job) => Promise<string>} draw @returns {Offer["formats"]} */
const asPictures = (draw) => ({
  PNG: async (job) => pngFileOf(await draw(job)),
  SVG: async (job) => svgFile(await draw(job)),
});

/** @param {Job} job */
async function comparisonPicture({ scene }) {
  const { title, result } = comparisonOnShow() ?? {};
  if (!result) throw new Refusal("compare", NOT_YET);
  const heading = `${title} · ${titleOf(scene)}`;
  if (result.kind === "scores") return pageOf(heading, scoreboardPicture(scene, result), result.caption);
  if (result.kind === "plots") return pageOf(heading, await comparedPlots(scene, result), result.caption);
  return pageOf(`${title} · ${result.name} · ${titleOf(scene)}`, await comparedCurves(scene, result), result.caption);
}

/** @param {Job} job */
async function comparisonCsv({ signal }) {
  const result = comparisonOnShow()?.result;
  if (result?.kind !== "scores") throw new Refusal("compare", NOT_YET);
  return scoreboardCsv(result, signal);
}

/** The upright line, if a picture is of a chart that has one. @param {string} name @param {import("../state/types.js").Reply} reply */
function signsOf(name, { explanation = [] }) {
  const chart = explanation.find(
    ({ kind, x_label, y_label }) => kind === "chart" && name === `${y_label} by ${x_label}`,
  );
  if (chart?.current == null) return [];
  const value =
    chart.ticks?.[chart.series[0].x.indexOf(chart.current)] ?? onAxis({ time: chart.time_x }, chart.current);
  return [currentSign(`${chart.x_label}: ${value}`)];
}

/** One of the opened panel's pictures, under the name of what it was made from. @param {number} place @param {Job} job */
async function explanationPicture(place, { scene, panels: [panel] }) {
  const picture = picturesIn(part("explanation"))[place];
  const { fit, current } = resultOf(panel.id);
  if (!picture || !fit || !current) throw new Refusal("panel", NOT_YET);
  const title = [markedName(panel, scene), !picture.whole && fit.reply.subject, stepInWords(fit), titleOf(scene)];
  return pageOf(
    title.filter(Boolean).join(" · "),
    withKeyBelow(await contentOf(picture), signsOf(picture.name, fit.reply)),
    picture.caption ?? "",
  );
}

/** @returns {Offer[]} */
export function offersOnShow() {
  const comparison = comparisonOnShow();
  if (comparison) {
    const { title, tabulated } = comparison;
    const formats = { ...asPictures(comparisonPicture), ...(tabulated && { CSV: comparisonCsv }) };
    return [{ title, about: "This comparison, as it stands", name: title, formats }];
  }
  if (!scene.look || !chosenPanel(scene)) return [];
  return picturesIn(part("explanation")).map(({ name }, place) => ({
    title: name,
    about: "",
    name,
    one: true,
    formats: asPictures((job) => explanationPicture(place, job)),
  }));
}
