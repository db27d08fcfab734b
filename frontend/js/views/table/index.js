/** The ways to the table: the bar under the wall, and the parts that are fetched when they are first wanted. */

import { button, fill, h, part, set } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { onDemand } from "../../net/parts.js";
import { rowName } from "../../state/cells.js";
import { scene, session, setSession, watch } from "../../state/store.js";
import { showsComponents, tableOf } from "../../state/table.js";
import { roleChoice } from "./roles.js";

/** @type {() => Promise<typeof import("./pane.js") | null>} */
const loadPane = onDemand("js/views/table/pane.js");
/** @type {() => Promise<typeof import("./chooser.js") | null>} */
const loadChooser = onDemand("js/views/table/chooser.js");

const inLesson = () => document.documentElement.classList.contains("in-lesson");

export const toggleTable = () => setSession({ tabulating: !session.tabulating && !inLesson() });

/** @param {"pairs" | "components"} tab */
export const chooseColumns = async (tab) => (await loadChooser())?.showChooser(tab);

/** The legend makes room for it. */
export const columnBar = h("div", { id: "columns", role: "group", "aria-label": "Columns", hidden: true });

function startBar() {
  const choices = [roleChoice("x", "x"), roleChoice("y", "y"), roleChoice("label", "Class")];
  const which = button({ class: "link", onclick: () => chooseColumns("pairs") }, "Which two columns?");
  const loadings = button({ class: "link", onclick: () => chooseColumns("components") }, "Loadings");
  const toggle = button(
    { class: "link", id: "table-button", title: "Show the table (D)", onclick: toggleTable },
    "Table",
  );
  fill(columnBar, ...choices.map(({ element }) => element), h("div", { class: "ways" }, loadings, which, toggle));
  watch(
    () => [scene.table, scene.points, scene.classes, scene.wall, session.tabulating, session.gesturing],
    () => {
      if (session.gesturing) return;
      columnBar.hidden = !scene.table && !session.tabulating;
      set(toggle, { "aria-pressed": session.tabulating });
      if (columnBar.hidden) return;
      const table = tableOf(scene);
      for (const choice of choices) choice.show(table);
      choices[2].element.hidden = scene.wall === "regression";
      loadings.hidden = !showsComponents(table);
    },
  );
}

/** What the legend says of the rows that are not on the wall, if there are any. */
export function absentRows() {
  const absent = scene.table ? scene.table.numbers.length - scene.table.shown.rows.length : 0;
  return absent > 0 && `Not shown: ${count(absent, "row")} with a value missing`;
}

/** The point under the pointer is named beside it, and ringed in every plot. */
function startNaming() {
  const tip = h("p", { id: "row-tip", role: "status", hidden: true });
  part("stage").append(tip);
  // The name of a tapped point would stay behind.
  addEventListener("scroll", () => tip.hidden || setSession({ hover: null }));
  /** @type {typeof session.lit} */
  let mine = null;
  watch(
    () => [session.hover, session.gesturing, scene.points],
    () => {
      const { hover, lit, gesturing } = session;
      const names = hover?.point && !gesturing && (scene.table || session.tabulating) && !inLesson();
      const point = names && scene.points.includes(/** @type {any} */ (hover.point)) ? hover.point : null;
      tip.hidden = !point;
      if (point !== (mine?.points?.[0] ?? null)) {
        const wasMine = lit === mine;
        mine = point && { points: [point] };
        if (mine || wasMine) setSession({ lit: mine });
      }
      if (!point || !hover) return;
      const table = tableOf(scene);
      fill(tip, rowName(table, table.shown.rows[scene.points.indexOf(point)]));
      const [x, y] = hover.at;
      tip.style.cssText = `left:${x}px;top:${y}px;--across:${(-100 * x) / innerWidth}%`;
    },
  );
}

function startPane() {
  let life = new AbortController();
  watch(
    () => [session.tabulating],
    async () => {
      life.abort();
      life = new AbortController();
      const { signal } = life;
      if (!session.tabulating) return;
      const module = await loadPane();
      if (signal.aborted) return;
      if (module) module.showPane(signal);
      else setSession({ tabulating: false });
    },
  );
  // The reasons for a pin, and a lesson, are shown where the table is.
  watch(
    () => [scene.probe, inLesson()],
    () => session.tabulating && (scene.probe || inLesson()) && setSession({ tabulating: false }),
  );
  // So is the explanation of a panel that has just been opened.
  watch(
    () => [scene.look?.topic],
    () => session.tabulating && scene.look && setSession({ tabulating: false }),
  );
}

export function startTable() {
  startBar();
  startNaming();
  startPane();
}
