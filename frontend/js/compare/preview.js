/** The chosen panel as it is set now, to stand beside the tuning curves. */

import { fill, h } from "../lib/dom.js";
import { chosenPanel } from "../state/scene.js";
import { scene } from "../state/store.js";
import { askForFit, keyOf, NO_PANELS } from "./ask.js";
import { Job } from "./job.js";
import { Picture } from "./picture.js";

/** @param {() => string} title @param {AbortSignal} signal */
export function preview(title, signal) {
  const picture = new Picture(signal);
  const caption = h("figcaption");
  let size = "";
  const job = new Job(async (signal) => {
    const panel = chosenPanel(scene);
    const { frame } = picture;
    if (!panel) return picture.say(NO_PANELS);
    if (!frame) return;
    const { reply, refusal } = await askForFit(panel, frame, 384, signal);
    if (!reply) return picture.say(refusal);
    picture.showFit(reply, `The model at ${title()}.`);
    size = reply.size;
    caption.append(h("small", {}, size));
  });
  job.follow(
    () => [keyOf(chosenPanel(scene)), title(), picture.frame],
    () => {
      picture.outdate(chosenPanel(scene)?.task ?? scene.wall);
      fill(caption, h("strong", {}, title()));
    },
    signal,
  );
  return {
    element: h("figure", { class: "preview" }, caption, picture.element),
    plotted: () => picture.plotted(`${title()} · ${size}`, ""),
  };
}
