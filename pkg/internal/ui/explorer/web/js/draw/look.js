// How each style of board is drawn and explained, as its game has told the server.

/** @import {Board, Catalogue, Look} from "../types.js" */

/** @type {Map<string, Look>} */
let looks = new Map();

/** @param {Catalogue} catalogue */
export function setLooks(catalogue) {
  looks = new Map(Object.entries(catalogue.looks));
}

/**
 * @param {Board} board
 * @returns {Look}
 */
export function lookOf({ style }) {
  return looks.get(style) ?? { grid: "tiles", marks: "letters" };
}
