// What the server says once about its games: their options and how their boards look.

/** @import {Board, Catalogue, Family, Look, Option} from "./types.js" */
import { get } from "./api.js";
import { capitalise } from "./format.js";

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

/** @param {Option} option */
export function titleOf({ title, name }) {
  return title ?? capitalise(name.replaceAll("-", " "));
}

/**
 * The options that have an effect, given the values of the others.
 * @param {Family} family
 * @param {Record<string, string>} chosen
 */
export function optionsInEffect({ options }, chosen) {
  const values = { ...Object.fromEntries(options.map((option) => [option.name, option.default])), ...chosen };
  return options.filter(({ needs = {} }) =>
    Object.entries(needs).every(([name, allowed]) => allowed.includes(values[name])),
  );
}

/**
 * Puts a message that was written for the command line into the words of the page.
 * @param {string} message
 * @param {Family} family
 */
export function inPageWords(message, { options }) {
  const names = new Map([
    ["game", "the game"],
    ["moves", "the moves played"],
    ["memory", "the server's memory"],
  ]);
  for (const option of options) names.set(option.name, `“${titleOf(option)}”`);
  const plain = message
    .replace(/\bpass (--[a-z-]+) (\d\w*)/g, "set $1 to $2")
    .replace(/\bpass (?=(fewer )?--)/g, "set ")
    .replace(/--([a-z-]+)/g, (flag, name) => names.get(name) ?? flag);
  return capitalise(plain.replace(/`(\w+)`/g, "$1"));
}
