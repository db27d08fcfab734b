/** The lecturer's editor: a dialog over the playground, which is where the scenes are made. */

import { showDialog } from "../../lib/dialog.js";
import { button, fill, h, part } from "../../lib/dom.js";
import { icon, iconButton } from "../../lib/icons.js";
import { fileButton } from "../file-button.js";
import { jsonIn, LIMITS } from "../format.js";
import { telling } from "../library.js";
import { savedDraft } from "../memory.js";
import { begin, leave } from "../run.js";
import { currentScene, draftFrom, emptyDraft, loadDraft, newStep, putOnPage } from "./draft.js";
import { labelled, line } from "./fields.js";
import { checked, copyLink, saveFile } from "./handout.js";
import { stepForm } from "./step-form.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Draft} from "./draft.js" */

const INTRO =
  "Set up the page as students should see it: points, models, settings. Then add it as a step, and write its text. " +
  "Close this window to set up the next; your draft is kept.";
const UNSAVED = "This browser cannot keep the draft. Save it as a file before you close the page.";

/** Once the editor has been used, it stays one click away. */
const shortcut = button({ id: "editor-button", onclick: () => showEditor() }, "Edit lesson");
let chosen = 0;

export const showEditor = () => new Editor();

class Editor {
  #draft = loadDraft();
  #cover = h("div", { class: "form" });
  #list = h("ol", { "aria-label": "Steps" });
  #form = h("div", { class: "step-form" });
  #news = h("p", { class: "news", role: "status" });
  #add = button({ class: "primary", onclick: () => this.#addStep() }, icon("plus"), "Add the current scene as a step");
  #handouts = [
    this.#action("Preview", () => this.#preview()),
    this.#action("Save as a file", () => saveFile(this.#draft)),
    this.#action("Copy a link", async () => this.#say(...(await copyLink(this.#draft)))),
  ];

  constructor() {
    const open = fileButton("Edit a file", (file) =>
      this.#attempt(async () =>
        this.#replace(draftFrom(await jsonIn(file)), "Opened the file in place of your draft."),
      ),
    );
    const clear = this.#action("New lesson", () => this.#replace(emptyDraft(), "Started a new lesson."));
    const outline = h("div", { class: "form outline" }, this.#cover, this.#list, this.#add);
    const footer = h("footer", {}, clear, open, this.#news, ...this.#handouts);
    this.dialog = showDialog("Make a lesson", h("div", { class: "columns" }, outline, this.#form), footer);
    this.dialog.id = "lesson-editor";
    // Fields change the draft in place, and these events reach the dialog afterwards.
    for (const type of ["input", "change", "click"]) this.dialog.addEventListener(type, () => this.#save());
    this.#form.addEventListener("input", () => this.#showList());
    part("lessons-button").after(shortcut);
    this.#showAll();
  }

  /** @param {Child[]} news */
  #say(...news) {
    fill(this.#news, ...news);
  }

  /** @param {() => unknown} run */
  #attempt(run) {
    this.#say();
    return telling(run, (message) => this.#say(h("span", { class: "warning" }, message)));
  }

  /** @param {string} label @param {() => unknown} run */
  #action(label, run) {
    return button({ class: "outlined", onclick: () => this.#attempt(run) }, label);
  }

  #save() {
    if (!savedDraft.write(this.#draft) && !this.#news.hasChildNodes()) this.#say(UNSAVED);
  }

  /** Take another draft, and offer the old one back. @param {Draft} draft @param {string} [news] */
  #replace(draft, news) {
    const before = this.#draft;
    this.#draft = draft;
    const undo = () => {
      this.#replace(before);
      this.#add.focus();
    };
    this.#say(news, news && button({ class: "link", onclick: undo }, "Undo"));
    this.#save();
    this.#showAll();
  }

  /** @param {Draft["steps"]} steps @param {string} [news] */
  #withSteps(steps, news) {
    this.#replace({ ...this.#draft, steps }, news);
  }

  #addStep() {
    const { steps } = this.#draft;
    chosen = steps.length;
    this.#withSteps([...steps, newStep(steps.length + 1)]);
  }

  /** @param {number} by */
  #move(by) {
    const { steps } = this.#draft;
    const moved = steps.with(chosen, steps[chosen + by]).with(chosen + by, steps[chosen]);
    chosen += by;
    this.#withSteps(moved);
    const row = this.#list.children[chosen].querySelectorAll("button");
    const same = row[by < 0 ? 1 : 2];
    (same.disabled ? row[0] : same).focus();
  }

  #remove() {
    this.#withSteps(this.#draft.steps.toSpliced(chosen, 1), `Deleted step ${chosen + 1}.`);
    this.#news.querySelector("button")?.focus();
  }

  async #preview() {
    const onward = { label: "Back to the editor", run: leave };
    await begin({ lesson: checked(this.#draft), id: null, onward, afterwards: showEditor }, chosen);
    this.dialog.close();
  }

  #showAll() {
    const { steps } = this.#draft;
    chosen = Math.max(Math.min(chosen, steps.length - 1), 0);
    fill(this.#cover, labelled("Lesson title", line(this.#draft, "title", LIMITS.title)));
    this.#add.disabled = steps.length >= LIMITS.steps;
    for (const handout of this.#handouts) handout.disabled = steps.length === 0;
    this.#showList();
    this.#showForm();
  }

  #showList() {
    const { steps } = this.#draft;
    const [up, down] = [
      iconButton("back", "Move the step up", () => this.#move(-1)),
      iconButton("forward", "Move the step down", () => this.#move(1)),
    ];
    [up.disabled, down.disabled] = [chosen === 0, chosen === steps.length - 1];
    const tools = [up, down, iconButton("clear", "Delete the step", () => this.#remove())];
    const rows = steps.map(({ title }, i) => {
      const choose = () => {
        chosen = i;
        this.#showAll();
        this.#list.children[i].querySelector("button")?.focus();
      };
      const name = button({ "aria-pressed": i === chosen, onclick: choose }, h("span", {}, `${i + 1}. ${title}`));
      return h("li", {}, name, ...(i === chosen ? tools : []));
    });
    fill(this.#list, ...rows);
  }

  #showForm() {
    const step = this.#draft.steps[chosen];
    fill(this.#form, !step && h("p", { class: "intro" }, INTRO));
    if (!step) return;
    const actions = {
      /** @param {import("../../state/types.js").Scene} scene */
      show: (scene) => {
        putOnPage(scene);
        this.dialog.close();
      },
      replace: () => {
        const steps = this.#draft.steps.with(chosen, { ...structuredClone(step), scene: currentScene() });
        this.#withSteps(steps, "Replaced the step's scene.");
        this.#news.querySelector("button")?.focus();
      },
    };
    const fillIn = async () => {
      const form = await stepForm(step, actions);
      if (step === this.#draft.steps[chosen]) fill(this.#form, form);
    };
    telling(fillIn, (message) => fill(this.#form, h("p", { class: "warning" }, message)));
  }
}
