/** A row of small pictures. They are plain canvases: a browser allows only about 16 WebGL plots at once. */

import { button, fill, h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { fitThumbnail } from "../plot/thumbnail.js";
import { act } from "../state/panels.js";
import { session, watch } from "../state/store.js";

/** @import {BlockView} from "./index.js" */
/** @import {Action, Block, Fit, Mark} from "../state/types.js" */

const SMALL = { width: 108, height: 72 };
const LARGE = { width: 210, height: 140 };
/** The style sheet shows this many, or fewer, large. */
const FEW = 6;

/** @param {AbortSignal} signal @returns {BlockView} */
export function strip(signal) {
  const element = h("div", { class: "strip" });
  /** @type {[Block, Fit] | null} */
  let shown = null;
  /** @param {Block} block @param {Fit} fit */
  const show = (block, fit) => {
    shown = [block, fit];
    element.classList.toggle("abreast", Boolean(block.abreast));
    /** @param {{label: string, note: string, marks: Mark[], action: Action, current: boolean}} item */
    const tile = ({ label, note, marks, action, current }) =>
      button(
        { "aria-pressed": current, title: `${label}: ${note}`, onclick: () => act(action) },
        fitThumbnail(fit, block.items.length > FEW ? SMALL : LARGE, marks),
        h("span", {}, h("strong", {}, label), " ", h("small", {}, note)),
      );
    /** @param {"back" | "forward"} name @param {string} label @param {Action | null} action */
    const turn = (name, label, action) =>
      (block.earlier || block.later) &&
      Object.assign(
        iconButton(name, label, () => action && act(action)),
        { disabled: !action },
      );
    fill(
      element,
      turn("back", "Earlier ones", block.earlier),
      h("div", {}, ...block.items.map(tile)),
      turn("forward", "Later ones", block.later),
    );
  };
  watch(
    () => [session.theme],
    () => shown && show(...shown),
    signal,
  );
  return { element, show };
}
