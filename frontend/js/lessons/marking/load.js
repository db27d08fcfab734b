/** The marking view is fetched only when a lecturer wants it. */

import { onDemand } from "../../net/parts.js";

/** @type {() => Promise<typeof import("./index.js") | null>} */
export const loadMarking = onDemand("js/lessons/marking/index.js");
