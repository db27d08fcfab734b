/** Keeping scenes: autosave, links and files. */

/** @param {() => Promise<import("../state/types.js").Scene>} fresh makes the scene of a first visit */
export const openingScene = (fresh) => fresh();

export function startKeeping() {}
