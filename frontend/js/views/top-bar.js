/** The top bar: the four walls, and the state of the server. */

import { isPrivate } from "../lib/address.js";
import { button, fill, h, part, set } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { catalog } from "../state/catalog.js";
import { WALLS } from "../state/scene.js";
import { scene, session, watch } from "../state/store.js";
import { generate } from "./data-menu.js";
import { switchWall } from "./showcase.js";

/** @import {Task} from "../state/types.js" */

const NEWS = {
  ready: "",
  warming: "Warming up: the algorithms are compiled once, on the first start.",
  lost: isPrivate
    ? "This lab is not answering. If it has been closed, run its cell or script again."
    : "The server is not answering. Your drawing is safe, and the models will catch up when it is back.",
};

/** On coming to the Regress wall with a set that was made for classes, offer one that suits it. */
function offerCurves() {
  let { wall } = scene;
  let withdraw = () => {};
  watch(
    () => [scene.wall, scene.source],
    () => {
      const sample = catalog.samples.find(({ id }) => id === scene.source.recipe?.id);
      withdraw();
      if (scene.wall === "regression" && wall !== scene.wall && sample && !sample.regression) {
        withdraw = toast("Here the models predict y from x.", {
          label: "Load a curve",
          run: () => generate({ id: "sine" }),
        });
      }
      wall = scene.wall;
    },
  );
}

export function startWallSwitch() {
  const walls = /** @type {Task[]} */ (Object.keys(WALLS));
  const buttons = walls.map((wall) => button({ onclick: () => switchWall(wall) }, WALLS[wall]));
  fill(part("walls"), ...buttons);
  offerCurves();
  watch(
    () => [scene.wall],
    () => buttons.map((element, i) => set(element, { "aria-pressed": walls[i] === scene.wall })),
  );
}

export function startConnectionNews() {
  watch(
    () => [session.connection],
    () => {
      const { connection } = session;
      set(document.documentElement, { "data-connection": connection });
      fill(part("connection"), NEWS[connection] && h("p", { class: connection }, NEWS[connection]));
    },
  );
}
