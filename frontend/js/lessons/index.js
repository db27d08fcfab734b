/** Guided lessons. */

export function startLessons() {}
