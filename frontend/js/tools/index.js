import { brush } from "./brush.js";
import { erase } from "./erase.js";
import { move } from "./move.js";
import { point } from "./point.js";
import { probe } from "./probe.js";
import { select } from "./select.js";

/** @type {Record<string, import("./hand.js").Tool>} */
export const TOOLS = { select, point, brush, move, erase, probe };
