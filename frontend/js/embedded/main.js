/**
 * Starts embed.html: a live figure in another site's page.
 *
 * It is a guest there. It loads no module that knows of storage, and leaves the focus, the history, the keys and the
 * scrolling to the page around it.
 */

import { readEmbed } from "../keeping/embed-format.js";
import { fragment, unpack } from "../keeping/link.js";
import { Unreadable } from "../keeping/shapes.js";
import { fill, h, part, set } from "../lib/dom.js";
import { leaveWheelToHost } from "../lib/guest.js";
import { currentTheme, prefersDark } from "../lib/theme.js";
import { call, Refusal, serverReady } from "../net/api.js";
import { loadPlotly } from "../net/parts.js";
import { catalog } from "../state/catalog.js";
import { startPlayer } from "../state/player.js";
import { session, setSession, watch } from "../state/store.js";
import { startTimeline } from "../views/timeline.js";
import { startBar } from "./bar.js";
import { startPanels } from "./panels.js";

const NEWS = {
  ready: "",
  warming: "The figure’s server is warming up.",
  lost: "The figure’s server is not answering.",
};

function showConnection() {
  const { connection } = session;
  set(document.documentElement, { "data-connection": connection });
  fill(part("connection"), NEWS[connection] && h("p", { class: connection }, NEWS[connection]));
}

async function start() {
  const packed = fragment("figure");
  if (packed === null) throw new Unreadable("This address holds no figure. Share → Embed in Boundary Lab makes one.");
  Object.assign(catalog, await call("catalog"));
  const embed = readEmbed(await unpack(packed));
  startBar(embed);
  if (embed.timeline) {
    part("timeline").hidden = false;
    startTimeline();
    startPlayer();
  }
  startPanels(embed);
  loadPlotly();
}

prefersDark.addEventListener("change", () => setSession({ theme: currentTheme() }));
addEventListener("hashchange", () => location.reload());
leaveWheelToHost();
watch(() => [session.connection], showConnection);
serverReady();
await start().catch((error) => {
  if (!(error instanceof Unreadable || error instanceof Refusal)) throw error;
  fill(part("wall"), h("p", { class: "instead", role: "alert" }, error.message));
});
