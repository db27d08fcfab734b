/** The server's list of models, sets and limits. The page knows no model but through this. */

/** @import {Task} from "./types.js" */

/**
 * @typedef {object} Control
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {"panel" | "main" | "more" | "hidden"} place
 * @property {any} start
 * @property {string | null} [sklearn] what scikit-learn calls it
 * @property {Partial<Record<"ge" | "gt" | "le" | "lt", number>>} [allowed] the bounds of a typed value
 * @property {{low: number, high: number, whole: boolean, log: boolean}} [slider]
 * @property {{value: any, label: string}[]} [options]
 * @property {Record<string, any[]>} [when]
 * @property {string} [custom]
 * @property {string[]} [resets]
 * @property {boolean} [by_hand] a value that is neither its start nor an option belongs to these points and this seed
 * @property {number} [y_power] in regression it is in the units of y, to this power
 * @property {boolean} [random] any value but its start draws random numbers
 * @property {string[]} [class_keys] the keys under which its value holds names of classes
 *
 * @typedef {object} Variant
 * @property {string} blurb
 * @property {Control[]} controls
 * @property {{id: string, title: string, slow: boolean, looks_at?: string[]}[]} topics
 * @property {{field: string, label: string, percent: boolean, digits: number} | null} progress
 * @property {{wall: Task, params: Record<string, any>, seed: number}[]} starts the panels that walls start with
 * @property {{field: string, label: string}[]} figures those of the summary that a lesson's goal may name
 * @property {boolean} random
 * @property {boolean} combines
 * @property {boolean} [missing] it only stands in for one that a scene names
 *
 * @typedef {{parametric: boolean, complexity: number}} Place on the map of models; complexity runs from 1 to 5
 * @typedef {{own?: boolean, revision?: string}} Owned `revision` changes with any code of a person's that the model runs
 * @typedef {{id: string, title: string, place: Place, tasks: Partial<Record<Task, Variant>>} & Owned} Model
 * @typedef {{revision: string, trouble: string | null, file: {name: string, id: string} | null, edition: number | null}} Lab what a person started the server with
 * @typedef {{id: string, title: string, regression: boolean, preview: {x: number[], y: number[], label: string[]}}} Sample
 */

/** @type {{models: Model[], samples: Sample[], limits: Record<string, number>, lab?: Lab}} */
export const catalog = { models: [], samples: [], limits: {} };

/** @param {{model: string}} panel */
export const modelOf = (panel) => /** @type {Model} */ (catalog.models.find((model) => model.id === panel.model));

/** @param {{model: string, task: Task}} panel */
export const variantOf = (panel) => /** @type {Variant} */ (modelOf(panel).tasks[panel.task]);
