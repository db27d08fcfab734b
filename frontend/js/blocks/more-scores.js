import { choices } from "./choices.js";
import { figures } from "./scores.js";
import { slider } from "./slider.js";

export const MORE = { choices, figures, slider };
