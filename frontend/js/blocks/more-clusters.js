import { dendrogram } from "./dendrogram.js";

export const MORE = { dendrogram };
