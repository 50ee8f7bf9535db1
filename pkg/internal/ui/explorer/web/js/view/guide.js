// The rules in brief, for someone who has never seen the game.

/** @import {Board, MoveKind, Position} from "../types.js" */
import { familyOf, lookOf } from "../catalogue.js";
import { html } from "../dom.js";
import { picture } from "../draw/picture.js";
import { capitalise } from "../format.js";

const QUANTUM_IDEA =
  "Each turn you play two moves at once, which splits the game into worlds, or you collapse an earlier pair to one of its moves. To win, you must win in every world.";

/**
 * The game in two sentences, if its look has them.
 * @param {Board} board
 */
export function ideaOf(board) {
  return board.world_count ? QUANTUM_IDEA : lookOf(board).idea;
}

/** @param {Position} position */
export function guideView({ game, about, board }) {
  const { summary, options } = familyOf(game);
  const key = (lookOf(board).key ?? []).map(({ style, text, meaning }) => {
    const square = picture({ style: board.style, rows: 1, cols: 1, status: "", cells: [{ name: "sample", marks: [{ player: 0, style, text }] }] });
    return html("li", {}, square, meaning);
  });
  return [
    html("h2", {}, "How to play"),
    html("p", { class: "quiet" }, capitalise(summary)),
    html("p", {}, ideaOf(board)),
    html("div", { class: "kinds" }, about.move_kinds.map(kindCard)),
    key.length > 0 && html("h2", {}, "Reading the board"),
    key.length > 0 && html("ul", { class: "key" }, key),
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
