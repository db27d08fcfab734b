/** "Why here?": every panel's reasons for its answer at the probe. */

import { probeAnswer } from "../layers/overlays.js";
import { date } from "../lib/dates.js";
import { fill, h, part } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { iconButton } from "../lib/icons.js";
import { firstTool } from "../state/drawing.js";
import { nameOf } from "../state/panels.js";
import { resultOf } from "../state/results.js";
import { wallPanels } from "../state/scene.js";
import { scene, session, setSession, show, watch } from "../state/store.js";

/** The reasons compare the place with thresholds, so it is not rounded. */
const ALL_DIGITS = 15;

export function unpin() {
  show({ probe: null });
  if (session.tool === "probe") setSession({ tool: firstTool() });
}

export function startReasons() {
  const title = h("h2");
  const list = h("div");
  fill(part("reasons"), h("header", {}, title, iconButton("close", "Remove the pin", unpin)), list);
  const shown = () => wallPanels(scene).filter(({ id }) => !scene.look || id === scene.chosen);
  const render = () => {
    part("reasons").hidden = !scene.probe;
    document.documentElement.classList.toggle("probing", Boolean(scene.probe));
    if (!scene.probe) return;
    const [x, y] = scene.probe.map((value, i) => {
      const axis = i ? "y" : "x";
      const [low, high] = scene.view[axis];
      return scene.axes[axis].time ? date(value, (high - low) / 10_000) : number(value, ALL_DIGITS);
    });
    fill(title, scene.wall === "regression" ? `Why at ${scene.axes.x.name} = ${x}?` : `Why at (${x}, ${y})?`);
    const items = shown().map((panel) => {
      const reply = resultOf(panel.id).fit?.reply;
      if (!reply?.probe) return null;
      const head = h(
        "h3",
        {},
        h("span", {}, [nameOf(panel), reply.subject].filter(Boolean).join(" · ")),
        h("strong", {}, probeAnswer(reply)),
      );
      return h("div", { class: "reason" }, head, ...reply.probe.lines.map((line) => h("p", {}, line)));
    });
    fill(list, ...items);
  };
  watch(() => [scene.probe, ...(scene.probe ? shown().map(({ id }) => resultOf(id).fit) : [])], render);
}
