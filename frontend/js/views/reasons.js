/** "Why here?": every panel's reasons for its answer at the probe. */

import { probeAnswer } from "../layers/overlays.js";
import { fill, h, part } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { iconButton } from "../lib/icons.js";
import { nameOf } from "../state/panels.js";
import { resultOf } from "../state/results.js";
import { wallPanels } from "../state/scene.js";
import { scene, session, setSession, show, watch } from "../state/store.js";

export function unpin() {
  show({ probe: null });
  if (session.tool === "probe") setSession({ tool: "point" });
}

export function startReasons() {
  const [title, list] = [h("h2"), h("div")];
  fill(part("reasons"), h("header", {}, title, iconButton("close", "Remove the pin", unpin)), list);
  const shown = () => wallPanels(scene).filter(({ id }) => !scene.look || id === scene.chosen);
  const render = () => {
    part("reasons").hidden = !scene.probe;
    document.documentElement.classList.toggle("probing", Boolean(scene.probe));
    if (!scene.probe) return;
    const [x, y] = scene.probe.map((value) => number(value));
    title.textContent = scene.wall === "regression" ? `Why at ${scene.axes.x.name} = ${x}?` : `Why at (${x}, ${y})?`;
    const items = shown().map((panel) => {
      const reply = resultOf(panel.id).fit?.reply;
      if (!reply?.probe) return null;
      const head = h("h3", {}, h("span", {}, nameOf(panel)), h("strong", {}, probeAnswer(reply)));
      return h("div", { class: "reason" }, head, ...reply.probe.lines.map((line) => h("p", {}, line)));
    });
    fill(list, ...items);
  };
  watch(() => [scene.probe, ...(scene.probe ? shown().map(({ id }) => resultOf(id).fit) : [])], render);
}
