import { heat } from "./heat.js";

export const MORE = { heat };
/** @type {string[]} */
export const OVER = [];
