// The list of moves, or of outcomes as small boards.

/** @import {Drawn, Move, Position, Scene, View} from "../types.js" */
import { h } from "../../preact/preact.js";
import { gauge, result } from "../draw/bar.js";
import { hasGrid, picture } from "../draw/picture.js";
import { byName, caption, count, isStarred } from "../format.js";
import { playing } from "./board.js";
import { Paged } from "./paged.js";
import { figure } from "./value.js";

const ROWS_AT_ONCE = 12;
const CARDS_AT_ONCE = 24;

/** @type {View} */
export function movesView(scene, actions) {
  const { kind, moves, board } = scene.position;
  if (moves.length === 0) return [];
  if (kind === "chance") return [h("h2", {}, "What can happen"), endings(scene.position), ...cards(scene, actions)];
  if (board.cells.some((cell) => cell.marks?.some((mark) => mark.style === "cycle"))) {
    return [h("h2", {}, "Two ways to collapse the cycle"), ...cards(scene, actions)];
  }
  return rows(scene, actions);
}

/** @param {Position} position */
function endings({ endings, about: { players } }) {
  return (
    endings &&
    h(
      "dl",
      { id: "endings", class: "odds" },
      figure("win", `${players[0]} wins now`, endings.win),
      figure("draw", "Draw now", endings.draw),
      figure("loss", `${players[1]} wins now`, endings.loss),
      figure("goes-on", "Play goes on", endings.goes_on),
    )
  );
}

/**
 * @param {Scene} scene
 * @param {Move[]} moves
 * @param {number} count
 * @param {(move: Move, badges: Drawn) => Drawn} draw
 */
function paged({ address, position }, moves, count, draw) {
  const [pinned] = address.ahead;
  /** @param {Move} move */
  const badges = (move) => [
    isStarred(move, position) && h("span", { class: "hint best" }, "★ best"),
    move.move === pinned && h("span", { class: "hint played" }, "played"),
  ];
  return h(Paged, {
    key: position.position,
    moves,
    count,
    pinned,
    draw: (/** @type {Move} */ move) => draw(move, badges(move)),
  });
}

/** @type {View} */
function cards(scene, actions) {
  /** @type {(move: Move, badges: Drawn) => Drawn} */
  function card(move, badges) {
    const { board, chance, ending, value } = move;
    const winners = board?.wins?.map(({ player }) => player) ?? [];
    return h(
      "button",
      { ...playing(move, actions), class: isStarred(move, scene.position) ? "outcome best" : "outcome" },
      board ? picture(board) : h("code", {}, move.move),
      h(
        "span",
        { class: "chance" },
        chance
          ? [h("strong", {}, chance.percent), h("span", { class: "exact" }, chance.exact)]
          : h("code", {}, move.move),
        badges,
      ),
      ending ? result(ending, Number(winners.includes(0)) - Number(winners.includes(1))) : value && gauge(value),
    );
  }
  const { kind, moves } = scene.position;
  return [
    h(
      "div",
      { class: kind === "chance" ? "outcomes" : "outcomes large" },
      paged(scene, kind === "chance" ? moves : byName(moves), CARDS_AT_ONCE, card),
    ),
  ];
}

/**
 * One row for each class of symmetric moves, or for each move that fits the picks so far.
 * @type {View}
 */
function rows(scene, actions) {
  const { address, position, picker } = scene;
  const { about, moves, value } = position;
  const picking = picker.picked.length > 0;
  const listed = picking ? picker.moves : moves.filter(({ move, same_as }) => !same_as || move === address.ahead[0]);
  const twins = Map.groupBy(picking ? [] : moves, (move) => move.same_as);

  /** @type {(move: Move, badges: Drawn) => Drawn} */
  function row(move, badges) {
    const same = twins.get(move.move)?.map((twin) => twin.move);
    return h(
      "button",
      { ...playing(move, actions), class: "row" },
      locator(move, position),
      h(
        "span",
        { class: "words" },
        h("span", {}, h("code", {}, move.move), badges),
        h("span", { class: "quiet" }, caption(move, about), same && ` · same as ${same.join(", ")}`),
      ),
      move.value && gauge(move.value),
    );
  }
  const legend = [`${about.players[0]} wins`, "Draw", `${about.players[1]} wins`];
  return [
    h(
      "div",
      { class: "heading" },
      h(
        "h2",
        {},
        count(picking ? listed.length : moves.length, "move"),
        picking && " from your pick",
        value && listed.length > 1 && (moves.at(-1)?.best ? ", all of equal value" : ", best first"),
      ),
      value &&
        !about.scored &&
        h(
          "span",
          { class: "figures" },
          legend.map((name) => h("span", {}, name)),
        ),
    ),
    h("div", { class: scene.reordered ? "rows reordered" : "rows" }, paged(scene, listed, ROWS_AT_ONCE, row)),
  ];
}

/**
 * A tiny board with the move's squares filled.
 * @param {Move} move
 * @param {Position} position
 */
function locator({ squares }, { board, mover }) {
  if (!hasGrid(board) || squares.length === 0) return null;
  const { rows, cols } = board;
  const tiles = board.cells.map((_, i) =>
    h("rect", {
      class: squares.includes(i) && "named",
      x: (i % cols) + 0.06,
      y: Math.floor(i / cols) + 0.06,
      width: 0.88,
      height: 0.88,
      rx: 0.2,
    }),
  );
  return h("svg", { class: `locator player-${mover}`, viewBox: `0 0 ${cols} ${rows}`, "aria-hidden": "true" }, tiles);
}
