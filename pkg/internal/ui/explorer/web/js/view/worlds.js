// The worlds of a quantumified position a page at a time, and its quantum moves that are still open.

/** @import {Actions, Board, Move, View, Worlds} from "../types.js" */
import { h } from "../../preact/preact.js";
import { hint } from "../draw/bar.js";
import { picture } from "../draw/picture.js";
import { byName, capitalise, count } from "../format.js";
import { collapseOf } from "../picker.js";
import { playing } from "./board.js";
import { failureView } from "./failure.js";

/** @type {View} */
export function worldsView(scene, actions) {
  const { position, worlds, failed } = scene;
  const total = position.board.world_count ?? 0;
  if (total < 2 && !position.moves.some(collapseOf)) return [];
  const { world_count: kept = 0, notes = [] } = worlds?.keeping ? worlds.board : position.board;
  return [
    openMoves(scene, actions),
    h(
      "h2",
      { id: "world-count", "aria-live": "polite" },
      worlds?.keeping
        ? `That collapse would keep ${kept.toLocaleString("en")} of the ${count(total, "world")}`
        : count(total, "world"),
    ),
    // A note that names collapses says no more than the buttons above.
    h(
      "p",
      { class: "quiet" },
      "Each is one way that the game may have gone. A number on the board says how many hold that piece. ",
      notes.filter((note) => !note.includes("@")).join(" "),
    ),
    failed.worlds && failureView(failed.worlds),
    worlds && [pager(worlds, actions), h("div", { class: "worlds" }, worlds.worlds.map(world))],
  ];
}

/** @param {Board} board */
function world(board) {
  return h(
    "figure",
    {},
    picture(board),
    h("figcaption", {}, h("strong", {}, capitalise(board.status)), " ", board.notes?.join(" ")),
  );
}

/**
 * @param {Worlds} page
 * @param {Actions} actions
 */
function pager({ board: { world_count: total = 0 }, worlds, keeping, skip, page_size }, actions) {
  /** @type {(id: string, text: string, to: number) => object} */
  const turn = (id, text, to) => {
    const off = to < 0 || to >= total || to === skip;
    return h("button", { id, "aria-disabled": off, onClick: () => off || actions.showWorlds(keeping, to) }, text);
  };
  return (
    total > page_size &&
    h(
      "div",
      { class: "buttons pager" },
      h(
        "span",
        { id: "worlds-shown" },
        `${(skip + 1).toLocaleString("en")} to ${(skip + worlds.length).toLocaleString("en")}`,
      ),
      turn("worlds-first", "First", 0),
      turn("worlds-earlier", "Previous", skip - page_size),
      turn("worlds-later", "Next", skip + page_size),
      turn("worlds-last", "Last", total - 1 - ((total - 1) % page_size)),
    )
  );
}

/** @type {View} */
function openMoves({ position, worlds }, actions) {
  const collapses = byName(position.moves.filter(collapseOf));
  if (collapses.length === 0) return [];
  /** @param {Move} move */
  function option(move) {
    const previewed = move.move === worlds?.keeping;
    const name = collapseOf(move)?.option;
    return h(
      "span",
      { key: move.move, class: "keep" },
      h("button", { ...playing(move, actions), class: "choice" }, "Keep", h("code", {}, name), hint(move, position)),
      h(
        "button",
        {
          "data-keeps": move.move,
          "aria-pressed": previewed,
          "aria-label": `Look at what ${name} would keep`,
          onClick: () => actions.showWorlds(previewed ? "" : move.move, 0),
        },
        "Look",
      ),
    );
  }
  /** @param {Move[]} moves On a phone the board and the worlds may both be out of view. */
  const peek = (moves) =>
    worlds &&
    moves.some(({ move }) => move === worlds.keeping) &&
    h(
      "figure",
      { class: "peek" },
      picture(worlds.board),
      h("figcaption", {}, `${count(worlds.board.world_count ?? 0, "world")} would be left.`),
    );
  const turns = [...Map.groupBy(collapses, (move) => collapseOf(move)?.turn)];
  return [
    h("h2", {}, "Quantum moves still open"),
    h(
      "p",
      { class: "quiet" },
      "Instead of moving, keep one option: the worlds of the other vanish. “Look” shows what would be left.",
    ),
    h(
      "ul",
      { id: "open-moves" },
      turns.map(([turn, moves]) =>
        h(
          "li",
          { key: turn },
          h("span", {}, `Turn ${turn}`),
          h("div", { class: "buttons" }, moves.map(option)),
          peek(moves),
        ),
      ),
    ),
  ];
}
