// The board that one plays on: a picture with a button over each square.

/** @import {Actions, Address, Board, Cell, Move, Position, View} from "../types.js" */
import { h } from "../../preact/preact.js";
import { lookOf } from "../catalogue.js";
import { hint } from "../draw/bar.js";
import { contentsOf, hasGrid, picture } from "../draw/picture.js";
import { capitalise, isStarred } from "../format.js";
import { readingOf, squareOdds } from "./explain.js";

/** @param {Board} board */
export function hasRoomForFigures(board) {
  return lookOf(board).grid !== "chequered" && board.cols <= 6;
}

/**
 * Whether the board is seen from Black's side, as it is by someone who plays Black against the computer.
 * @param {Address} address
 * @param {Position} position
 */
export function isTurned({ solver }, { about, board }) {
  return lookOf(board).grid === "chequered" && solver !== null && about.players[solver] === "White";
}

/** @type {View} */
export function boardView(scene, actions) {
  const { position, picker, thinking, worlds } = scene;
  const board = worlds?.keeping ? worlds.board : position.board;
  if (!hasGrid(board)) return [picture(board)];
  const { next, picked, complete } = picker;
  const last = picked.at(-1);
  const chequered = lookOf(board).grid === "chequered";
  const turned = isTurned(scene.address, position);
  const small = !hasRoomForFigures(board);
  // The squares on offer are marked in the middle of a move, and when each is a choice in itself.
  const marked = picked.length > 0 || picker.routes.every((route) => route.picks.length === 1);
  const home = Math.max(
    0,
    board.cells.findIndex((_, i) => next.has(i)),
  );
  const odds = readingOf(scene)?.squares ?? [];
  /** @type {(kind: string, text: string) => object} */
  const name = (kind, text) => h("span", { class: kind, "aria-hidden": true }, text);

  /** @type {(cell: Cell, place: number) => object} A crowded board is named at its edges. */
  function names({ name: cell, marks }, place) {
    const [left, bottom] = [place % board.cols === 0, place >= board.cells.length - board.cols];
    if (chequered) return [left && name("name", cell.slice(1)), bottom && name("name file", cell[0])];
    if (!small || lookOf(board).grid !== "shelves") return name("name", cell);
    return [left && name("name heap", cell[0]), marks && name("name count", cell.slice(1))];
  }

  const squares = board.cells.map((cell, i) => {
    /** The best move that a click here can lead to. */
    const move = thinking
      ? undefined
      : (next.get(i) ?? (i === last && complete.length === 1 ? complete[0] : undefined));
    const justPlayed = position.played.at(-1)?.squares?.includes(i);
    const prospect = move?.value && `${move.best ? "Best" : "At best"}: ${capitalise(move.value.summary)}`;
    const label = [`${cell.name}: ${contentsOf(cell, board)}`, justPlayed && "Last move", prospect];
    return h(
      "button",
      {
        id: `square-${i}`,
        class: justPlayed ? "square last" : "square",
        "data-name": cell.name,
        "data-home": position.kind === "decision" && i === home,
        "aria-pressed": picked.includes(i),
        "aria-disabled": !move && i !== last,
        tabindex: i === (typeof last === "number" ? last : home) ? 0 : -1,
        onClick: () => actions.pick(i),
      },
      h("span", { class: "spoken" }, label.filter(Boolean).join(". ")),
      names(cell, turned ? board.cells.length - 1 - i : i),
      odds[i] && squareOdds(odds[i], position.about),
      move &&
        odds.length === 0 &&
        (small ? isStarred(move, position) && h("span", { class: "hint best" }, "★") : hint(move, position)),
    );
  });
  if (turned) squares.reverse();
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => walk(event, board.cols);
  return [
    h(
      "div",
      {
        class: marked ? "board picking" : "board",
        style: { "--rows": board.rows, "--cols": board.cols },
        "data-small": small,
      },
      picture(board),
      worlds?.keeping
        ? h(
            "button",
            { class: "previewed", onClick: () => actions.showWorlds("", 0) },
            h("span", {}, "If you keep this option. Click to go back"),
          )
        : h("div", { class: "squares", role: "group", "aria-label": "Squares", onKeyDown }, squares),
    ),
  ];
}

/**
 * Moves the focus with the arrow keys.
 * @param {KeyboardEvent} event
 * @param {number} cols
 */
function walk(event, cols) {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -cols, ArrowDown: cols }[event.key];
  if (!step || event.altKey) return;
  event.preventDefault();
  const squares = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".square"))];
  squares[squares.findIndex((square) => square === event.target) + step]?.focus();
}

/** @param {number[]} squares */
function preview(squares) {
  document.querySelectorAll(".square").forEach((square) => {
    square.toggleAttribute(
      "data-preview",
      squares.some((i) => square.id === `square-${i}`),
    );
  });
}

/**
 * The attributes of a button that plays a move, and shows its squares on the
 * board while the pointer or the focus is on it.
 * @param {Move} move
 * @param {Actions} actions
 */
export function playing({ move, squares }, actions) {
  const [on, off] = [() => preview(squares), () => preview([])];
  return {
    key: move,
    "data-move": move,
    onClick: () => (off(), actions.play(move)),
    onPointerMove: on,
    onPointerLeave: off,
    onFocus: on,
    onBlur: off,
    // A button that is taken away gets no event for it.
    ref: clearWhenGone,
  };
}

/** @param {Element | null} button */
function clearWhenGone(button) {
  if (!button && document.querySelector("[data-preview]")) preview([]);
}
