import { pies } from "./pies.js";
import { links, tags } from "./ties.js";

export const MORE = { links, pies, tags };
export const OVER = ["pies", "tags"];
