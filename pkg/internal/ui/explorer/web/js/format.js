// Small helpers for text. Values come from the server already in words.

/** @import {About, Move, Position} from "./types.js" */

const naturally = new Intl.Collator("en", { numeric: true });

/**
 * @param {number} n
 * @param {string} noun
 */
export function count(n, noun) {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capitalise(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Whether a move gets a star. Where every move is as good as another, none does.
 * @param {Move} move
 * @param {Position} position
 */
export function isStarred({ best = false }, { moves }) {
  return best && !moves.at(-1)?.best;
}

/**
 * The name of a move's kind, with the move's own label if it has one.
 * @param {Move} move
 * @param {About} about
 */
export function caption(move, about) {
  const kind = about.move_kinds.find(({ id }) => id === move.kind)?.name ?? move.kind;
  return capitalise(move.label || kind);
}

/**
 * Moves in an order that says nothing of their values.
 * @param {Move[]} moves
 */
export function byName(moves) {
  return moves.toSorted((a, b) => naturally.compare(a.move, b.move));
}
