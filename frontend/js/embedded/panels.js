/** An embedded figure's panels: side by side where each has room, and otherwise one at a time, under tabs. */

import { controlsOf } from "../keeping/embed-format.js";
import { button, fill, onResize, part, set } from "../lib/dom.js";
import { choose, nameOf } from "../state/panels.js";
import { wallPanels } from "../state/scene.js";
import { scene, session, show, watch } from "../state/store.js";
import { TOOLS } from "../tools/index.js";
import { PanelView } from "../views/panel.js";

/** In pixels: the least panel that is worth looking at, and what each control adds to its height. */
const LEAST = { width: 230, height: 200, control: 30 };
/** A lone panel this wide has its controls beside the plot, if they are more than two. */
const WIDE = 600;

/** The columns that give the squarest panels, or 0 if none give them room. @param {number} n @param {number} nControls @param {DOMRect} room */
function columnsFor(n, nControls, { width, height }) {
  let best = { columns: 0, size: 1 };
  for (let columns = 1; columns <= n; columns++) {
    const down = height / Math.ceil(n / columns) - LEAST.control * nControls;
    const size = Math.min(width / columns / LEAST.width, down / LEAST.height);
    if (size >= best.size) best = { columns, size };
  }
  return best.columns;
}

/** @param {import("../keeping/embed-format.js").Embed} embed */
export function startPanels({ shown }) {
  const wall = part("wall");
  const retryAll = () => {
    for (const view of views) view.retry();
  };
  const views = wallPanels(scene).flatMap((panel) => {
    const names = shown.find(({ id }) => id === panel.id)?.controls;
    const controls = controlsOf(panel).filter(({ name }) => names?.includes(name));
    return names ? [new PanelView(panel, retryAll, { controls, fixed: true })] : [];
  });
  const tabs = views.map(({ panel }) => button({ onclick: () => choose(panel.id) }));
  const nControls = Math.max(...views.map(({ controls }) => controls.length));
  fill(wall, ...views.map(({ element }) => element));
  fill(part("tabs"), ...tabs);

  const arrange = () => {
    const room = part("stage").getBoundingClientRect();
    const columns = columnsFor(views.length, nControls, room);
    const alone = columns === 0 || views.length === 1;
    part("tabs").hidden = !alone || views.length === 1;
    wall.style.setProperty("--columns", String(columns || 1));
    set(document.body, { "data-alone": alone });
    for (const [i, { panel, element, controls }] of views.entries()) {
      element.hidden = alone && panel.id !== scene.chosen;
      element.classList.toggle("controls-beside", alone && room.width >= WIDE && controls.length > 2);
      fill(set(tabs[i], { "aria-pressed": panel.id === scene.chosen }), nameOf(panel));
    }
    // Playing all waits for every panel's picture, and one that is not on show gets none.
    const allOnShow = !alone && views.length === scene.panels.length;
    set(part("timeline"), { "data-all": allOnShow });
    if (scene.together && !allOnShow) show({ together: false });
  };
  onResize(part("stage"), arrange);
  watch(() => [scene.chosen, scene.panels, scene.together], arrange);
  watch(
    () => [session.tool],
    () => set(wall, { "data-tool": session.tool, "data-drags": TOOLS[session.tool].drags }),
  );
}
