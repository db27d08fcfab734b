/** The import dialog. Nothing on the wall changes until its last button is pressed. */

import { showDialog } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { Refusal } from "../net/api.js";
import { scene } from "../state/store.js";
import { withRole } from "../state/table-edits.js";
import * as choices from "./choices.js";
import { linesTable } from "./lines.js";
import { orderChoices } from "./order.js";
import { picture, sizeInWords } from "./preview.js";
import { readTable, reread } from "./reading.js";
import { load, place, STANDARDISED, wallFor } from "./table.js";
import { offerUndo } from "./undo-offer.js";

/** @import {Draft, Placed} from "./table.js" */

const LINES_HINT = "Untick a line to leave it out. Click its number if it holds the names.";
/** The refusals that another delimiter may mend. */
const WRONGLY_SPLIT = /contain the delimiter|Separate them with/;

/** @param {string} text */
const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A quantity over time is for regression, unless there are classes. @param {Draft["table"]} table */
function firstWall({ task, guess, columns }) {
  if (task || guess.label !== null) return task ?? "classification";
  const x = columns[guess.x ?? -1];
  return x?.kind === "time" || x?.name.toLowerCase() === "year" ? "regression" : wallFor(guess);
}

/** @type {HTMLDialogElement | undefined} */
let current;

class ImportDialog {
  /** @type {Draft | null} */ #draft = null;
  /** @type {Placed | null} */ #placed = null;
  /** @type {Refusal | null} */ #refusal = null;
  /** Whether the table answers what was last said about the file. */
  #isRead = true;
  #wall = scene.wall;
  #work = new AbortController();

  #asked = h("div", { class: "asked" });
  #roles = h("div", { class: "roles" });
  #plot = h("div", { class: "dots" });
  #figure = h("div", { class: "figure" }, this.#plot);
  #above = h("div", { class: "above" });
  #rows = h("div", { class: "rows", tabindex: 0, role: "group", "aria-label": "The file's lines" });
  #orders = h("div", { class: "orders" });
  #notes = h("ul", { class: "notes" });
  #body = h("div", { class: "body", hidden: true });
  #status = h("p", { role: "status" }, "Reading…");
  #retry = h("div", { class: "asked" });
  #load = button({ class: "primary", hidden: true, onclick: () => this.#finish() }, "Load");

