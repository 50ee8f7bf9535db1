// The list of moves, or of outcomes as small boards.

/** @import {Move, Position, View} from "../types.js" */
import { html, paged, svg } from "../dom.js";
import { gauge, result } from "../draw/bar.js";
import { hasGrid, picture } from "../draw/picture.js";
import { caption, count, isStarred } from "../format.js";
import { playing } from "./board.js";
import { figure } from "./value.js";

const ROWS_AT_ONCE = 12;
const CARDS_AT_ONCE = 24;

/** @type {View} */
export function movesView(scene, actions) {
  const { kind, moves, board } = scene.position;
  if (moves.length === 0) return [];
  if (kind === "chance") return [html("h2", {}, "What can happen"), endings(scene.position), ...cards(scene, actions)];
  if (board.cells.some((cell) => cell.marks?.some((mark) => mark.style === "cycle"))) {
    return [html("h2", {}, "Two ways to collapse the cycle"), ...cards(scene, actions)];
  }
  return rows(scene, actions);
}

/** @param {Position} position */
function endings({ endings, about: { players } }) {
  return (
    endings &&
    html(
      "dl",
      { id: "endings", class: "odds" },
      figure("win", `${players[0]} wins now`, endings.win),
      figure("draw", "Draw now", endings.draw),
      figure("loss", `${players[1]} wins now`, endings.loss),
      figure("goes-on", "Play goes on", endings.goes_on),
    )
  );
}

/** @type {View} */
function cards({ address, position }, actions) {
  /** @param {Move} move */
  function card(move) {
    const { board, chance, ends, ending, value } = move;
    const best = address.hints && isStarred(move, position);
    return html(
      "button",
      { ...playing(move, actions), class: best ? "outcome best" : "outcome" },
      board ? picture(board) : html("code", {}, move.move),
      chance
        ? html("span", { class: "chance" }, html("strong", {}, chance.percent), html("span", { class: "exact" }, chance.exact))
        : html("span", { class: "chance" }, html("code", {}, move.move), best && html("strong", {}, "★ Best")),
      value && ending && "win" in value && result(ending, value.win - value.loss),
      value && (ends ? "score" in value : address.hints) && gauge(value),
    );
  }
  const size = position.kind === "chance" ? "outcomes" : "outcomes large";
  return [html("div", { class: size }, paged(position.moves, CARDS_AT_ONCE, card))];
}

/**
 * One row for each class of symmetric moves, or for each move that fits the picks so far.
 * @type {View}
 */
function rows({ address, position, picker }, actions) {
  const { about, moves } = position;
  const valued = address.hints && Boolean(position.value);
  const picking = picker.picked.length > 0;
  let listed = picking ? picker.moves : moves.filter((move) => !valued || !move.same_as);
  // The order would give hidden values away.
  if (!valued) listed = listed.toSorted((a, b) => a.move.localeCompare(b.move, "en", { numeric: true }));
  const twins = Map.groupBy(valued && !picking ? moves : [], (move) => move.same_as);

  /** @param {Move} move */
  function row(move) {
    const same = twins.get(move.move)?.map((twin) => twin.move);
    const best = valued && isStarred(move, position);
    return html(
      "button",
      { ...playing(move, actions), class: best ? "row best" : "row" },
      locator(move, position),
      html(
        "span",
        { class: "words" },
        html("span", {}, html("code", {}, move.move), best && html("span", { class: "hint best" }, "★ best")),
        html("span", { class: "quiet" }, caption(move, about), same && ` · same as ${same.join(", ")}`),
      ),
      valued && move.value && gauge(move.value),
    );
  }
  const legend = [`${about.players[0]} wins`, "Draw", `${about.players[1]} wins`];
  return [
    html(
      "div",
      { class: "heading" },
      html("h2", {}, count(picking ? listed.length : moves.length, "move"), picking && " from your pick", valued && listed.length > 1 && (moves.at(-1)?.best ? ", all of equal value" : ", best first")),
      valued && !about.scored && html("span", { class: "figures" }, legend.map((name) => html("span", {}, name))),
    ),
    html("div", { class: "rows" }, paged(listed, ROWS_AT_ONCE, row)),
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
    svg("rect", { class: squares.includes(i) && "named", x: (i % cols) + 0.06, y: Math.floor(i / cols) + 0.06, width: 0.88, height: 0.88, rx: 0.2 }),
  );
  return svg("svg", { class: `locator player-${mover}`, viewBox: `0 0 ${cols} ${rows}`, "aria-hidden": "true" }, tiles);
}
