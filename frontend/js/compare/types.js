/**
 * @typedef {object} Tab
 * @property {Element[]} elements
 * @property {() => Result | null} result what it has to show so far, for exports
 *
 * @typedef {Scores | Curves | Plots} Result
 * @typedef {{kind: "scores", caption: string, tables: import("./score-table.js").Row[][]}} Scores
 * @typedef {{kind: "plots", caption: string, plots: Plotted[], keys: import("./legend.js").Key[]}} Plots
 *
 * @typedef {object} Curves
 * @property {"curves"} kind
 * @property {string} caption
 * @property {string} name
 * @property {import("../blocks/chart.js").Chart} chart
 * @property {Element} element that holds it
 * @property {{model: string, words: string, plots: Plotted[]}} [setting] the value in force, and the model's picture at it once that has come
 *
 * @typedef {object} Plotted
 * @property {string} name
 * @property {string} text
 * @property {import("../state/types.js").Task} task
 * @property {import("../state/types.js").Fit} fit
 * @property {import("../plot/frame.js").Frame} frame
 */

export {};
