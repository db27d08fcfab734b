/**
 * One cluster wears one colour across a wall. The server keeps each panel's colours from fit to fit, but while
 * points are drawn each model meets the clusters in an order of its own.
 */

import { catalog } from "./catalog.js";
import { resultOf, setResult } from "./results.js";
import { wallPanels } from "./scene.js";
import { scene, session, show, watch } from "./store.js";

/** @import {Fit, Panel, Reply} from "./types.js" */

/** Two clusters count as one if each has more than this share of its points in the other. */
const OVERLAP = 2 / 3;

/** Each point's colour; undefined for noise. @param {Reply} reply */
const worn = ({ predictions, colors = [] }) => predictions.map((cluster) => colors[Number(cluster ?? -1)]);

/** The pairs of colours that two panels give to the same cluster. @param {Reply} own @param {Reply} other */
function twins(own, other) {
  const [ours, theirs] = [worn(own), worn(other)];
  /** @param {(number | undefined)[]} colors */
  const rowsByColor = (colors) => Map.groupBy(colors.keys(), (row) => colors[row]);
  const sizes = rowsByColor(theirs);
  return [...rowsByColor(ours)].flatMap(([color, rows]) =>
    [...Map.groupBy(rows, (row) => theirs[row])].flatMap(([twin, shared]) => {
      const larger = Math.max(rows.length, sizes.get(twin)?.length ?? 0);
      return color !== undefined && twin !== undefined && shared.length > OVERLAP * larger ? { color, twin } : [];
    }),
  );
}

/** What each of a reply's colours becomes. They only change places, since k clusters wear the first k. @param {Reply} reply @param {Reply[]} leaders */
function exchanges(reply, leaders) {
  // The server remembers no more colours than this.
  const colors = [...(reply.colors ?? []).keys()].slice(0, catalog.limits.clusters);
  /** @type {Map<number, number>} */
  const next = new Map();
  /** @param {number} color @param {number} wanted */
  const give = (color, wanted) => {
    const free = !next.has(color) && ![...next.values()].includes(wanted);
    if (free && Math.max(color, wanted) < colors.length) next.set(color, wanted);
  };
  for (const { color, twin } of leaders.flatMap((leader) => twins(reply, leader))) give(color, twin);
  for (const color of colors) give(color, color);
  for (const color of colors) for (const spare of colors) give(color, spare);
  return colors.map((color) => next.get(color) ?? color);
}

/** Centres placed by hand keep the numbers that they were placed under. @param {Panel} panel */
const numberedByHand = ({ params }) => Array.isArray(params.init);

/** @typedef {{panel: Panel, fit: Fit}} Finished */

/** @param {Finished} follower @param {Finished[]} leaders */
function follow(follower, leaders) {
  const { panel, fit } = follower;
  const replies = leaders.map((leader) => leader.fit.reply);
  const next = numberedByHand(panel) ? [] : exchanges(fit.reply, replies);
  if (next.every((color, before) => color === before)) return;
  const anchors = next.map((_, color) => fit.reply.anchors?.[next.indexOf(color)] ?? null);
  const colors = fit.reply.colors?.map((color) => next[color] ?? color);
  follower.fit = { ...fit, reply: { ...fit.reply, anchors, colors } };
  show({ anchors: { ...scene.anchors, [panel.id]: anchors } });
  setResult(panel.id, { fit: follower.fit });
}

/**
 * Once the wall's clusterers have all finished, one whose setting has just moved takes the others' colours as far
 * as it can. Unless a hand is still on it, each then takes those of panels with fewer clusters, or else before it.
 */
export function agreeOnClusterColors() {
  const panels = wallPanels(scene).filter(({ task }) => task === "clustering");
  if (panels.length < 2 || !panels.every(({ id }) => resultOf(id).current)) return;
  const finished = panels.flatMap((panel) => {
    const { fit } = resultOf(panel.id);
    return fit?.step === null ? { panel, fit } : [];
  });
  const unmoved = finished.filter(({ fit }) => fit.scene.panels !== scene.panels);
  for (const one of finished) if (!unmoved.includes(one)) follow(one, unmoved);
  if (session.gesturing && unmoved.length > 0) return;
  /** @param {Finished} one */
  const rank = ({ panel, fit }) => (numberedByHand(panel) ? 0 : (fit.reply.colors?.length ?? 0));
  finished.sort((a, b) => rank(a) - rank(b));
  for (const [place, one] of finished.entries()) {
    // Under a brush, models with the same k cut a blob alike only by chance, and would keep changing colour.
    const leaders = finished.slice(0, place).filter((other) => !session.gesturing || rank(other) < rank(one));
    follow(one, leaders);
  }
}

watch(() => [session.gesturing], agreeOnClusterColors);
