/** The Share menu: the link, the scene file, the Recent list, and whether saving works. */

import { chooseFile } from "../importing/chooser.js";
import { openFile } from "../importing/files.js";
import { isPrivate } from "../lib/address.js";
import { button, fill, h, part, set } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { onDemand } from "../net/parts.js";
import { scene, watch } from "../state/store.js";
import { isSuspended, saveNow } from "./autosave.js";
import { toStored } from "./format.js";
import { LONGEST_LINK, linkTo } from "./link.js";
import { openRecent, saveFile, sceneOnShow } from "./opening.js";
import { recentList } from "./recent.js";
import { trouble } from "./storage.js";

const TROUBLES = {
  full: "This browser's storage is full, so your newest work is only in this tab. Remove a recent scene under Share, or save a file.",
  blocked: "Not saved: this browser blocks storage, so a reload would lose your work. Save a file to keep it.",
};
const SAVED = "Saved in this browser as you work";
const PERSISTENT = `${SAVED}, until you clear its site data.`;
const EVICTABLE = `${SAVED}. A browser may clear that, Safari after seven days without a visit: save a file of what matters.`;
const IN_PYTHON = "Kept by the Python that opened this lab, and not in this browser.";
const PUT_ASIDE = "Your own scene is put aside for now.";
const TOO_BIG = "This scene is too big for a link. Save it as a file, which opens to the same picture.";
const WHOLE = "The link holds the whole scene.";
const WITH_TABLE = "The link holds the whole scene, with every column of the table.";
const WITHOUT_TABLE = "The table is too big for a link, so this holds only the points on show. A file holds it all.";
const TRAVELS = "Nothing is stored on the server.";
const LOCAL = "On another computer, paste it onto the page of any Boundary Lab.";

const loadEmbedding = onDemand("js/keeping/embed-dialog.js");
const isLocal = () => ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** @param {HTMLElement} save stands out when no link will do */
function linkRow(save) {
  const address = h("input", { readonly: true, "aria-label": "Link to this scene" });
  address.addEventListener("focus", () => address.select());
  const about = h("p", { class: "help", role: "status" });
  const copy = button({ class: "primary" }, "Copy link");
  const row = h("div", { class: "address" }, address, copy);
  let writing = Promise.resolve();
  let trimmed = false;
  copy.addEventListener("click", async () => {
    await writing;
    address.select();
    // Unlike `navigator.clipboard`, this also works on plain http, as in a classroom's network.
    const copied = document.execCommand("copy");
    const opens = trimmed ? WITHOUT_TABLE : "It opens to this very picture.";
    fill(about, `${copied ? "Copied." : "The link is selected: press Ctrl C."} ${opens}`);
    if (copied) copy.focus();
  });
  const write = async () => {
    const shown = scene;
    address.value = "";
    const onShow = sceneOnShow();
    const whole = await linkTo("scene", toStored(onShow));
    const hasBigTable = onShow.table !== null && whole.length > LONGEST_LINK;
    const link = hasBigTable ? await linkTo("scene", toStored({ ...onShow, table: null })) : whole;
    if (shown !== scene) return;
    trimmed = hasBigTable;
    const fits = link.length <= LONGEST_LINK;
    row.hidden = !fits;
    address.value = fits ? link : "";
    save.className = fits ? "outlined" : "primary";
    const holds = trimmed ? WITHOUT_TABLE : onShow.table ? WITH_TABLE : WHOLE;
    fill(about, fits ? `${holds} ${isLocal() ? LOCAL : TRAVELS}` : TOO_BIG);
  };
  const show = () => {
    writing = write();
  };
  return { elements: [row, about], show };
}

/** @param {HTMLElement} status */
async function showSaving(status) {
  const persistent = await navigator.storage?.persisted().catch(() => false);
  const saved = persistent ? PERSISTENT : EVICTABLE;
  const well = isSuspended() ? PUT_ASIDE : isPrivate ? IN_PYTHON : saved;
  const cause = trouble();
  fill(status, cause ? TROUBLES[cause] : well);
  status.classList.toggle("unsaved", Boolean(cause));
}

/** @param {HTMLElement} opener @param {HTMLElement} status */
function reportSaving(opener, status) {
  let withdraw = () => {};
  watch(
    () => [trouble()],
    () => {
      const cause = trouble();
      showSaving(status);
      opener.classList.toggle("unsaved", Boolean(cause));
      set(opener, { title: cause && TROUBLES[cause] });
      withdraw();
      if (cause) withdraw = toast(TROUBLES[cause], { label: "Save a file", run: saveFile });
    },
  );
}

/** @param {() => unknown} startAfresh */
export function startShareMenu(startAfresh) {
  const menu = h("section", { id: "share-menu", class: "menu", popover: true, "aria-label": "Share" });
  /** @template {unknown[]} A @param {(...values: A) => unknown} action @returns {(...values: A) => void} */
  const closing =
    (action) =>
    (...values) => {
      menu.hidePopover();
      action(...values);
    };
  const save = button({ class: "outlined", onclick: closing(saveFile) }, "Save as a file");
  const load = button({ class: "outlined", onclick: closing(() => chooseFile(".json", openFile)) }, "Open a file…");
  const embedding = closing(async () => (await loadEmbedding())?.showEmbedDialog(isLocal()));
  const embed = button({ class: "outlined", title: "A live figure for a course page", onclick: embedding }, "Embed…");
  const afresh = button({ class: "link", onclick: closing(startAfresh) }, "Start afresh");
  const link = linkRow(save);
  const recent = recentList(closing(openRecent));
  const status = h("p", { class: "help" });
  menu.append(
    h("h2", {}, "This scene"),
    ...link.elements,
    h("div", { class: "pair" }, save, load, !isPrivate && embed),
  );
  menu.append(h("h2", {}, "Recent"), recent.element, h("footer", {}, status, afresh));

  const opener = button({ id: "share-button", popovertarget: menu.id }, "Share");
  part("menus").append(opener);
  part("data-menu").after(menu);
  menu.addEventListener("beforetoggle", ({ newState }) => {
    if (newState !== "open") return;
    saveNow();
    showSaving(status);
    recent.show();
    link.show();
  });
  watch(
    () => [scene],
    () => menu.matches(":popover-open") && link.show(),
  );
  reportSaving(opener, status);
}
