// The page's URL, whose query is that of the API with `solver` and `hints` added.

/** @import {Address} from "./types.js" */
import { positionQuery } from "./api.js";
import { catalogue, familyOf } from "./catalogue.js";

const SIDES = ["first", "second"];

/**
 * @param {string} query
 * @returns {Address}
 */
export function readAddress(query) {
  const { home } = catalogue;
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
 * The page's query for an address, without the options that are at their defaults.
 * @param {Address} address
 */
export function writeAddress(address) {
  const query = positionQuery(address);
  for (const option of familyOf(address.game).options) {
    if (query.get(option.name) === option.default) query.delete(option.name);
  }
  if (address.solver !== null) query.set("solver", SIDES[address.solver]);
  if (!address.hints) query.set("hints", "off");
  return "?" + String(query).replace(/%(40|2F|3A)/g, decodeURIComponent);
}
