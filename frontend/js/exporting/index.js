/** The Export menu, whose content is fetched when it is first opened. */

import { button, h, part } from "../lib/dom.js";
import { loadingNote, onDemand } from "../net/parts.js";

const loadMenu = onDemand("js/exporting/menu.js");

export function startExporting() {
  const menu = h("section", { id: "export-menu", class: "menu", popover: true, "aria-label": "Export" }, loadingNote());
  menu.addEventListener("beforetoggle", async ({ newState }) => {
    if (newState === "open" && !(await loadMenu())) menu.hidePopover();
  });
  part("menus").append(button({ id: "export-button", popovertarget: menu.id }, "Export"));
  part("top-bar").after(menu);
}
