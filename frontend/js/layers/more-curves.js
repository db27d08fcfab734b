export const MORE = {};
/** @type {string[]} */
export const OVER = [];
