// Times each pointer move until the frame that shows its result has been painted.
// The page under test sets `window.shown` to a function whose promise resolves once that result is ready to paint.

window.laps = [];
window.lapEnded = () => {};

addEventListener("pointermove", async (event) => {
  if (!window.shown) return;
  await window.shown();
  await new Promise(requestAnimationFrame);
  // A task queued from a frame's callback runs after that frame's painting.
  await scheduler.postTask(() => {}, { priority: "user-blocking" });
  window.laps.push((performance.now() - event.timeStamp) / 1000);
  window.lapEnded();
});
