// What the server says once about its games: their options and how their boards look.

/** @import {Board, Catalogue, Look} from "./types.js" */
import { get } from "./api.js";

/** @type {Catalogue} */
export let catalogue;

export async function loadCatalogue() {
  catalogue = await get("games");
}

/**
 * The game of that name, or else the default one.
 * @param {string} game
 */
export function familyOf(game) {
  return catalogue.games.find(({ name }) => name === game) ?? catalogue.games[0];
}

/**
 * @param {Board} board
 * @returns {Look}
 */
export function lookOf({ style }) {
  return Object.hasOwn(catalogue.looks, style) ? catalogue.looks[style] : { grid: "tiles", marks: "letters" };
}
