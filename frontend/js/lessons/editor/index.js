/** The lecturer's editor: a dialog over the playground, which is where the scenes are made. */

import { chooseFile } from "../../importing/chooser.js";
import { removeButton } from "../../keeping/remove-button.js";
import { Unreadable } from "../../keeping/shapes.js";
import * as storage from "../../keeping/storage.js";
import { showDialog } from "../../lib/dialog.js";
import { button, fill, h, part } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { icon, iconButton } from "../../lib/icons.js";
import { wallPanels } from "../../state/scene.js";
import { jsonIn, LIMITS } from "../format.js";
import { telling } from "../library.js";
import { loadMarking } from "../marking/load.js";
import { outline } from "../scenes.js";
import { currentScene, draftFrom, newStep, OpenDraft, putOnPage, replaceScene, savedDrafts } from "./draft.js";
import { labelled, line, select } from "./fields.js";
import { copyLink, preview, saveFile, saveOwnCopy } from "./handout.js";
import { homeworkSwitch } from "./homework-form.js";
import { stepForm } from "./step-form.js";
import { checked, StepFault, vetted } from "./vetting.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Draft, DraftStep} from "./draft.js" */

const INTRO =
  "Set up the page as students should see it: points, models, settings. Then add it as a step, and write its text. " +
  "Close this window to set up the next; your draft is kept.";
const UNSAVED = "This browser cannot store the draft. Save it as a file before you close this tab.";

/** Once the editor has been used, it stays one click away. */
const shortcut = button({ id: "editor-button", onclick: () => showEditor() }, "Edit lesson");
let chosen = 0;

/** @type {Editor | undefined} */
let editor;

export function showEditor() {
  if (!editor?.dialog.open) editor = new Editor();
}

