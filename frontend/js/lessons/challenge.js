/** A challenge in the pane: its goals, its hint and the verdict. */

import { toStored } from "../keeping/format.js";
import * as storage from "../keeping/storage.js";
import { button, fill, h, set } from "../lib/dom.js";
import { scene, session } from "../state/store.js";
import { referencesIn } from "./conditions.js";
import { paragraphs, phrase, showFigures } from "./prose.js";
import { hasHiddenTest } from "./scenes.js";

/** @import {Challenge} from "./types.js" */
/** @import {Visit} from "./visit.js" */

const UNTESTED = "Is this your choice? The test points can judge it fairly only once.";
const SPENT = "You have seen the test score, so it could no longer judge this model fairly.";

/** The same for the same points, settings and threshold, also after a reload. */
function models() {
  const { points, panels } = toStored(scene);
  return storage.fingerprint(JSON.stringify([points, panels, scene.look?.threshold]));
}

/** @param {Challenge} challenge @param {() => unknown} restart @param {string | null} key under which the tested models are kept */
export function challengeView({ goals, hint, done }, restart, key) {
  const marks = goals.map(() => h("span", { class: "tick", role: "img", "aria-label": "Not yet" }));
  const items = goals.map(({ text }, i) => h("li", {}, marks[i], h("span", {}, ...phrase(text))));
  const outcome = h("div", { class: "feedback", role: "status", tabindex: -1 });
  const help = hint ? h("details", {}, h("summary", {}, "Hint"), ...paragraphs(hint)) : null;
  const element = h("div", { class: "challenge" }, h("ul", { "aria-label": "Goals" }, ...items), outcome, help);
  const tellsTestScore = referencesIn(done).some(({ path }) => path.includes(".test."));
  /** @type {string | null} */
  let said = null;
  /** The models that the hidden test points have judged. @type {string | null} */
  let tested = null;

  /** @param {Visit} visit */
  function praise(visit) {
    if (key) tested = storage.read(key);
    if (!tellsTestScore || !hasHiddenTest(visit.start) || tested === models())
      return { news: "done", says: phrase(done) };
    if (tested) return { news: "spent", says: [SPENT] };
    const test = () => {
      if (!visit.passed) return;
      tested = models();
      if (key) storage.write(key, tested, true);
      update(visit);
      outcome.focus({ preventScroll: true });
    };
    return { news: "untested", says: [UNTESTED, button({ class: "primary", onclick: test }, "See the test score")] };
  }

  /** @param {Visit} visit */
  function update(visit) {
    if (!visit.verdict || !visit.facts) return;
    const { met, foul, passed } = visit.verdict;
    for (const [i, mark] of marks.entries())
      set(mark, { "data-met": met[i], "aria-label": met[i] ? "Met" : "Not yet" });
    showFigures(/** @type {HTMLElement} */ (element.firstChild), visit.facts);
    if (help) showFigures(help, visit.facts);
    // A verdict takes room, so it waits until the hand has let go.
    if (session.gesturing || !visit.current) return;
    const solved = passed ? praise(visit) : null;
    const news = solved?.news ?? foul ?? "";
    const isNews = news !== said && said !== null;
    if (news !== said) {
      outcome.dataset.outcome = passed ? "right" : "wrong";
      if (help) help.hidden = passed;
      fill(
        outcome,
        solved && h("p", {}, h("strong", {}, "Solved. "), ...solved.says),
        foul && h("p", {}, ...phrase(foul), " ", button({ class: "link", onclick: restart }, "Start over")),
      );
    }
    said = news;
    showFigures(outcome, visit.facts);
    if (isNews && news) outcome.scrollIntoView({ block: "nearest" });
  }
  return { element, update };
}
