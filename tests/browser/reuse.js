/** Run in a page that has just loaded. Gives the means to put it back as it is now, and to see whether that worked. */
async () => {
  const store = await import(new URL("js/state/store.js", location.href));
  const { scene, session } = store;
  const { keyInUse } = await import(new URL("js/keeping/autosave.js", location.href));
  // A part that a test loads would stay, so all are there from the start.
  for (const name of Object.keys(JSON.parse(document.getElementById("parts").textContent)))
    await import(new URL(name, location.href));
  const PLOTLYS = ".js-plotly-plot *, .js-plotly-tester *, #js-plotly-tester *";
  const MADE_ON_OPENING =
    ":is(#share-menu, #lessons-menu, #reasons, .role, .export-progress) *, body > input[type=file]";
  const nextTask = () => new Promise((done) => setTimeout(done));

  /** Every function and accessor of the window and its classes, any of which a test may have replaced. */
  const builtIns = () => {
    const own = (object) => Object.values(Object.getOwnPropertyDescriptors(object));
    const classes = own(window).flatMap(({ value }) => (value?.prototype ? [value, value.prototype] : []));
    return [window, document, navigator, ...classes]
      .flatMap(own)
      .map(({ value, get }) => get ?? value)
      .filter((value) => typeof value === "function");
  };
  const original = new Set(builtIns());

  /** Compare remembers its last tab, and the side pane whether its further settings were unfolded. */
  const { showCompare } = await import(new URL("js/compare/index.js", location.href));
  const forgetChoices = () => {
    showCompare("scoreboard");
    showCompare(null);
    for (const more of document.querySelectorAll("#settings details")) more.open = false;
  };
  forgetChoices();

  const describe = (element) => {
    if (element.matches("canvas") && !element.checkVisibility()) return "canvas"; // It is painted when it is shown.
    const attributes = [...element.attributes]
      .filter(({ name }) => name !== "aria-busy" || element.checkVisibility())
      .filter(({ name, value }) =>
        name.startsWith("aria-") ? value !== "false" : value || !/^(class|style|data-)/.test(name),
      )
      .map(({ name, value }) => `${name}=${value}`);
    const text = [...element.childNodes].map((node) => node.nodeValue ?? "").join("");
    const state = [element.value, element.checked, element.matches(":popover-open, :focus, :fullscreen")];
    return [element.localName, ...attributes.sort(), text, ...state].join(" ").replace(/id-\d+/g, "id");
  };

  return {
    async restoreScene() {
      for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
      for (const menu of document.querySelectorAll(":popover-open")) menu.hidePopover();
      if (document.fullscreenElement) await document.exitFullscreen();
      forgetChoices();
      await nextTask();
      // By way of an empty wall, so that no panel keeps its view or its result.
      store.startFrom({ ...scene, panels: [] });
      await nextTask();
      store.startFrom(scene);
      store.setSession(session);
      await nextTask();
      document.getElementById("toast").replaceChildren();
      // It lists what is on show when it opens.
      for (const open of [true, false]) document.getElementById("export-menu").togglePopover(open);
    },

    restoreBrowser() {
      // The page writes what it has not saved yet when it is told that it may be hidden.
      document.dispatchEvent(new Event("visibilitychange"));
      // A first visit leaves its scene and no more. An older text of it would pass for another tab's, and be kept too.
      for (const storage of [localStorage, sessionStorage])
        for (const key of Object.keys(storage))
          if (key !== keyInUse() && key !== "boundarylab:tab") storage.removeItem(key);
      for (const element of document.querySelectorAll("*"))
        if (element.scrollTop || element.scrollLeft) element.scroll(0, 0);
      // The Tab key goes on from wherever the focus last was.
      document.body.tabIndex = -1;
      document.body.focus();
      document.body.removeAttribute("tabindex");
      document.body.blur();
      getSelection().empty();
    },

    async describe() {
      return [
        `address ${location.href} ${history.length}`,
        `globals ${Object.keys(window).filter((name) => name !== "axe")}`,
        `replaced ${builtIns().filter((value) => !original.has(value)).length}`,
        `databases ${(await indexedDB.databases()).length}`,
        `scene ${JSON.stringify([store.scene, store.session])}`,
        ...[...document.querySelectorAll(`html, body, body *:not(${PLOTLYS}, ${MADE_ON_OPENING})`)].map(describe),
      ];
    },
  };
};
