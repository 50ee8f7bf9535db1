// Draws values. The first player's part is plain and on the left, a draw is
// hollow, and the second player's part is striped.

/** @import {About, Move, Odds, Position, Value} from "../types.js" */
import { html } from "../dom.js";
import { brief, describe, isStarred, percent } from "../format.js";

/** @param {Odds} odds */
export function bar({ win, draw, loss }) {
  const parts = Object.entries({ win, draw, loss }).filter(([, share]) => share > 0);
  return html("span", { class: "bar", "aria-hidden": "true" }, parts.map(([name, share]) => html("span", { class: name, "--share": share })));
}

/**
 * A move's value in a word or a figure, if it has one.
 * @param {Move} move
 * @param {Position} position
 */
export function hint(move, position) {
  const starred = isStarred(move, position);
  return move.value && html("span", { class: starred ? "hint best" : "hint" }, starred && "★ ", brief(move.value, position));
}

/**
 * A bar with its three figures, or a score in words.
 * @param {Value} value
 * @param {About} about
 */
export function gauge(value, about) {
  if ("score" in value) {
    return html("span", { class: "score", "data-winner": value.score === 0 ? "" : Number(value.score < 0) }, describe(value, about));
  }
  const { win, draw, loss } = value.exact;
  return html(
    "span",
    { class: "gauge", role: "img", "aria-label": describe(value, about), title: `Exactly ${win}, ${draw} and ${loss}` },
    bar(value),
    html("span", { class: "figures" }, [value.win, value.draw, value.loss].map((share) => html("span", {}, percent(share)))),
  );
}
