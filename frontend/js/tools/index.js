import { brush } from "./brush.js";
import { erase } from "./erase.js";
import { move } from "./move.js";
import { point } from "./point.js";
import { probe } from "./probe.js";

/** @type {Record<string, import("./hand.js").Tool>} */
export const TOOLS = { point, brush, move, erase, probe };
