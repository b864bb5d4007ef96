// What the page for one answer is given.

/** @import { Row } from "#format/types.js" */
/** @import { Part } from "#widgets/types.js" */

/** @typedef {{message: string, index: number | null, column: string, node: string | null}} Finding */

/** @typedef {{name: string, seen: number, page: string, x: number, y: number, comment: string}} Pin */

/**
 * A script on paper. Lengths are in points, but a pin's are shares of its page.
 * @typedef {object} Script
 * @property {[number, number]} size
 * @property {{key: string, number: number, isForThis: boolean}[]} pages An extra page has the number 0.
 * @property {[[number, number], [number, number]] | null} place Where the answer starts and ends: a page, and how far down.
 * @property {{page: string, centre: [number, number], state: string}[]} boxes Those that are not empty.
 * @property {Pin[]} pins
 * @property {boolean} lacksItsPage
 * @property {boolean} isShort
 */

/**
 * @typedef {object} Answer
 * @property {Part} part
 * @property {string} student A token.
 * @property {string} judged Stands for the student's answer.
 * @property {Row[]} rows
 * @property {Row[]} key
 * @property {Finding[]} findings
 * @property {import("#widgets/types.js").Piece[]} comment
 * @property {number} seenMark The id of the decision that the page shows, or 0.
 * @property {number} seenMend
 * @property {Record<string, string[]>} excludes For each rubric item, those that cannot be given with it.
 * @property {Record<string, number>} others The identical answers, each with the id of its decision.
 * @property {Script | null} script
 */

export {};
