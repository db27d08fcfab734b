/** The pane beside an opened panel: its topics as tabs, and the chosen topic's blocks. */

import { BLOCKS, grouped } from "../blocks/index.js";
import { startTurns } from "../blocks/turns.js";
import { button, fill, h, part } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { variantOf } from "../state/catalog.js";
import { whatIsMissing } from "../state/own-models.js";
import { topicsOf } from "../state/panels.js";
import { resultOf } from "../state/results.js";
import { chosenPanel } from "../state/scene.js";
import { scene, setSession, show, watch } from "../state/store.js";

/** @import {BlockView} from "../blocks/index.js" */
/** @import {Block, Fit} from "../state/types.js" */

export function startExplanation() {
  const tabs = h("div", { class: "tabs", role: "group", "aria-label": "Topic" });
  const body = h("div", { class: "blocks", tabindex: 0, role: "group", "aria-label": "Explanation" });
  const close = iconButton("close", "Back to the wall", () => show({ look: null }));
  fill(part("explanation"), h("header", {}, tabs, close), body);
  startTurns();

  /** Views outlive replies, so that a diagram keeps its folds and a 3D view its angle. @type {Map<string, {view: BlockView, life: AbortController}>} */
  let views = new Map();
  /** @type {Fit | null} */
  let shown = null;

  /** @param {Block[]} blocks @param {Fit | null} fit */
  const showBlocks = (blocks, fit) => {
    const old = views;
    views = new Map();
    shown = fit;
    for (const block of blocks) {
      const key = `${block.kind} ${[...views.keys()].filter((key) => key.startsWith(`${block.kind} `)).length}`;
      const life = old.get(key)?.life ?? new AbortController();
      views.set(key, old.get(key) ?? { life, view: BLOCKS[block.kind](life.signal) });
    }
    for (const [key, { life }] of old) if (!views.has(key)) life.abort();
    const ordered = [...views.values()].map(({ view }) => view);
    fill(body, ...ordered.map(({ element }) => element));
    if (fit) for (const [i, view] of ordered.entries()) view.show(blocks[i], fit);
  };

  watch(
    () => [scene.chosen, chosenPanel(scene)?.model, scene.look?.topic],
    () => {
      const panel = chosenPanel(scene);
      const topic = scene.look?.topic;
      part("explanation").hidden = !topic;
      showBlocks([], null);
      setSession({ lit: null, hover: null });
      const buttons = (panel && topic ? topicsOf(panel) : []).map(({ id, title }) =>
        button({ "aria-pressed": id === topic, onclick: () => show({ look: { topic: id } }) }, title),
      );
      fill(tabs, ...buttons);
    },
  );
  watch(
    () => [resultOf(scene.chosen), scene.look?.topic],
    () => {
      const { fit, refusal, current } = resultOf(scene.chosen);
      const topic = scene.look?.topic;
      if (!topic) return;
      const blocks = fit?.scene.look?.topic === topic && fit.scene.chosen === scene.chosen && fit.reply.explanation;
      body.ariaBusy = String(!refusal && (!current || !blocks));
      const panel = chosenPanel(scene);
      body.dataset.refusal = panel && variantOf(panel).missing ? whatIsMissing(panel) : (refusal?.cause ?? "");
      if (refusal) showBlocks([], null);
      else if (blocks && fit !== shown) showBlocks(grouped(blocks), fit);
    },
  );
}
