/** The Scoreboard tab: a row for each panel of the wall, and the server's verdict. */

import { fill, h } from "../lib/dom.js";
import { Frame } from "../plot/frame.js";
import { wallPanels } from "../state/scene.js";
import { scene, session, watch } from "../state/store.js";
import { ask, askForFit, askOnPoints, keyOf, NO_PANELS, NO_POINTS, recipeOf } from "./ask.js";
import { Job } from "./job.js";
import { scoreTable, THUMBNAIL } from "./score-table.js";
import { comparedView } from "./view.js";
import { markedName, supervised } from "./wording.js";

/** @import {Panel} from "../state/types.js" */
/** @import {Entry, Row} from "./score-table.js" */

const LEADS = {
  scored: "Which model, and why? Weigh its score on points it has not seen against its size and its cost.",
  unscored: "Weigh what each model finds against its size and its cost.",
};

/** @param {Panel} panel @param {AbortSignal} signal @returns {Promise<Entry>} */
async function measure(panel, signal) {
  const { reply, refusal } = await askOnPoints("compare/score", { panel: recipeOf(panel) }, signal);
  const view = comparedView();
  const frame = new Frame(view, scene.source.equal, THUMBNAIL.width, THUMBNAIL.height);
  // A model that ran out of time would only do so again for its picture.
  const pictured = reply?.size ? await askForFit(panel, frame, 128, signal) : null;
  const fit = pictured?.reply ? { reply: pictured.reply, scene: { ...scene, view }, step: null } : null;
  return { scores: reply, refusal, fit };
}

/** @param {AbortSignal} signal @returns {import("./types.js").Tab} */
export function scoreboard(signal) {
  const lead = h("p", { class: "lead" });
  const verdict = h("p", { class: "verdict", role: "status" });
  const tables = h("div", { class: "score-tables" });
  /** By recipe, so that moving one panel's slider measures only that panel again. @type {Map<string, Entry>} */
  let entries = new Map();
  let measuredOn = scene;
  /** @type {number | undefined} */
  let winner;

  /** @param {import("../state/types.js").Task} task @returns {Row[]} */
  const rowsOf = (task) =>
    wallPanels(scene)
      .filter((panel) => panel.task === task)
      .map((panel) => ({
        panel,
        name: markedName(panel),
        entry: entries.get(keyOf(panel)),
        wins: panel.id === winner,
      }));

  const obstacle = () => (scene.points.length === 0 && NO_POINTS) || (wallPanels(scene).length === 0 && NO_PANELS);

  /** The rows of each task, the wall's own first. */
  const groups = () => {
    const tasks = obstacle() ? [] : [...new Set([scene.wall, ...wallPanels(scene).map(({ task }) => task)])];
    return tasks.map(rowsOf).filter((rows) => rows.length > 0);
  };

  const draw = () => {
    fill(lead, supervised(scene.wall) ? LEADS.scored : LEADS.unscored);
    fill(tables, ...groups().map((rows) => scoreTable(rows, rows[0].panel.task !== scene.wall)));
  };

  const outdate = () => {
    const same =
      scene.points === measuredOn.points && scene.classes === measuredOn.classes && scene.axes === measuredOn.axes;
    const wanted = same && scene.view === measuredOn.view ? wallPanels(scene).map(keyOf) : [];
    entries = new Map([...entries].filter(([key]) => wanted.includes(key)));
    measuredOn = scene;
    winner = undefined;
    fill(verdict, obstacle());
    draw();
  };

  /** @param {AbortSignal} signal */
  const judge = async (signal) => {
    const rivals = rowsOf(scene.wall);
    const rows = rivals.map(({ name, entry }) => ({ name, folds: entry?.scores?.folds ?? null }));
    const { reply, refusal } = await ask("compare/verdict", { task: scene.wall, rows }, signal);
    winner = rivals[reply?.winner]?.panel.id;
    fill(verdict, reply?.text ?? refusal);
    draw();
  };

  const job = new Job(async (signal) => {
    if (obstacle()) return;
    const panels = wallPanels(scene);
    for (const [i, panel] of panels.entries()) {
      job.report(i, panels.length, "models");
      const key = keyOf(panel);
      if (!entries.has(key)) entries.set(key, await measure(panel, signal));
      draw();
    }
    await judge(signal);
  });
  job.follow(() => [scene.wall, scene.panels, scene.source, scene.view], outdate, signal);
  watch(() => [session.theme], draw, signal);
  return {
    elements: [lead, h("div", { class: "verdict-row" }, verdict, job.element), tables],
    result: () => (entries.size ? { kind: "scores", caption: verdict.textContent ?? "", tables: groups() } : null),
  };
}
