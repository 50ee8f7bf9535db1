// The page's URL. Its query is that of the API, with all else that a link must carry.

/** @import {Address, Family} from "./types.js" */
import { catalogue, familyOf } from "./catalogue.js";

const SIDES = ["first", "second"];

/**
 * Parameters that mean nothing here are passed over, as chat programs add their own.
 * @param {string} query
 * @returns {Address}
 */
export function readAddress(query) {
  const given = Object.fromEntries(new URLSearchParams(query));
  /** @param {Family} family */
  const optionsOf = ({ options }) => options.filter(({ name }) => name in given).map(({ name }) => [name, given[name]]);
  const likeliest = catalogue.games.reduce((a, b) => (optionsOf(b).length > optionsOf(a).length ? b : a));
  const game = given.game || likeliest.name;
  const options = Object.fromEntries(optionsOf(familyOf(game.toLowerCase())));
  const named = given.game || given.moves || Object.keys(options).length > 0;
  const { home } = catalogue;
  const side = SIDES.indexOf(given.solver);
  return {
    ...(named
      ? { game, options, moves: words(given.moves) }
      : { game: home.game, options: home.options, moves: words(home.position) }),
    ahead: words(given.ahead),
    solver: side === 0 || side === 1 ? side : null,
    gentle: given.strength === "gentle",
    hints: given.hints !== "off",
    review: given.review === "on",
    explain: given.explain === "standard" || given.explain === "rotated" ? given.explain : "",
  };
}

function words(text = "") {
  return text.split(" ").filter(Boolean);
}

/**
 * The page's query for an address, without what is at its default.
 * @param {Address} address
 */
export function writeAddress({ game, options, moves, ahead, solver, gentle, hints, review, explain }) {
  const changed = familyOf(game).options.filter(
    (option) => (options[option.name] ?? option.default) !== option.default,
  );
  const rest = {
    moves: moves.join(" "),
    ahead: ahead.join(" "),
    solver: solver !== null && SIDES[solver],
    strength: solver !== null && gentle && "gentle",
    hints: !hints && "off",
    review: review && "on",
    explain,
  };
  const query = new URLSearchParams({ game });
  for (const { name } of changed) query.set(name, options[name]);
  for (const [name, value] of Object.entries(rest)) if (value) query.set(name, value);
  // Chat programs take a final dot for the end of the sentence.
  return (
    "?" +
    String(query)
      .replace(/%(40|2F|3A)/g, decodeURIComponent)
      .replace(/\.$/, "%2E")
  );
}

/**
 * The whole game, with the moves that were stepped back over.
 * @param {Address} address
 */
export function lineOf({ moves, ahead }) {
  return [...moves, ...ahead];
}
