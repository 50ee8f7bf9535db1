// Draws values. The first player's part is plain and on the left, a draw is
// hollow, and the second player's part is striped.

/** @import {Move, Odds, Position, Value} from "../types.js" */
import { h } from "../../preact/preact.js";
import { capitalise, isStarred } from "../format.js";

/** @param {Odds} odds */
export function bar({ win, draw, loss }) {
  const parts = Object.entries({ win, draw, loss }).filter(([, share]) => share > 0);
  return h(
    "span",
    { class: "bar", "aria-hidden": "true" },
    parts.map(([name, share]) => h("span", { class: name, style: { "--share": share } })),
  );
}

/**
 * A move's value in a word or a figure, if it has one.
 * @param {Move} move
 * @param {Position} position
 */
export function hint(move, position) {
  const starred = isStarred(move, position);
  return move.value && h("span", { class: starred ? "hint best" : "hint" }, starred && "★ ", move.value.brief);
}

/**
 * A result in words, in the colour of the player whom it favours.
 * @param {string} words
 * @param {number} lead Above 0 for the first player, and below for the second.
 */
export function result(words, lead) {
  return h("span", { class: "score", "data-winner": lead === 0 ? "" : Number(lead < 0) }, capitalise(words));
}

/**
 * A bar with its three figures, or a score in words.
 * @param {Value} value
 */
export function gauge(value) {
  if ("score" in value) return result(value.summary, value.score);
  const { exact, percent } = value;
  return h(
    "span",
    {
      class: "gauge",
      role: "img",
      "aria-label": value.summary,
      title: `Exactly ${exact.win}, ${exact.draw} and ${exact.loss}`,
    },
    bar(value),
    h(
      "span",
      { class: "figures" },
      [percent.win, percent.draw, percent.loss].map((figure) => h("span", {}, figure)),
    ),
  );
}
