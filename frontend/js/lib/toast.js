/** A short message that does not interrupt. */

import { button, fill, h, part } from "./dom.js";
import { iconButton } from "./icons.js";

let timer = 0;

/**
 * @param {string} message
 * @param {{label: string, run: () => unknown}} [offer] something to do about it
 * @returns {() => void} withdraws the message, if it is still showing
 */
export function toast(message, offer) {
  const element = part("toast");
  const close = () => fill(element);
  const accept = () => {
    close();
    offer?.run();
  };
  const action = offer && button({ onclick: accept }, offer.label);
  // It may lie over the side pane, unless the person is at work there.
  const where = { class: part("side").contains(document.activeElement) ? "" : "aside" };
  const shown = h("div", where, h("span", {}, message), action, iconButton("close", "Dismiss", close));
  fill(element, shown);
  clearTimeout(timer);
  timer = setTimeout(close, 5000 + 50 * message.length);
  return () => shown.remove();
}
