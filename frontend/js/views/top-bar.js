/** The top bar: the four walls, and the state of the server. */

import { button, fill, h, part, set } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { catalog } from "../net/catalog.js";
import { WALLS } from "../state/scene.js";
import { scene, session, show, watch } from "../state/store.js";
import { generate } from "./data-menu.js";

/** @import {Task} from "../state/types.js" */

const NEWS = {
  ready: "",
  warming: "Warming up: the algorithms are compiled once, on the first start.",
  lost: "The server is not answering. Your drawing is safe, and the models will catch up when it is back.",
};

/** @param {Task} wall */
function switchTo(wall) {
  const sample = catalog.samples.find(({ id }) => id === scene.source.recipe?.id);
  if (wall === "regression" && scene.wall !== wall && sample && !sample.regression) {
    toast("Here the models predict y from x.", { label: "Load a curve", run: () => generate({ id: "sine" }) });
  }
  show({ wall });
}

export function startWallSwitch() {
  const walls = /** @type {Task[]} */ (Object.keys(WALLS));
  const buttons = walls.map((wall) => button({ onclick: () => switchTo(wall) }, WALLS[wall]));
  fill(part("walls"), ...buttons);
  watch(
    () => [scene.wall],
    () => buttons.map((element, i) => set(element, { "aria-pressed": walls[i] === scene.wall })),
  );
}

export function startConnectionNews() {
  watch(
    () => [session.connection],
    () =>
      fill(
        part("connection"),
        NEWS[session.connection] && h("p", { class: session.connection }, NEWS[session.connection]),
      ),
  );
}
