// Draws a board as SVG.

/** @import {Board, Cell, Link} from "../types.js" */
import { h } from "../../preact/preact.js";
import { lookOf } from "../catalogue.js";
import { SIDE, drawMark, isPartial, shapeOf } from "./marks.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {import("./marks.js").Place} Place */

const BOWS = [0, 14, -14, 28, -28, 42, -42, 56, -56];

/** @param {Board} board */
export function hasGrid({ rows, cols, cells }) {
  return cells.length > 0 && cells.length === rows * cols;
}

/**
 * A board without a grid is shown by its notes.
 * @param {Board} board
 */
export function picture(board) {
  if (!hasGrid(board)) return h("span", { class: "gridless" }, (board.notes ?? [board.status]).map((note) => h("span", {}, note)));
  const look = lookOf(board);
  const placed = board.cells.flatMap(({ marks = [] }, i) =>
    marks.map((mark, j) => {
      const place = shapeOf(board).place(mark, j, marks);
      return { mark, ...place, ...inCell(board, i, place) };
    }),
  );
  return h(
    "svg",
    { class: "picture", "data-grid": look.grid, "data-marks": look.marks, viewBox: `0 0 ${board.cols * SIDE} ${board.rows * SIDE}`, role: "img", "aria-label": describeBoard(board) },
    board.cells.map((_, i) => (look.grid !== "shelves" || i % board.cols === 0) && tile(board, i)),
    (board.links ?? []).map((link, i, links) => drawLink(board, link, links.slice(0, i), placed)),
    placed.map((place) => drawMark(place.mark, place, board)),
    board.wins?.map((win) => drawWin(board, win)),
  );
}

/**
 * @param {Board} board
 * @param {Link} win
 */
function drawWin(board, { from, to, player }) {
  const [a, b] = [from, to].map((cell) => inCell(board, cell, { x: 50, y: 47 }));
  // It runs a little past the marks at its ends.
  const [dx, dy] = [b.x - a.x, b.y - a.y].map((distance) => 34 * Math.sign(distance));
  const d = `M${a.x - dx} ${a.y - dy}L${b.x + dx} ${b.y + dy}`;
  return h("g", { class: `won player-${player}` }, h("path", { class: "halo", d }), h("path", { d }));
}

/**
 * @param {Cell} cell
 * @param {Board} board
 */
export function describeCell({ name, marks = [] }, board) {
  const words = marks.map((mark) => {
    const piece = lookOf(board).pieces?.[mark.text.toLowerCase()];
    const text = piece ? `${mark.text === mark.text.toLowerCase() ? "black" : "white"} ${piece}` : mark.text;
    if (isPartial(mark, board)) return `${text} in ${mark.worlds} of ${board.world_count} worlds`;
    return mark.style === "solid" ? text : `${mark.style} ${text}`;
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
  const gap = lookOf(board).grid === "chequered" ? 0 : 3;
  const dark = ((index % board.cols) + board.rows - 1 - Math.floor(index / board.cols)) % 2 === 0;
  const size = SIDE - 2 * gap;
  // A heap lies on one shelf.
  const width = lookOf(board).grid === "shelves" ? board.cols * SIDE - 2 * gap : size;
  return h("rect", { class: dark ? "tile dark" : "tile", ...inCell(board, index, { x: gap, y: gap }), width, height: size, rx: gap * 4 });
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
    return inCell(board, cell, index < 0 ? { x: 50, y: 46 } : shapeOf(board).place(marks[index], index, marks));
  });
}

/**
 * The points of a line from a to b.
 * @param {Point[]} ends
 * @param {number} bow How far its middle lies to one side.
 * @param {number} wave The height of its ripples.
 * @param {number} step The distance between points.
 */
function curve([a, b], bow, wave, step) {
  const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
  const along = { x: (b.x - a.x) / length, y: (b.y - a.y) / length };
  return Array.from({ length: Math.floor(length / step) + 1 }, (_, i) => {
    const t = i * step;
    const across = bow * Math.sin((Math.PI * t) / length) + wave * Math.sin(t / 2.6);
    return { x: a.x + t * along.x + across * along.y, y: a.y + t * along.y - across * along.x };
  });
}

/**
 * The bow with which a link best keeps on the board and clear of other marks.
 * @param {Board} board
 * @param {Point[]} ends
 * @param {Place[]} places Those of all marks.
 */
function clearestBow(board, ends, places) {
  const others = places.filter((place) => !ends.some(({ x, y }) => x === place.x && y === place.y));
  const costs = BOWS.map((bow) => {
    let cost = Math.abs(bow) / 8;
    for (const { x, y } of curve(ends, bow, 0, 6)) {
      if (Math.min(x, y, board.cols * SIDE - x, board.rows * SIDE - y) < 6) cost += 100;
      for (const mark of others) cost += Math.max(0, 40 * mark.scale - Math.hypot(mark.x - x, mark.y - y));
    }
    return cost;
  });
  return BOWS[costs.indexOf(Math.min(...costs))];
}

/**
 * @param {Board} board
 * @param {Link} link
 * @param {Link[]} earlier
 * @param {Place[]} places
 */
function drawLink(board, link, earlier, places) {
  const twins = earlier.filter(({ from, to, player }) => player === link.player && from === link.from && to === link.to);
  const ends = endsOf(board, link, twins.length);
  const points = curve(ends, clearestBow(board, ends, places), link.style === "entangled" ? 3.5 : 0, 1.5);
  return h("polyline", { class: `link ${link.style} player-${link.player}`, points: points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ") });
}
