/** Taking results away. */

export function startExporting() {}
