/** Who a student is, and which points are theirs. */

import { fingerprint } from "../../keeping/storage.js";

/** @import {Step, Stored} from "../types.js" */

export const LONGEST_ID = 60;

/** An id without what differs from one typing to the next: case, spaces, and the width of letters. @param {string} id */
export const studentKey = (id) =>
  id
    .normalize("NFKC")
    .replace(/[\s\p{C}]/gu, "")
    .toUpperCase();

/** How a scene's points were generated, if they were. @param {Stored} stored */
export const recipeOf = (stored) => stored.recipe ?? stored.source?.recipe;

/** The scene with a recipe in place of its points, and without what suited those points alone. @param {Stored} stored @returns {Stored} */
export function byRecipe(stored, seed = recipeOf(stored).seed) {
  const { points, view, anchors, source, ...rest } = stored;
  const { recipe, ...about } = source ?? {};
  return { ...rest, source: about, recipe: { ...recipeOf(stored), seed } };
}

/** A step as one student gets it. Steps that share their points still do. @param {Step} step @param {string} homework its id @param {string} student @returns {Step} */
export function stepFor(step, homework, student) {
  if (!step.personal) return step;
  /** @param {Stored} stored */
  const own = (stored) => {
    const hash = fingerprint(JSON.stringify([homework, studentKey(student), recipeOf(stored).seed ?? 0]));
    return byRecipe(stored, Number(hash.split(" ")[2]) >>> 1);
  };
  return { ...step, scene: own(step.scene), revealed: step.revealed && own(step.revealed) };
}
