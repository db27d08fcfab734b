/** Filming a canvas with the browser's own recorder, which works in real time. */

import { Refusal } from "../net/api.js";
import { withDuration } from "./webm.js";

/** @typedef {{draw: () => void, length: number}} Shot what to paint, and for how many milliseconds it shows */

/** H.264 first, since every slide program plays it. */
const TYPES = ["video/mp4;codecs=avc1", "video/webm"];
const FRAME = 1000 / 25;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {EventTarget} target @param {string} type */
const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/** A hidden tab paints nothing, so the recording waits for it. @param {MediaRecorder} recorder @returns {Promise<number>} how long */
async function whileHidden(recorder) {
  if (!document.hidden) return 0;
  const since = performance.now();
  recorder.pause();
  await next(document, "visibilitychange");
  recorder.resume();
  return performance.now() - since;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Shot[]} shots
 * @param {AbortSignal} signal
 * @param {(share: number) => void} report
 */
export async function record(canvas, shots, signal, report) {
  const mimeType = TYPES.find((type) => MediaRecorder.isTypeSupported(type));
  if (!mimeType) throw new Refusal("video", "This browser records neither MP4 nor WebM.");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  shots[0].draw();
  const stream = canvas.captureStream();
  const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: 5e6 });
  const recorded = next(recorder, "dataavailable");
  const total = shots.reduce((sum, { length }) => sum + length, 0);
  recorder.start();
  let start = performance.now();
  let end = 0;
  try {
    for (const { draw, length } of shots) {
      end += length;
      // On a slow machine a glide loses frames, but a step is always shown.
      if (length < 2 * FRAME && performance.now() - start > end) continue;
      draw();
      do {
        // Only a canvas that is painted on gives frames, and a picture at rest needs them too.
        context.globalAlpha = 1;
        context.drawImage(canvas, 0, 0, 1, 1, 0, 0, 1, 1);
        await pause(FRAME);
        start += await whileHidden(recorder);
        signal.throwIfAborted();
        report((performance.now() - start) / total);
      } while (performance.now() - start < end);
    }
  } finally {
    recorder.stop();
    for (const track of stream.getTracks()) track.stop();
  }
  const duration = performance.now() - start;
  const video = new Blob([(await recorded).data], { type: mimeType.split(";")[0] });
  return video.type === "video/webm" ? withDuration(video, duration) : video;
}
