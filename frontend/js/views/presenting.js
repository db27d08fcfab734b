/** Presentation mode: the whole screen, large type and thick lines, and only the controls that a lecturer needs. */

import { button, part, set } from "../lib/dom.js";
import { iconButton, relabel } from "../lib/icons.js";
import { session, setSession, watch } from "../state/store.js";

export function togglePresenting() {
  const presenting = !session.presenting;
  setSession({ presenting });
  // A browser may refuse the full screen; the mode works in a window too.
  if (presenting) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

export const toggleSettings = () => setSession({ adjusting: session.presenting && !session.adjusting });

export function startPresenting() {
  const settings = button({ id: "settings-button", "aria-controls": "settings", onclick: toggleSettings }, "Settings");
  const present = set(iconButton("present", "Present (F)", togglePresenting), { id: "present-button" });
  part("extras").append(settings, present);
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || setSession({ presenting: false }));
  watch(
    () => [session.presenting, session.adjusting],
    () => {
      const { presenting, adjusting } = session;
      document.documentElement.classList.toggle("presenting", presenting);
      document.documentElement.classList.toggle("adjusting", presenting && adjusting);
      set(settings, { "aria-pressed": adjusting, hidden: !presenting });
      relabel(present, presenting ? "shrink" : "present", presenting ? "Stop presenting" : "Present (F)");
    },
  );
}
