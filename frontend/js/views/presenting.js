/** Presentation mode: the whole screen, large type and thick lines, and nothing but the plots and the caption. */

import { session, setSession, watch } from "../state/store.js";

export function togglePresenting() {
  const presenting = !session.presenting;
  setSession({ presenting });
  // A browser may refuse the full screen; the mode works in a window too.
  if (presenting) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

export function startPresenting() {
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || setSession({ presenting: false }));
  watch(
    () => [session.presenting],
    () => document.documentElement.classList.toggle("presenting", session.presenting),
  );
}
