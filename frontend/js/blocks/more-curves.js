import { bars } from "./bars.js";

export const MORE = { bars };
