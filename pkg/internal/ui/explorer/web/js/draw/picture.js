// Shows a board, which the server has drawn.

/** @import {Board, Cell} from "../types.js" */
import { h } from "../../preact/preact.js";
import { lookOf } from "../catalogue.js";

/** @param {Board} board */
export function hasGrid({ rows, cols, cells }) {
  return cells.length > 0 && cells.length === rows * cols;
}

/**
 * This is the only markup from the server, which escapes the text in it.
 * @param {string} svg
 */
export function drawn(svg) {
  return h("span", { class: "drawn", dangerouslySetInnerHTML: { __html: svg } });
}

/**
 * A board without a grid is shown by its notes.
 * @param {Board} board
 */
export function picture(board) {
  if (hasGrid(board)) return drawn(board.svg);
  return h(
    "span",
    { class: "gridless" },
    (board.notes ?? [board.status]).map((note) => h("span", {}, note)),
  );
}

/**
 * What a square holds, in words.
 * @param {Cell} cell
 * @param {Board} board
 */
export function contentsOf({ marks = [] }, board) {
  const words = marks.map(({ text, style, worlds = 0 }) => {
    const piece = lookOf(board).pieces?.[text.toLowerCase()];
    const name = piece ? `${text === text.toLowerCase() ? "black" : "white"} ${piece}` : text;
    if (worlds > 0 && worlds < (board.world_count ?? 0)) return `${name} in ${worlds} of ${board.world_count} worlds`;
    return style === "solid" ? name : `${style} ${name}`;
  });
  return words.join(", ") || "empty";
}
