// The board that one plays on: a picture with a button over each square.

/** @import {Actions, Move, View} from "../types.js" */
import { lookOf } from "../catalogue.js";
import { byId, html } from "../dom.js";
import { hint } from "../draw/bar.js";
import { describeCell, hasGrid, picture } from "../draw/picture.js";
import { capitalise, isStarred } from "../format.js";

/** Past this many columns a square is too small for a figure. */
const WIDEST_WITH_FIGURES = 6;

/** @type {View} */
export function boardView({ address, position, picker, waiting }, actions) {
  const { board } = position;
  if (!hasGrid(board)) return [picture(board)];
  const next = picker.next;
  const last = picker.picked.at(-1);
  const small = board.cols > WIDEST_WITH_FIGURES || lookOf(board).grid === "chequered";
  // The squares on offer are marked in the middle of a move, and when each is a choice in itself.
  const marked = picker.picked.length > 0 || picker.routes.every((route) => route.picks.length === 1);
  const home = Math.max(0, board.cells.findIndex((_, i) => next.has(i)));

  const squares = board.cells.map((cell, i) => {
    /** The best move that a click here can lead to. */
    const move = waiting ? undefined : (next.get(i) ?? (i === last && picker.complete.length === 1 ? picker.complete[0] : undefined));
    const value = address.hints ? move?.value : undefined;
    return html(
      "button",
      {
        id: `square-${i}`,
        class: "square",
        "data-name": cell.name,
        "data-home": position.kind === "decision" && i === home,
        "aria-pressed": String(picker.picked.includes(i)),
        "aria-disabled": String(!move && i !== last),
        "aria-label": describeCell(cell, board) + (value ? `. ${move?.best ? "Best" : "At best"}: ${capitalise(value.summary)}` : ""),
        tabindex: i === (last ?? home) ? 0 : -1,
        onclick: () => actions.pick(i),
      },
      html("span", { class: "name" }, cell.name),
      value && move && (small ? isStarred(move, position) && html("span", { class: "hint best" }, "★") : hint(move, position)),
    );
  });
  return [
    html(
      "div",
      { class: marked ? "board picking" : "board", "--rows": board.rows, "--cols": board.cols, "data-small": small },
      picture(board),
      html("div", { class: "squares", role: "group", "aria-label": "Squares", onkeydown: (event) => walk(event, squares, board.cols) }, squares),
    ),
  ];
}

/**
 * Moves the focus with the arrow keys.
 * @param {KeyboardEvent} event
 * @param {HTMLElement[]} squares
 * @param {number} cols
 */
function walk(event, squares, cols) {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -cols, ArrowDown: cols }[event.key];
  if (!step || event.altKey) return;
  event.preventDefault();
  const next = squares[squares.findIndex((square) => square === event.target) + step];
  if (!next) return;
  for (const square of squares) square.tabIndex = square === next ? 0 : -1;
  next.focus();
}

/**
 * The attributes of a button that plays a move, and shows its squares on the
 * board while the pointer or the focus is on it.
 * @param {Move} move
 * @param {Actions} actions
 */
export function playing(move, actions) {
  /** @param {boolean} on */
  const preview = (on) => () => {
    for (const i of move.squares) byId(`square-${i}`)?.classList.toggle("preview", on);
  };
  return {
    "data-move": move.move,
    onclick: () => actions.play(move.move),
    onpointerenter: preview(true),
    onpointerleave: preview(false),
    onfocus: preview(true),
    onblur: preview(false),
  };
}
