// The page's URL, whose query is that of the API with `solver` and `hints` added.

/** @import {Address, Catalogue} from "./types.js" */

const SIDES = ["first", "second"];

/**
 * @param {string} query
 * @param {Catalogue} catalogue
 * @returns {Address}
 */
export function readAddress(query, { home }) {
  const { game = "", moves = "", solver = "", hints, ...options } = Object.fromEntries(new URLSearchParams(query));
  const side = SIDES.indexOf(solver);
  const named = game || moves || Object.keys(options).length > 0;
  return {
    ...(named ? { game, options, moves } : { game: home.game, options: home.options, moves: home.position }),
    solver: side === 0 || side === 1 ? side : null,
    hints: hints !== "off",
  };
}

/**
 * The API's query for an address.
 * @param {Address} address
 */
export function positionQuery({ game, options, moves }) {
  return new URLSearchParams({ game, ...options, ...(moves && { moves }) });
}

/**
 * The page's query for an address, without the options that are at their defaults.
 * @param {Address} address
 * @param {Catalogue} catalogue
 */
export function writeAddress(address, { games }) {
  const query = positionQuery(address);
  for (const option of games.find((family) => family.name === address.game)?.options ?? []) {
    if (query.get(option.name) === option.default) query.delete(option.name);
  }
  if (address.solver !== null) query.set("solver", SIDES[address.solver]);
  if (!address.hints) query.set("hints", "off");
  return "?" + String(query).replace(/%(40|2F|3A)/g, decodeURIComponent);
}
