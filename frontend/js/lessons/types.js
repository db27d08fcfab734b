/**
 * A lesson once it has been read. docs/lessons.md describes the file.
 *
 * @typedef {Record<string, any>} Stored a scene as JSON, perhaps with a `recipe` in place of its points
 * @typedef {string | number | boolean | null} Operand
 * @typedef {[Operand, string, Operand, number]} Condition left, comparison, right, margin
 * @typedef {Record<string, any>} Facts everything that a reference can name
 *
 * @typedef {object} Question
 * @property {"choice" | "number" | "text"} kind
 * @property {string} text
 * @property {number | string | null} answer the right number, or a reference to it
 * @property {number} tolerance
 * @property {string} feedback on a number or a written answer
 * @property {Stored | null} reveal
 * @property {{text: string, feedback: string, right: boolean}[]} choices
 * @property {boolean} predicts whether the controls wait for the answer
 * @property {Condition[]} claims what the right answer rests on
 *
 * @typedef {object} Challenge
 * @property {{text: string, when: Condition[]}[]} goals
 * @property {{text: string, when: Condition[]}[]} rules must hold throughout; the text of a broken one is the refusal
 * @property {string[]} free settings that may change, besides the step's controls
 * @property {string} hint
 * @property {string} done
 *
 * @typedef {object} Step
 * @property {string} id by which a homework's answers find it
 * @property {string} edition in a handout, what the lecturer's copy of it was like
 * @property {number} marks
 * @property {boolean} personal whether its points depend on the student's id
 * @property {string} title
 * @property {string} text
 * @property {Stored} scene
 * @property {Stored | null} revealed the scene once the question is answered, if it is another
 * @property {import("./formula.js").Formula[]} formulas
 * @property {string[][]} table the first row names the columns
 * @property {string[]} controls each `panel.setting`
 * @property {string[]} tools
 * @property {boolean} timeline
 * @property {any} compare a tab of the Compare view, or null
 * @property {Question | null} question
 * @property {Challenge | null} challenge
 * @property {Condition[]} claims what the text rests on
 *
 * @typedef {{title: string, summary: string, homework: {id: string, handout: boolean} | null, steps: Step[]}} Lesson
 */

export {};
