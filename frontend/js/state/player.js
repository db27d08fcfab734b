/** The timeline's position, and playing it. Playing is stepping on a timer, once each picture has arrived. */

import { clamp } from "../lib/format.js";
import { resultOf } from "./results.js";
import { wallPanels } from "./scene.js";
import { scene, session, setSession, show, watch } from "./store.js";

const driven = () => wallPanels(scene).filter(({ id }) => id === scene.chosen || (scene.together && !scene.look));

export const timelineLength = () => Math.max(0, ...driven().map(({ id }) => resultOf(id).fit?.reply.steps.length ?? 0));

/** Whether there is a run to play. Its steps may still be on their way, after the wall has lagged. */
export const hasRun = () => driven().some(({ id }) => resultOf(id).fit?.reply.step != null);

/** Where the timeline stands; finished models stand at the end. */
export const position = () => Math.min(scene.step ?? Infinity, timelineLength() - 1);

/** Milliseconds a step: long enough to read when there are few, and a quarter of a minute in all when many. */
export const stepDuration = () => clamp(15000 / timelineLength(), 60, 1300) / session.speed;

/** @param {number | null} step null shows the finished models */
export function goTo(step) {
  setSession({ playing: false });
  if (hasRun()) show({ step: step === null ? null : clamp(step, 0, Math.max(timelineLength() - 1, 0)) });
}

/** From the finished model, a step forward starts at the beginning. */
export const stepForward = () => goTo(scene.step === null ? 0 : position() + 1);
export const stepBack = () => goTo(position() - 1);

export function togglePlay() {
  if (!hasRun()) return;
  if (!session.playing && position() === timelineLength() - 1) show({ step: 0 });
  setSession({ playing: !session.playing });
}

export function startPlayer() {
  let timer = 0;
  const arrived = () => driven().every(({ id }) => resultOf(id).current);
  const advance = () => {
    if (scene.step === null || position() >= timelineLength() - 1) setSession({ playing: false });
    else show({ step: position() + 1 });
  };
  watch(
    () => [session.playing, session.speed, scene.step, arrived()],
    () => {
      clearTimeout(timer);
      if (session.playing && arrived()) timer = setTimeout(advance, stepDuration());
    },
  );
  watch(
    () => [scene.source, scene.wall],
    () => setSession({ playing: false }),
  );
  // Whoever draws at the end of a run wants the finished model, however many steps that now takes.
  let { source } = scene;
  watch(
    () => [scene.points],
    () => {
      const drawn = source === scene.source && scene.step !== null && timelineLength() > 0;
      if (drawn && position() === timelineLength() - 1) goTo(null);
      source = scene.source;
    },
  );
}