class Editor {
  #open = OpenDraft.latest();
  #drafts = h("div", { class: "row" });
  #cover = h("div", { class: "form" });
  #list = h("ol", { "aria-label": "Steps" });
  #form = h("div", { class: "step-form" });
  #news = h("p", { class: "news", role: "status" });
  #add = button({ class: "primary", onclick: () => this.#addStep() }, icon("plus"), "Add the current scene as a step");
  #handouts = [
    this.#action("Preview", () => this.#preview()),
    this.#action("Save as a file", () => this.#handOut(saveFile)),
    this.#action("Copy a link", () => this.#handOut(copyLink)),
  ];

  #unsaved = h("p", { class: "warning", role: "status" });
  /** Rises with each form that is asked for, so that one whose figures arrive late is dropped. */
  #turn = 0;
  /** Ends with the next change to the draft, which outdates what is being handed out and what was said of it. @type {AbortController | null} */
  #handing = null;

  constructor() {
    const take = (/** @type {File} */ file) => this.#attempt(async () => this.#start(draftFrom(await jsonIn(file))));
    const fromFile = this.#action("Edit a file", () => chooseFile(".json", take));
    const fresh = this.#action("New lesson", () => this.#start());
    const side = h("div", { class: "form outline" }, this.#drafts, this.#cover, this.#list, this.#add, this.#unsaved);
    const footer = h("footer", {}, fresh, fromFile, this.#news, ...this.#handouts);
    this.dialog = showDialog("Make a lesson", h("div", { class: "columns" }, side, this.#form), footer);
    this.dialog.id = "lesson-editor";
    // Fields change the draft in place, and these events reach the dialog afterwards.
    for (const type of ["input", "change", "click"]) this.dialog.addEventListener(type, () => this.#save());
    this.#form.addEventListener("input", () => this.#showList());
    const closing = new AbortController();
    this.dialog.addEventListener("close", () => {
      closing.abort();
      this.#withdraw();
    });
    storage.whenOtherTabChanges((key) => this.#followOtherTab(key), closing.signal);
    part("lessons-button").after(shortcut);
    this.#showAll();
  }

  get #draft() {
    return this.#open.draft;
  }

  /** @param {Child[]} news */
  #say(...news) {
    fill(this.#news, ...news);
  }

  /** @param {() => unknown} run */
  #attempt(run) {
    this.#say();
    const showingStep = async () => {
      try {
        await run();
      } catch (error) {
        if (error instanceof StepFault && error.index !== chosen) this.#switchTo(this.#open, error.index);
        throw error;
      }
    };
    return telling(showingStep, (message) => this.#say(h("span", { class: "warning" }, message)));
  }

  #withdraw() {
    if (this.#handing) this.#say();
    this.#handing?.abort();
    this.#handing = null;
  }

  /** @param {(draft: Draft, lesson: import("../types.js").Lesson) => Child[] | Promise<Child[]>} way returns what to say */
  async #handOut(way) {
    this.#save();
    this.#withdraw();
    this.#handing = new AbortController();
    const { signal } = this.#handing;
    const draft = structuredClone(this.#draft);
    try {
      const { lesson, untried } = await vetted(draft, (news) => signal.aborted || this.#say(news), signal);
      const news = signal.aborted ? [] : await way(draft, lesson);
      const advice = `Try step ${untried.join(", ")} in Preview: only a person can solve it.`;
      if (!signal.aborted) this.#say(...news, untried.length > 0 && h("span", { class: "help" }, advice));
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  /** @param {string} label @param {() => unknown} run */
  #action(label, run) {
    return button({ class: "outlined", onclick: () => this.#attempt(run) }, label);
  }

  #save() {
    if (!this.#open.save()) return;
    this.#withdraw();
    this.#showDrafts();
  }

  /** Every change is saved at once, so the other tab's draft has all of this one's. @param {string} key */
  #followOtherTab(key) {
    if (key === this.#open.slot.key && storage.read(key) !== null) this.#switchTo(new OpenDraft(key), chosen);
  }

  /** @param {OpenDraft} open */
  #switchTo(open, step = 0) {
    this.#withdraw();
    this.#open = open;
    chosen = step;
    this.#say();
    this.#showAll();
  }

  /** Start another draft. @param {Draft} [content] */
  #start(content) {
    const { title } = this.#draft;
    const isKept = this.#open.slot.text !== null;
    const open = new OpenDraft();
    Object.assign(open.draft, content);
    open.save();
    this.#switchTo(open);
    if (isKept) this.#say(`“${title}” is kept among your drafts.`);
  }

  /** Say what was done to a step, and offer to take back that alone. @param {string} news @param {DraftStep} step @param {() => unknown} takeBack */
  #offerUndo(news, step, takeBack) {
    const undo = () => {
      takeBack();
      if (this.#draft.steps.includes(step)) chosen = this.#draft.steps.indexOf(step);
      this.#say();
      this.#showAll();
      this.#add.focus();
    };
    const offer = button({ class: "link", onclick: undo }, "Undo");
    this.#withdraw();
    this.#say(news, offer);
    this.#showAll();
    offer.focus();
  }

  #addStep() {
    const { steps } = this.#draft;
    chosen = steps.length;
    steps.push(newStep(steps.length + 1));
    this.#showAll();
  }

  /** @param {number} by */
  #move(by) {
    const { steps } = this.#draft;
    steps.splice(chosen + by, 0, ...steps.splice(chosen, 1));
    chosen += by;
    this.#showAll();
    const row = this.#list.children[chosen].querySelectorAll("button");
    const same = row[by < 0 ? 1 : 2];
    (same.disabled ? row[0] : same).focus();
  }

  #remove() {
    const { steps } = this.#draft;
    const place = chosen;
    const [step] = steps.splice(place, 1);
    this.#offerUndo(`Deleted step ${place + 1}.`, step, () => steps.splice(place, 0, step));
  }

  /** @param {DraftStep} step */
  #replaceScene(step) {
    const { scene, controls } = step;
    const reveal = step.question?.reveal;
    replaceScene(step);
    this.#offerUndo("Replaced the step's scene.", step, () => {
      step.scene = scene;
      if (step.question) step.question.reveal = reveal;
      step.controls = [...new Set([...controls, ...step.controls])];
    });
  }

  /** @param {DraftStep} step @param {boolean} take the settings on the page, or have no reveal */
  #setReveal(step, take) {
    const { panels } = currentScene();
    const models = (/** @type {{id: number, model: string}[]} */ all) => all.map(({ id, model }) => id + model).join();
    if (take && models(panels) !== models(wallPanels(outline(step.scene)))) {
      throw new Unreadable(
        "The page has other models than this step. Put the step on the page, and change its settings.",
      );
    }
    const params = Object.fromEntries(panels.map(({ id, params }) => [id, params]));
    step.question.reveal = take ? { params } : null;
    this.#showForm();
  }

  async #mark() {
    const lesson = await checked(this.#draft);
    const marking = await loadMarking();
    this.dialog.close();
    marking?.markAgainst(lesson, "your draft");
  }

  async #preview() {
    await preview(this.#open, chosen, showEditor);
    this.dialog.close();
  }

  #showAll() {
    const { steps } = this.#draft;
    chosen = Math.max(Math.min(chosen, steps.length - 1), 0);
    const own = [
      this.#action("Save your copy", () => saveOwnCopy(this.#draft)),
      this.#action("Mark", () => this.#mark()),
    ];
    const homework = homeworkSwitch(this.#draft, own, () => this.#showForm());
    fill(this.#cover, labelled("Lesson title", line(this.#draft, "title", LIMITS.title)), homework);
    this.#add.disabled = steps.length >= LIMITS.steps;
    for (const handout of this.#handouts) handout.disabled = steps.length === 0;
    this.#showDrafts();
    this.#showList();
    this.#showForm();
  }

  #showDrafts() {
    const { key } = this.#open.slot;
    const all = savedDrafts();
    if (!all.some((saved) => saved.key === key)) all.push({ key, draft: this.#draft });
    const options = all.map(({ key, draft }) => ({
      value: key,
      label: `${draft.title} (${count(draft.steps.length, "step")})`,
    }));
    /** @param {OpenDraft} open */
    const show = (open) => {
      this.#switchTo(open);
      (this.#drafts.querySelector("select") ?? this.#add).focus();
    };
    const picker = select(options, key, (other) => show(new OpenDraft(other)));
    const remover = removeButton("this draft", () => {
      storage.remove(key);
      show(OpenDraft.latest());
    });
    this.#drafts.hidden = all.length === 1 && this.#open.slot.text === null;
    fill(this.#drafts, labelled("Your drafts", picker), remover);
    fill(this.#unsaved, storage.isHeld(key) && UNSAVED);
  }

  #showList() {
    const { steps } = this.#draft;
    const up = iconButton("back", "Move the step up", () => this.#move(-1));
    const down = iconButton("forward", "Move the step down", () => this.#move(1));
    up.disabled = chosen === 0;
    down.disabled = chosen === steps.length - 1;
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
    const turn = ++this.#turn;
    const step = this.#draft.steps[chosen];
    fill(this.#form, !step && h("p", { class: "intro" }, INTRO));
    if (!step) return;
    const actions = {
      /** @param {import("../../state/types.js").Scene} scene */
      show: (scene) => {
        putOnPage(scene);
        this.dialog.close();
      },
      replace: () => this.#replaceScene(step),
      reveal: (/** @type {boolean} */ take) => this.#attempt(() => this.#setReveal(step, take)),
      again: () => this.#showForm(),
    };
    const fillIn = async () => {
      const form = await stepForm(step, Boolean(this.#draft.homework), actions);
      if (turn === this.#turn) fill(this.#form, form);
    };
    telling(fillIn, (message) => fill(this.#form, h("p", { class: "warning" }, message)));
  }
}
