/** The Data menu's real sets, and its way to one's own table. */

import { button, fill, h, part, set } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { toast } from "../lib/toast.js";
import { call, Refusal } from "../net/api.js";
import { unlessDrawnSince } from "../state/drawing.js";
import { scene, session, setSession, watch } from "../state/store.js";
import { originOf } from "../state/table.js";
import { chooseColumns } from "../views/table/index.js";
import { chooseFile } from "./chooser.js";
import { loadDialog, openFile } from "./files.js";
import { drafts, load, place, STANDARDISED, thumbnailOf, wallFor } from "./table.js";

/** @import {Draft, Placed} from "./table.js" */
/** @typedef {{id: string, title: string, description: string, credit: string}} Listing */

const TABLE_ENDINGS = ".csv,.tsv,.tab,.txt,.dat,.data,.xlsx";
const HINT = "Drop a CSV or xlsx file, or paste cells, anywhere on the page.";

/** @type {Map<string, Promise<{draft: Draft, placed: Placed}>>} */
const fetched = new Map();

/** @param {Listing} listing */
function realSet({ id, title, credit }) {
  const fetching =
    fetched.get(id) ??
    call(`tables/${id}`).then(async (table) => {
      const draft = { title, credit, answers: {}, table, roles: table.guess, seed: 0 };
      return { draft, placed: await place(draft) };
    });
  fetched.set(id, fetching);
  fetching.catch(() => fetched.delete(id));
  return fetching;
}

/** @param {Listing} listing */
async function loadReal(listing) {
  const { source, points } = scene;
  const { draft, placed } = await realSet(listing);
  if (scene.source !== source) return; // Whatever has been loaded meanwhile is newer.
  unlessDrawnSince(points, listing.title, () => {
    load(draft, placed, wallFor(draft.roles));
    const news = source.equal ? [...placed.notes, STANDARDISED] : placed.notes;
    if (news.length) toast(news.join(" "));
  });
}

/** @param {unknown} error */
function tell(error) {
  if (!(error instanceof Refusal)) throw error;
  toast(`The set could not be fetched. ${error.message}`);
}

/** @param {Listing} listing */
function tile(listing) {
  const { title, description, credit } = listing;
  const element = button(
    { title: `${description}\n${credit}`, onclick: () => loadReal(listing).catch(tell) },
    h("canvas"),
    title,
  );
  const paint = async () => {
    const canvas = thumbnailOf((await realSet(listing)).placed, { width: 64, height: 48 });
    element.querySelector("canvas")?.replaceWith(canvas);
  };
  return { element, paint, listing };
}

export async function startTableMenu() {
  /** @type {Listing[]} */
  const listings = await call("tables");
  const menu = part("data-menu");
  const tiles = listings.map(tile);
  const onShow = () => listings.find(({ title }) => scene.source.credit && title === scene.source.title);
  const choose = () => {
    menu.hidePopover();
    chooseFile(TABLE_ENDINGS, openFile);
  };
  /** @param {string} name @param {() => unknown} run */
  const way = (name, run) => {
    const onclick = () => {
      menu.hidePopover();
      run();
    };
    return button({ class: "outlined", onclick }, name);
  };
  const draftOnShow = () => drafts.get(originOf(scene.source));
  const again = way("Read the file again…", async () => {
    const draft = draftOnShow();
    if (draft) (await loadDialog())?.changeColumns(draft);
  });
  const change = way("Change columns…", () => chooseColumns("pairs"));
  const cells = way("Show the table", () => setSession({ tabulating: true }));
  const own = button({ onclick: choose }, h("span", { class: "own" }, icon("plus")), "Open a table…");
  const about = h("p", { class: "help" });
  const sets = h("div", { class: "sets" }, h("h2", {}, "Real data"), ...tiles.map(({ element }) => element), own);
  // Above the controls that only generated sets have, so that no tile moves away under the pointer.
  menu.firstElementChild?.after(h("div", { id: "tables" }, sets, h("footer", {}, about, again, change, cells)));

  // The sets are fetched only for someone who looks.
  const paint = () => menu.matches(":popover-open") && tiles.map((tile) => tile.paint().catch(tell));
  menu.addEventListener("toggle", paint);
  watch(() => [session.theme], paint);
  watch(
    () => [scene.source, scene.table],
    () => {
      for (const { element, listing } of tiles) set(element, { "aria-pressed": listing === onShow() });
      again.hidden = !draftOnShow()?.file;
      change.hidden = !scene.table;
      cells.hidden = !change.hidden; // Then the bar under the wall has it.
      fill(about, scene.source.credit ?? (again.hidden && HINT));
    },
  );
}