  /** @param {string} title */
  constructor(title) {
    current?.close();
    fill(this.#body, this.#asked, this.#roles, this.#figure, this.#orders, this.#notes, this.#above, this.#rows);
    const cancel = button({ onclick: () => this.dialog.close() }, "Cancel");
    this.dialog = current = showDialog(title, this.#body, h("footer", {}, this.#status, cancel, this.#load));
    this.dialog.className = "import";
    this.dialog.addEventListener("close", () => this.#work.abort());
  }

  /** @param {Blob} file @param {string} title @param {Draft["answers"]} answers */
  async read(file, title, answers = {}) {
    await this.#run(async (signal) => {
      const table = await readTable(file, answers, signal);
      this.#wall = firstWall(table);
      await this.#place({ title, file, answers, table, roles: table.guess, seed: 0 }, signal);
    });
    if (this.#draft) this.#retry.remove();
    else if (!this.#retry.isConnected && WRONGLY_SPLIT.test(this.#refusal?.message ?? "")) {
      const chooser = choices.delimiterChoice(answers, (answers) => this.read(file, title, answers));
      this.#body.after(fill(this.#retry, chooser));
    }
    if (this.#placed) this.#load.focus();
  }

  /** @param {Draft} draft */
  revise(draft) {
    return this.#run(async (signal) => {
      if (this.#isRead || !draft.file) return this.#place(draft, signal);
      this.#draft = draft;
      const fresh = reread(draft, await readTable(draft.file, draft.answers, signal));
      this.#isRead = true;
      return this.#place(fresh, signal);
    });
  }

  /** Do one thing at a time, the newest, and show how it ended. @param {(signal: AbortSignal) => Promise<void>} job */
  async #run(job) {
    this.#work.abort();
    this.#work = new AbortController();
    const { signal } = this.#work;
    this.#placed = null;
    this.#refusal = null;
    this.#load.disabled = true;
    this.#body.ariaBusy = "true";
    try {
      await job(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      this.#refusal = error;
    }
    this.#body.ariaBusy = "false";
    this.#show();
  }

  /** @param {Draft} draft @param {AbortSignal} signal */
  async #place(draft, signal) {
    const had = (this.#draft ?? draft).roles.label !== null;
    const has = draft.roles.label !== null;
    if (has && !had) this.#wall = "classification";
    if (!has && this.#wall === "classification") this.#wall = "clustering";
    this.#draft = draft;
    if (draft.roles.x === null || draft.roles.y === null) {
      throw new Refusal("x", "Choose a column for each axis: numbers, or text with few different values.");
    }
    this.#placed = await place(draft, signal);
  }

  /** @param {Partial<Draft>} change */
  #change(change) {
    if (change.answers) this.#isRead = false;
    if (this.#draft) this.revise({ ...this.#draft, ...change });
  }

  /** @param {Partial<Draft["roles"]>} roles */
  #assign(roles) {
    if (this.#draft) this.#change({ roles: { ...this.#draft.roles, ...roles } });
  }

  #show() {
    const draft = this.#draft;
    const placed = this.#placed;
    this.#status.className = this.#refusal ? "problem" : "";
    fill(this.#status, this.#refusal ? sentence(this.#refusal.message) : draft?.credit);
    if (!draft) return;
    this.#body.hidden = false;
    this.#load.hidden = false;
    this.#load.disabled = !placed;
    const amount = placed && `${placed.sampled ? "a sample of " : ""}${count(placed.points.length, "point")}`;
    fill(this.#load, `Load ${amount ?? ""}`.trim());
    const focused = this.#body.querySelector(":focus")?.getAttribute("name");
    this.#showChoices(draft);
    this.#showPicture(draft);
    const { scrollTop, scrollLeft } = this.#rows;
    fill(
      this.#rows,
      linesTable(draft, (answers) => this.#change({ answers })),
    ).scrollTo(scrollLeft, scrollTop);
    fill(this.#notes, ...[...draft.table.notes, ...(placed?.notes ?? [])].map((note) => h("li", {}, note)));
    // The line that has become the names has no controls any more.
    const again = focused && (this.#body.querySelector(`[name="${focused}"]`) ?? this.#rows);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  }

  /** @param {Draft} draft */
  #showChoices(draft) {
    const answer = (/** @type {Draft["answers"]} */ answers) => this.#change({ answers });
    const offer = this.#placed?.sampled && choices.sampleOffer(draft, (seed) => this.#change({ seed }));
    fill(this.#asked, ...choices.questions(draft, answer), offer);
    fill(
      this.#roles,
      choices.sheetChoice(draft, answer),
      ...choices.roleChoices(draft, (role, column) =>
        this.#assign(withRole(this.#draft?.roles ?? draft.roles, role, column)),
      ),
      choices.wallChoice(draft, this.#wall, (wall) => {
        this.#wall = wall;
      }),
    );
    fill(this.#orders, ...orderChoices(draft, (table) => this.#change({ table })));
    const isText = draft.file && draft.table.sheet === null;
    const reading = [
      isText && choices.delimiterChoice(draft.answers, answer, draft.table.delimiter),
      choices.headerSwitch(draft, answer),
    ];
    fill(this.#above, h("strong", {}, sizeInWords(draft)), ...reading, draft.file && h("p", {}, LINES_HINT));
  }

  /** @param {Draft} draft */
  #showPicture({ table, roles }) {
    const quantity = this.#refusal?.field === "label" && table.columns[roles.label ?? -1]?.kind === "number";
    const regress = () => {
      this.#wall = "regression";
      this.#assign({ x: roles.x === roles.label ? roles.y : roles.x, y: roles.label, label: null });
      this.#roles.querySelector("select")?.focus();
    };
    fill(this.#plot, quantity && button({ class: "outlined", onclick: regress }, "Predict it with regression"));
    fill(this.#figure, this.#plot);
    if (!this.#placed) return;
    const { canvas, around } = picture(this.#placed, {
      width: this.#plot.clientWidth,
      height: this.#plot.clientHeight,
    });
    fill(this.#plot, canvas);
    this.#figure.append(...around);
  }

  #finish() {
    if (!this.#draft || !this.#placed) return;
    load(this.#draft, this.#placed, this.#wall);
    this.dialog.close();
    offerUndo(`Loaded ${count(this.#placed.points.length, "point")}. ${STANDARDISED}`);
  }
}

/** @param {Blob} file @param {string} title */
export const importTable = (file, title) => new ImportDialog(title).read(file, title);

/** @param {Draft} draft */
export const changeColumns = (draft) => new ImportDialog(draft.title).revise(draft);
