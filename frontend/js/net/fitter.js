/**
 * Keeps one panel's result in step with the scene.
 *
 * One fit is under way at a time. While a hand moves, each reply is shown and the newest state is sent
 * next, so the picture follows as fast as the server allows and never goes backwards. A request is dropped
 * if other data is loaded, or if it is slow and the hand has come to rest somewhere else.
 */

import { onAbort } from "../lib/dom.js";
import { modelOf } from "../state/catalog.js";
import { agreeOnClusterColors } from "../state/cluster-colors.js";
import { specOf, topicsOf } from "../state/panels.js";
import { resultOf, setResult } from "../state/results.js";
import { stepOf } from "../state/scene.js";
import { scene, session, show } from "../state/store.js";
import { fitOnWall } from "./wall.js";

/** @import {Panel, Scene, View} from "../state/types.js" */

/**
 * @typedef {object} Request
 * @property {Scene} scene
 * @property {Panel} panel
 * @property {string} model with the scene's points, everything that decides the fit
 * @property {import("./requests.js").Wanted} picture what is wanted of that fit
 * @property {boolean} [coarse] whether it went with a coarser picture and no steps, which is good enough until the hand lifts
 */

const PATIENCE = 200;
const COARSE = 128;

/** @param {Request | null} a @param {Request} b */
const sameModel = (a, b) =>
  a?.model === b.model && a.scene.points === b.scene.points && a.scene.classes === b.scene.classes;

/** @param {Request | null} a @param {Request} b */
const same = (a, b) =>
  sameModel(a, b) && JSON.stringify(a?.picture) === JSON.stringify(b.picture) && (session.gesturing || !a?.coarse);

export class Fitter {
  /** @type {Request | null} */ #wanted = null;
  /** @type {Request | null} */ #answered = null;
  /** @type {{request: Request, abort: AbortController, since: number} | null} */ #flying = null;
  #timer = 0;
  /** Whether it is waiting for the other panels of its last request. */
  #ahead = false;

  /** @param {number} id @param {AbortSignal} signal */
  constructor(id, signal) {
    this.id = id;
    onAbort(signal, () => this.#stop());
  }

  /** @param {Panel} panel @param {View & {resolution: number}} view */
  want(panel, view) {
    const look = panel.id === scene.chosen ? scene.look : null;
    const topic = topicsOf(panel).find(({ id }) => id === look?.topic);
    const explain = topic && !(topic.slow && session.gesturing) ? look : null;
    const at_step = stepOf(scene, panel.id);
    this.#wanted = {
      scene,
      panel,
      model: JSON.stringify([specOf(panel), scene.axes, modelOf(panel).revision]),
      picture: { view, at_step, probe: scene.probe, explain },
    };
    if (this.#answered && this.#answered.scene.source !== scene.source && !sameModel(this.#answered, this.#wanted)) {
      // The old picture may stay while a slider regenerates the set, but never lies under other data.
      const { recipe } = this.#answered.scene.source;
      if (!recipe || recipe.id !== scene.source.recipe?.id) this.#forget();
    }
    this.#advance();
  }

  /** Ask again, after the server has failed. */
  retry() {
    this.#forget();
    this.#advance();
  }

  #forget() {
    this.#answered = null;
    setResult(this.id, { fit: null, refusal: null });
  }

  #advance() {
    const wanted = this.#wanted;
    const flying = this.#flying;
    if (!wanted) return;
    clearTimeout(this.#timer);
    const current = same(this.#answered, wanted);
    if (current !== resultOf(this.id).current) setResult(this.id, { current });
    if (flying) {
      const otherData = flying.request.scene.source !== wanted.scene.source;
      if (!otherData && !current) {
        if (session.gesturing || sameModel(flying.request, wanted)) return;
        const patience = flying.since + PATIENCE - performance.now();
        if (patience > 0) {
          this.#timer = setTimeout(() => this.#advance(), patience);
          return;
        }
      }
      this.#abort();
    }
    if (!current && !this.#ahead) this.#send(wanted);
  }

  /** @param {Request} request */
  async #send(request) {
    const { scene: asked, panel } = request;
    const abort = new AbortController();
    this.#flying = { request, abort, since: performance.now() };
    const step = stepOf(asked, panel.id);
    const known = sameModel(this.#answered, request) ? resultOf(this.id).fit : null;
    const motion = step !== null && known?.step === step - 1 && !session.gesturing;
    const coarse = session.lagging && !known && panel.id !== scene.chosen;
    const view = coarse ? { ...request.picture.view, resolution: COARSE } : request.picture.view;
    const steps = known?.reply.steps ?? [];
    const omit_steps = steps.length > 0 || (coarse && !scene.together); // The timeline shows the chosen panel's.
    const wanted = { ...request.picture, view, omit_steps, motion };
    const answer = await fitOnWall({ ...asked, anchors: scene.anchors }, panel, wanted, abort.signal).catch((error) => {
      if (!abort.signal.aborted) throw error;
    });
    if (!answer || abort.signal.aborted) return;
    const { reply, refusal, others } = answer;
    if (reply) reply.steps ??= steps;
    if (reply?.anchors && !known) show({ anchors: { ...scene.anchors, [panel.id]: reply.anchors } });
    setResult(this.id, {
      fit: reply && { reply, scene: asked, step },
      refusal: refusal && { field: refusal.field, cause: refusal.message },
    });
    this.#answered = { ...request, coarse };
    this.#flying = null;
    this.#ahead = true;
    this.#advance();
    if (panel.task === "clustering") agreeOnClusterColors();
    await others;
    this.#ahead = false;
    this.#advance();
  }

  #abort() {
    this.#flying?.abort.abort();
    this.#flying = null;
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#abort();
    this.#wanted = null;
    setResult(this.id, null);
  }
}
