// The rules in brief, for someone who has never seen the game.

/** @import {Board, Catalogue, MarkStyle, MoveKind, Position} from "../types.js" */
import { html } from "../dom.js";
import { picture } from "../draw/picture.js";
import { capitalise } from "../format.js";

/**
 * The key to each style of board: a sample mark, and what it means.
 * @type {Record<string, [MarkStyle, string, string][]>}
 */
const KEYS = {
  dice: [
    ["solid", "X", "Classical: it is on this square"],
    ["half", "X", "In superposition: here, or at the other end of its dashed line"],
    ["entangled", "X", "Entangled: it may have swapped along the wavy line"],
    ["cancelled", "X", "Part of a cancelling move, along the dotted line"],
    ["locked", "X", "Locked by an observation"],
  ],
  goff: [
    ["half", "x5", "A small mark: move 5 is here, or at the other end of its line"],
    ["cycle", "x5", "A small mark on a cycle, which must now collapse"],
    ["solid", "X5", "A classical mark: only these make lines"],
  ],
};

/** @type {Record<string, string>} */
const IDEAS = {
  dice: "Tic-tac-toe in which a piece can be on two squares at once. Once every square is covered, chance settles where each piece is, and only then does a line win.",
  goff: "Tic-tac-toe in which every move marks two squares. When the marks form a cycle they collapse, each to one square, and only those make lines.",
};
const QUANTUM_IDEA =
  "Each turn you play two moves at once, which splits the game into worlds, or you collapse an earlier pair to one of its moves. To win, you must win in every world.";

/**
 * The game in two sentences, if its style of board is known.
 * @param {Board} board
 */
export function ideaOf(board) {
  if (board.world_count) return QUANTUM_IDEA;
  return Object.hasOwn(IDEAS, board.style) ? IDEAS[board.style] : "";
}

/**
 * @param {Catalogue} catalogue
 * @param {Position} position
 */
export function guideView({ games }, { game, about, board }) {
  const { summary = "", options = [] } = games.find(({ name }) => name === game) ?? {};
  const key = Object.hasOwn(KEYS, board.style) ? KEYS[board.style] : [];
  return [
    html("h2", {}, "How to play"),
    html("p", { class: "quiet" }, capitalise(summary)),
    html("p", {}, ideaOf(board)),
    html("div", { class: "kinds" }, about.move_kinds.map(kindCard)),
    key.length > 0 && html("h2", {}, "Reading the board"),
    key.length > 0 && html("ul", { class: "key" }, key.map(([style, text, meaning]) => html("li", {}, picture(sample(board, style, text)), meaning))),
    options.length > 0 && html("h2", {}, "Options"),
    html("dl", { class: "options" }, options.flatMap(({ name, usage }) => [html("dt", {}, name), html("dd", {}, capitalise(usage.replaceAll("`", "")))])),
  ];
}

/** @param {MoveKind} kind */
function kindCard({ name, help, example, own_reading }) {
  return html(
    "article",
    {},
    html("h3", {}, capitalise(name), example && html("code", {}, example)),
    html("p", {}, help),
    own_reading && html("p", { class: "reading" }, html("strong", {}, "Our own reading: "), own_reading),
  );
}

/**
 * @param {Board} board
 * @param {MarkStyle} style
 * @param {string} text
 * @returns {Board}
 */
function sample(board, style, text) {
  return { style: board.style, rows: 1, cols: 1, status: "", cells: [{ name: "sample", marks: [{ player: 0, style, text }] }] };
}
