/** What the page itself lays over a picture: mistakes, the probe, and whatever an explanation points at. */

import { clamp } from "../lib/format.js";
import { veilAround, write } from "./annotations.js";
import { drawMarks } from "./index.js";

/** @import {Fit, Pair, Reply, Scene, Session} from "../state/types.js" */
/** @import {Stage} from "../plot/stage.js" */

/** What a clusterer predicts for a point that belongs to no cluster. */
export const NOISE = -1;

/** @param {Stage} stage @param {Scene} scene @param {Fit | null} fit @param {Session["lit"]} lit */
export function drawOverlays(stage, scene, fit, lit = null) {
  const { pen, frame, theme, radius, weight } = stage;
  // The predictions are the whole model's, so they say nothing about a picture of one of its parts.
  if (fit && !fit.reply.subject && (scene.mistakes || scene.look?.topic === "scores")) drawMistakes(stage, fit);
  if (lit?.box) {
    const [left, right] = lit.box.x.map((x) => frame.px(x));
    const [bottom, top] = lit.box.y.map((y) => frame.py(y));
    veilAround(stage, [left, bottom, right, top]);
    pen.stroke([left, top, right, top, right, bottom, left, bottom, left, top], {
      color: theme.accent,
      width: 2 * weight,
    });
  }
  for (const { x, y } of lit?.points ?? []) {
    pen.circle(frame.px(x), frame.py(y), 2.2 * radius, { color: theme.ink, width: 0.5 * radius });
  }
  if (scene.probe) drawProbe(stage, scene.probe, fit?.reply);
}

/** A cross on each point that got the wrong class, or a line from each point to its prediction. @param {Stage} stage @param {Fit} fit */
function drawMistakes({ pen, frame, theme, radius, weight }, { reply, scene }) {
  const arm = 1.5 * radius;
  // Beside a confusion matrix, only the mistakes that it counts.
  const counted = reply.explanation?.find(({ kind }) => kind === "confusion")?.part;
  const path = scene.points.flatMap((point, row) => {
    if (counted && point.test !== (counted === "test")) return [];
    const x = frame.px(point.x);
    const y = frame.py(point.y);
    const answer = reply.predictions[row];
    if (reply.task === "regression") return [x, y, x, frame.py(Number(answer)), NaN, NaN];
    if (reply.task !== "classification" || answer === scene.classes[point.label]) return [];
    return [x - arm, y - arm, x + arm, y + arm, NaN, NaN, x - arm, y + arm, x + arm, y - arm, NaN, NaN];
  });
  const residuals = reply.task === "regression";
  pen.stroke(path, { color: theme.accent, width: (residuals ? 0.9 : 1.6) * weight, alpha: residuals ? 0.6 : 1 });
}

/** A model's answer at the probe, in words. @param {Reply} reply */
export function probeAnswer({ task, probe, colors }) {
  const answer = probe?.answer;
  if (typeof answer !== "number") return answer ?? "no cluster yet";
  if (task !== "clustering") return probe?.text ?? "";
  return answer === NOISE ? "noise" : `cluster ${(colors?.[answer] ?? answer) + 1}`;
}

/** @param {Stage} stage @param {Pair} probe @param {Reply | undefined} reply */
function drawProbe(stage, probe, reply) {
  const { pen, frame, theme, weight } = stage;
  const x = frame.px(probe[0]);
  // A regression is asked about x alone, so the pin sits at its answer.
  const answer = reply?.task === "regression" ? reply.probe?.answer : null;
  const y = typeof answer === "number" ? clamp(frame.py(answer), 0, frame.height) : frame.py(probe[1]);
  drawMarks(stage, reply?.probe?.marks ?? [], "under");
  drawMarks(stage, reply?.probe?.marks ?? [], "over");
  if (reply?.task === "regression")
    pen.stroke([x, 0, x, frame.height], { color: theme.ink, width: weight, dash: [3, 4] });
  pen.marker(x, y, { shape: 3, color: theme.ink, paper: theme.paper, radius: 6 * weight, hollow: false, alpha: 1 });
  if (!reply?.probe) return;
  const above = reply.task === "regression" ? 12 * weight : 0; // Level with the text, a curve reads as a minus sign.
  labelPin(stage, x, y, above, probeAnswer(reply));
}

/** Beside the pin where there is room, and otherwise on a line of its own. @param {Stage} stage @param {number} x @param {number} y @param {number} above @param {string} answer */
function labelPin(stage, x, y, above, answer) {
  const { frame, theme, weight, widthOf, within } = stage;
  const type = { color: theme.ink, size: 13 * weight, halo: theme.paper };
  const text = within(answer, type.size, frame.width - type.size);
  const gap = 8 * weight;
  const needed = gap + widthOf(text, type.size) + type.size / 2;
  const line = gap + 0.7 * type.size;
  if (x + needed <= frame.width) write(stage, x + gap, y - above, text, { ...type, align: "left" });
  else if (x >= needed) write(stage, x - gap, y - above, text, { ...type, align: "right" });
  else write(stage, x, y > 2 * line ? y - line : y + line, text, type);
}
