// The worlds of a quantumified position, and its quantum moves that are still open.

/** @import {Move, View} from "../types.js" */
import { html } from "../dom.js";
import { hint } from "../draw/bar.js";
import { picture } from "../draw/picture.js";
import { count } from "../format.js";
import { collapseOf } from "../picker.js";
import { playing } from "./board.js";

/** @type {View} */
export function worldsView(scene, actions) {
  const { world_count: total = 0, worlds = [], notes = [] } = scene.position.board;
  if (total < 2) return [];
  const shown = worlds.length < total ? ` The first ${worlds.length} are shown.` : "";
  return [
    html("h2", {}, count(total, "world")),
    html("p", { class: "quiet" }, `Each is one way that the game may have gone. A number on the board says how many hold that piece.${shown}`),
    // A note that names collapses says no more than the buttons below.
    ...notes.filter((note) => !note.includes("@")).map((note) => html("p", {}, note)),
    html("div", { class: "worlds", tabindex: 0 }, worlds.map((world) => html("figure", {}, picture(world), html("figcaption", {}, world.status)))),
    ...openMoves(scene, actions),
  ];
}

/** @type {View} */
function openMoves({ address, position }, actions) {
  const collapses = position.moves.filter(collapseOf).toSorted((a, b) => a.move.localeCompare(b.move, "en", { numeric: true }));
  if (collapses.length === 0) return [];
  /** @param {Move} move */
  const keep = (move) =>
    html(
      "button",
      { ...playing(move, actions), class: "choice" },
      "Keep",
      html("code", {}, collapseOf(move)?.option),
      address.hints && hint(move, position),
    );
  const turns = Map.groupBy(collapses, (move) => collapseOf(move)?.turn);
  return [
    html("h2", {}, "Quantum moves still open"),
    html("p", { class: "quiet" }, "Instead of moving, keep one option: the worlds of the other vanish."),
    html("ul", { id: "open-moves" }, [...turns].map(([turn, moves]) => html("li", { class: "buttons" }, html("span", {}, `Turn ${turn}`), moves.map(keep)))),
  ];
}
