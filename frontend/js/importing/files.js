/** Whatever is dropped, chosen or pasted goes to the part of the page that can read it. */

import { h } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { onDemand } from "../net/parts.js";
import { catalog } from "../state/catalog.js";

/** @type {() => Promise<typeof import("./dialog.js") | null>} */
export const loadDialog = onDemand("js/importing/dialog.js");

/** @type {Map<string, (json: any) => unknown>} */
const formats = new Map();
/** @type {Map<string, (packed: string) => unknown>} */
const links = new Map();

/** Have JSON files with this `"format"` opened by `open`, which reports its own failures. @param {string} format @param {(json: any) => unknown} open */
export const acceptFormat = (format, open) => void formats.set(format, open);

/** Have a `#name=…` link that is pasted onto the page opened here, whichever host it names. @param {string} name @param {(packed: string) => unknown} open */
export const acceptLink = (name, open) => void links.set(name, open);

/** @param {File} file @param {number} limit @param {string} kind */
function fits(file, limit, kind) {
  const size = Math.ceil((10 * file.size) / 2 ** 20) / 10;
  if (file.size > limit) toast(`“${file.name}” is ${size} MB, and the limit for ${kind} is ${limit / 2 ** 20} MB.`);
  return file.size <= limit;
}

/** @param {File} file */
async function openJson(file) {
  if (!fits(file, catalog.limits.request_bytes, "a scene or a lesson")) return;
  const json = await new Response(file).json().catch(() => null);
  const open = formats.get(json?.format);
  if (open) open(json);
  else if (json) toast(`“${file.name}” is not a Boundary Lab file. Save a table as CSV or xlsx.`);
  else toast(`“${file.name}” is damaged: it is not complete JSON.`);
}

/** The content decides what a file is, not its name. @param {File} file */
export async function openFile(file) {
  const start = await file
    .slice(0, 100)
    .text()
    .catch(() => null);
  const title = (file.name.replace(/\.\w{1,5}$/, "") || "Table").slice(0, catalog.limits.name_length).toWellFormed();
  if (start === null) toast(`“${file.name}” cannot be read. Is it a folder?`);
  else if (/^\s*\{\s*"/.test(start)) openJson(file);
  else if (fits(file, catalog.limits.file_bytes, "a table")) (await loadDialog())?.importTable(file, title);
}

/** @param {FileList} files */
function openOne(files) {
  if (files.length > 1) toast("Open one file at a time.");
  else if (files.length) openFile(files[0]);
}

/** @param {ClipboardEvent} event */
function paste({ target, clipboardData }) {
  const fields = "textarea, input:read-write:not([data-cells])"; // The grid stops what it takes itself.
  if (!clipboardData || /** @type {Element} */ (target).closest?.(fields)) return;
  // A spreadsheet also offers a picture of the copied cells, so text comes first.
  const text = clipboardData.getData("text/plain");
  const [, name, packed] = text.trim().match(/^[^\s#]*#(\w+)=(\S*)$/) ?? [];
  if (links.has(name)) links.get(name)?.(packed);
  else if (/[\r\n]/.test(text.trim()) || text.startsWith("{")) openFile(new File([text], "Pasted table"));
  else if (clipboardData.files.length) openOne(clipboardData.files);
  else if (text) toast("To paste a table, copy at least two rows and two columns.");
}

export function startReceiving() {
  const veil = h("div", { id: "drop", hidden: true }, h("p", {}, "Drop a table, a scene or a lesson"));
  document.body.append(veil);
  /** @param {DragEvent} event */
  const hasFiles = (event) => Boolean(event.dataTransfer?.types.includes("Files"));
  // Entering one element comes before leaving the last, so the count is 0 only outside the page.
  let depth = 0;
  /** @param {number} now */
  const setDepth = (now) => {
    depth = Math.max(now, 0);
    veil.hidden = depth === 0;
  };
  addEventListener("dragenter", (event) => hasFiles(event) && setDepth(depth + 1));
  addEventListener("dragleave", () => setDepth(depth - 1));
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    setDepth(0);
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    openOne(event.dataTransfer.files);
  });
  addEventListener("paste", paste);
}
