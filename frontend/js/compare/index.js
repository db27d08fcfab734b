/** The Compare view. */

export function startCompare() {}
