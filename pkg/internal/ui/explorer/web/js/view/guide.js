// The rules in brief, for someone who has never seen the game.

/** @import {Board, MoveKind, View} from "../types.js" */
import { h } from "../../preact/preact.js";
import { catalogue, familyOf, inPageWords, lookOf, optionsInEffect, titleOf } from "../catalogue.js";
import { drawn } from "../draw/picture.js";
import { capitalise } from "../format.js";

const QUANTUM_IDEA =
  "Each turn, play two moves at once, which splits the game into worlds, or collapse an earlier pair to one move. You must win in every world.";

/**
 * The game in a few sentences.
 * @param {Board} board
 */
export function ideaOf(board) {
  return [lookOf(board).idea, board.world_count && QUANTUM_IDEA].filter(Boolean).join(" ");
}

/** @type {View} */
export function guideView({ position: { game, options: chosen, about, board } }) {
  const family = familyOf(game);
  const options = optionsInEffect(family, chosen);
  const samples = catalogue.samples[board.style];
  const key = (lookOf(board).key ?? []).map(({ meaning }, i) => h("li", {}, drawn(samples[i]), meaning));
  return [
    h("h2", {}, "How to play"),
    h("p", { class: "quiet" }, capitalise(family.summary)),
    h("div", { class: "kinds" }, about.move_kinds.map(kindCard)),
    key.length > 0 && h("h2", {}, "Reading the board"),
    key.length > 0 && h("ul", { class: "key" }, key),
    options.length > 0 && h("h2", {}, "Settings"),
    h(
      "dl",
      { class: "options" },
      options.flatMap((option) => [h("dt", {}, titleOf(option)), h("dd", {}, inPageWords(option.usage, family))]),
    ),
  ];
}

/** @param {MoveKind} kind */
function kindCard({ name, help, example, own_reading }) {
  return h(
    "article",
    {},
    h("h3", {}, capitalise(name), example && h("code", {}, example)),
    h("p", {}, help),
    own_reading && h("p", { class: "reading" }, h("strong", {}, "Our own reading: "), own_reading),
  );
}
