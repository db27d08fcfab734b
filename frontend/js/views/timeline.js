/** The timeline of the chosen panel: transport, scrubber, caption and a small chart of its progress. */

import { dragsAsGesture, setRange } from "../blocks/range.js";
import { button, fill, h, part, set, svg } from "../lib/dom.js";
import { number, percent } from "../lib/format.js";
import { icon, iconButton, relabel } from "../lib/icons.js";
import { modelOf, variantOf } from "../state/catalog.js";
import { isRandom, reseed } from "../state/panels.js";
import { goTo, hasRun, position, stepBack, stepForward, timelineLength, togglePlay } from "../state/player.js";
import { resultOf } from "../state/results.js";
import { chosenPanel } from "../state/scene.js";
import { scene, session, setSession, show, watch } from "../state/store.js";

/** @import {Fit, Panel} from "../state/types.js" */

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const CHART_WIDTH = 96;
const CHART_HEIGHT = 28;
const MOST_CHARTED = 200;

/** @param {Panel} panel @param {Fit} fit */
function captionOf(panel, { reply: { steps, step, stop }, step: asked }) {
  if (step === null) return [stop.reason];
  if (asked !== null) return [steps[step].caption];
  const name = h("strong", {}, `${modelOf(panel).title}.`);
  return [name, ` ${stop.reason}`, steps.length > 1 ? " Press play to watch it learn." : ""];
}

/** The whole run faint, and strong as far as it has been played. @param {Panel} panel @param {Fit} fit */
function progressChart(panel, { reply: { steps, step, headline } }) {
  const { progress } = variantOf(panel);
  if (!progress || step === null) return [];
  const every = Math.ceil(steps.length / MOST_CHARTED);
  const known = steps
    .map((record, i) => ({ i, value: record[progress.field] }))
    .filter(({ i, value }) => typeof value === "number" && (i % every === 0 || i === step));
  if (known.length === 0) return [];
  const values = known.map(({ value }) => value);
  const low = Math.min(...values, 0);
  const high = Math.max(...values);
  const at = known.map(({ i, value }) => [
    3 + ((CHART_WIDTH - 6) * i) / (steps.length - 1 || 1),
    CHART_HEIGHT - 3 - ((CHART_HEIGHT - 6) * (value - low)) / (high - low || 1),
  ]);
  const played = at.filter((_, k) => known[k].i <= step);
  const now = played.at(-1);
  const chart = svg(
    "svg",
    { viewBox: `0 0 ${CHART_WIDTH} ${CHART_HEIGHT}`, "aria-hidden": true },
    svg("polyline", { class: "to-come", points: at.join(" ") }),
    svg("polyline", { points: played.join(" ") }),
    now && svg("circle", { cx: now[0], cy: now[1], r: 2.6 }),
  );
  const label = headline?.field === progress.field ? headline.label : progress.label;
  const value = steps[step][progress.field];
  const figure = progress.percent ? percent(value) : number(value, progress.digits);
  return [h("span", {}, h("small", {}, label), figure), chart];
}

export function startTimeline() {
  const play = iconButton("play", "Play", togglePlay);
  const nextName = h("span");
  const next = button({ class: "next", onclick: stepForward }, nextName, icon("forward"));
  const back = iconButton("back", "Step back", stepBack);
  const first = iconButton("first", "First step", () => goTo(0));
  const last = iconButton("last", "The finished model", () => goTo(null));
  const scrubber = dragsAsGesture(h("input", { type: "range", min: 0, "aria-label": "Step" }));
  scrubber.addEventListener("input", () => goTo(scrubber.valueAsNumber));
  const counter = h("span", { class: "counter" });
  const speed = h(
    "select",
    { "aria-label": "Speed" },
    ...SPEEDS.map((value) => h("option", { value, selected: value === session.speed }, `${value}×`)),
  );
  speed.addEventListener("change", () => setSession({ speed: Number(speed.value) }));
  watch(
    () => [session.speed],
    () => {
      speed.value = String(session.speed);
    },
  );
  const together = button(
    { title: "Step every panel together", onclick: () => show({ together: !scene.together }) },
    "Play all",
  );
  const again = button(
    { onclick: () => scene.chosen !== null && reseed(scene.chosen) },
    icon("dice"),
    h("span", {}, "New start"),
  );
  const caption = h("p", { class: "caption" });
  const chart = h("div", { class: "progress" });
  play.classList.add("play");
  fill(
    part("timeline"),
    h("div", { class: "transport" }, play, back, next),
    h("div", { class: "track" }, first, scrubber, last, counter),
    h("div", { class: "options" }, speed, together, again),
    caption,
    chart,
  );

  const render = () => {
    const panel = chosenPanel(scene);
    const { fit } = resultOf(scene.chosen);
    const length = timelineLength();
    const at = position();
    relabel(play, session.playing ? "pause" : "play", session.playing ? "Pause" : "Play");
    for (const element of [play, first, next, last]) element.disabled = !hasRun();
    for (const element of [back, scrubber]) element.disabled = length === 0;
    set(scrubber, { max: Math.max(length - 1, 0) });
    setRange(scrubber, Math.max(at, 0));
    fill(counter, length > 0 && `${at + 1} / ${length}`);
    scrubber.ariaValueText = `Step ${at + 1} of ${length}`;
    const coming = fit?.reply.steps[scene.step === null ? 0 : at + 1]?.title;
    fill(nextName, scene.step === null ? "Step" : at + 1 >= length ? "Done" : (coming ?? "Step"));
    next.ariaLabel = `Step forward: ${nextName.textContent}`;
    set(together, { "aria-pressed": scene.together, hidden: Boolean(scene.look) });
    again.hidden = !panel || !isRandom(panel);
    // A caption is read out when a person steps, but not while it races by or follows a drawing hand.
    caption.ariaLive = scene.step === null || session.playing || session.gesturing ? "off" : "polite";
    fill(caption, ...(panel && fit ? captionOf(panel, fit) : []));
    fill(chart, ...(panel && fit ? progressChart(panel, fit) : []));
  };
  watch(
    () => [resultOf(scene.chosen).fit, timelineLength(), scene.step, scene.together, scene.look, session.playing],
    render,
  );
}
