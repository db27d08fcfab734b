/** Bringing a table in. */

export function startImporting() {}
