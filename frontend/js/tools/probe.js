/** Pin a place, and every panel says why it answers as it does there. */

import { show } from "../state/store.js";

/** @type {import("./hand.js").Tool} */
export const probe = {
  label: "Why?",
  hint: "Pin a place, and every model explains its answer there",
  key: "w",
  icon: "probe",
  start({ place }) {
    show({ probe: place });
    return { move: (hand) => show({ probe: hand.place }) };
  },
};
