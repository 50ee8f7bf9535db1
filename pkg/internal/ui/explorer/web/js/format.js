// Values and moves in words.

/** @import {About, Move, Position, Score, Value} from "./types.js" */

/**
 * Rounds halves up, as the command line does: 17/32 is 53.13%.
 * @param {number} chance
 * @param {number} places
 */
export function percent(chance, places = 2) {
  const scale = 10 ** places;
  return `${(Math.round(chance * 100 * scale + 1e-9) / scale).toFixed(places)}%`;
}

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

/** @param {Score} value */
function margin({ score, exact }) {
  return Math.abs(score) === 1 ? "" : ` by ${exact.score.replace("-", "").replace(/^1\/2$/, "½")}`;
}

/**
 * @param {Value} value
 * @param {About} about
 */
export function describe(value, { players, horizon }) {
  if (!("score" in value)) {
    return `${players[0]} wins ${percent(value.win)}, draw ${percent(value.draw)}, ${players[1]} wins ${percent(value.loss)}`;
  }
  if (value.score === 0) return horizon ? "Drawn or undecided" : "Draw";
  return `${players[value.score > 0 ? 0 : 1]} wins${margin(value)}`;
}

/**
 * A value from the mover's side, short enough for a square.
 * @param {Value} value
 * @param {Position} position
 */
export function brief(value, { mover, about }) {
  if (!("score" in value)) return percent(mover === 0 ? value.win : value.loss, 1).replace(".0", "");
  if (value.score === 0) return about.horizon ? "undecided" : "draw";
  return (value.score > 0 === (mover === 0) ? "win" : "loss") + margin(value);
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
