/** Bringing a table in. */

import { startReceiving } from "./files.js";
import { startTableMenu } from "./menu.js";

export { acceptFormat, acceptLink } from "./files.js";

export function startImporting() {
  startReceiving();
  startTableMenu();
}
