/** Compare's tabs, which are fetched when it is first opened. */

import { disagreement } from "./disagreement.js";
import { learning } from "./learning.js";
import { scoreboard } from "./scoreboard.js";
import { tuning } from "./tuning.js";
import { variance } from "./variance.js";

/** @type {Record<import("./index.js").TabName, (signal: AbortSignal, close: () => void) => import("./types.js").Tab>} */
export const TABS = { scoreboard, tuning: (signal, close) => tuning(close, signal), learning, disagreement, variance };
