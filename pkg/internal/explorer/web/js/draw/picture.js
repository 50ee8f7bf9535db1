// Draws a board as SVG.

/** @import {Board, Cell, Link} from "../types.js" */
import { html, svg } from "../dom.js";
import { SIDE, drawMark, isPartial, lookOf } from "./marks.js";

/** @typedef {{x: number, y: number}} Point */

/** @param {Board} board */
export function hasGrid({ rows, cols, cells }) {
  return cells.length > 0 && cells.length === rows * cols;
}

/**
 * A board without a grid is shown by its notes.
 * @param {Board} board
 */
export function picture(board) {
  if (!hasGrid(board)) return html("span", { class: "gridless" }, (board.notes ?? [board.status]).map((note) => html("span", {}, note)));
  const look = lookOf(board);
  const marks = board.cells.flatMap(({ marks = [] }, i) =>
    marks.map((mark, j) => {
      const place = look.place(mark, j, marks);
      return drawMark(mark, { ...place, ...inCell(board, i, place) }, board);
    }),
  );
  return svg(
    "svg",
    { class: "picture", "data-style": board.style, viewBox: `0 0 ${board.cols * SIDE} ${board.rows * SIDE}`, role: "img", "aria-label": describeBoard(board) },
    board.cells.map((_, i) => tile(board, i)),
    (board.links ?? []).map((link, i, links) => drawLink(board, link, links.slice(0, i))),
    marks,
  );
}

/**
 * @param {Cell} cell
 * @param {Board} board
 */
export function describeCell({ name, marks = [] }, board) {
  const words = marks.map((mark) => {
    if (isPartial(mark, board)) return `${mark.text} in ${mark.worlds} of ${board.world_count} worlds`;
    return mark.style === "solid" ? mark.text : `${mark.style} ${mark.text}`;
  });
  return `${name}: ${words.join(", ") || "empty"}`;
}

/** @param {Board} board */
function describeBoard(board) {
  return board.cells.filter((cell) => cell.marks?.length).map((cell) => describeCell(cell, board)).join("; ") || "An empty board";
}

/**
 * @param {Board} board
 * @param {number} index
 * @param {Point} point
 */
function inCell({ cols }, index, { x, y }) {
  return { x: (index % cols) * SIDE + x, y: Math.floor(index / cols) * SIDE + y };
}

/**
 * @param {Board} board
 * @param {number} index
 */
function tile(board, index) {
  const gap = board.style === "chess" ? 0 : 3;
  const dark = ((index % board.cols) + board.rows - 1 - Math.floor(index / board.cols)) % 2 === 0;
  const size = SIDE - 2 * gap;
  return svg("rect", { class: dark ? "tile dark" : "tile", ...inCell(board, index, { x: gap, y: gap }), width: size, height: size, rx: gap * 4 });
}

/**
 * A link runs between the two marks that it is about, if they can be told.
 * @param {Board} board
 * @param {Link} link
 * @param {number} nth How many earlier links join the same squares for the same player.
 * @returns {Point[]}
 */
function endsOf(board, link, nth) {
  const [from, to] = [link.from, link.to].map((i) => board.cells[i]?.marks ?? []);
  const shared = from.filter((mark) => mark.player === link.player && to.some(({ text }) => text === mark.text))[nth];
  return [link.from, link.to].map((cell, end) => {
    const marks = end === 0 ? from : to;
    const index = marks.findIndex(({ text }) => text === shared?.text);
    return inCell(board, cell, index < 0 ? { x: 50, y: 46 } : lookOf(board).place(marks[index], index, marks));
  });
}

/**
 * A long link bows, to pass beside the square between its ends. An entangling one waves.
 * @param {Board} board
 * @param {Link} link
 * @param {Link[]} earlier
 */
function drawLink(board, link, earlier) {
  const twins = earlier.filter(({ from, to, player }) => player === link.player && from === link.from && to === link.to);
  const [a, b] = endsOf(board, link, twins.length);
  const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
  const along = { x: (b.x - a.x) / length, y: (b.y - a.y) / length };
  // It bows towards the middle, so that it stays on the board.
  const inward = (board.cols * SIDE - a.x - b.x) * along.y - (board.rows * SIDE - a.y - b.y) * along.x >= 0 ? 1 : -1;
  const bow = inward * (board.style === "goff" ? length / 9 : length > 1.6 * SIDE ? 48 : 0);
  const wave = link.style === "entangled" ? 4.5 : 0;
  const points = [];
  for (let t = 0; t <= length; t += 1.5) {
    const across = bow * Math.sin((Math.PI * t) / length) + wave * Math.sin(t / 2.6);
    points.push(`${(a.x + t * along.x + across * along.y).toFixed(1)},${(a.y + t * along.y - across * along.x).toFixed(1)}`);
  }
  return svg("polyline", { class: `link ${link.style} player-${link.player}`, points: points.join(" ") });
}
