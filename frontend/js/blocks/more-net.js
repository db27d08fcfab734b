import { network } from "./network/index.js";

export const MORE = { network };
