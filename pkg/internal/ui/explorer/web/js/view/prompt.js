// Says under the board what to do next, with buttons for what a square cannot do.

/** @import {Actions, Board, Move, Scene, View} from "../types.js" */
import { lookOf } from "../catalogue.js";
import { html } from "../dom.js";
import { hint } from "../draw/bar.js";
import { hasGrid } from "../draw/picture.js";
import { caption, count } from "../format.js";
import { playing } from "./board.js";

/** As few moves as this are offered as buttons even if they need more picks. */
const FEW = 2;

/** @type {View} */
export function promptView(scene, actions) {
  const { board } = scene.position;
  const notes = hasGrid(board) && !board.world_count ? (board.notes ?? []) : [];
  return [...instructions(scene, actions), notes.length > 0 && html("ul", { class: "notes" }, notes.map((note) => html("li", {}, note)))];
}

/** @type {View} */
function instructions(scene, actions) {
  const { position, waiting } = scene;
  if (waiting) return [html("p", { class: "working" }, "The solver is choosing its move.")];
  if (position.kind === "decision") return decision(scene, actions);
  if (position.kind === "end") {
    return [buttons(html("button", { id: "again", class: "primary", "data-home": true, onclick: () => actions.change({ moves: "" }) }, "New game"))];
  }
  const certain = position.moves.length === 1;
  return [
    html("p", {}, certain ? "Only one thing can happen." : `Roll, or pick one of the ${count(position.moves.length, "outcome")}.`),
    buttons(html("button", { id: "roll", class: "primary", "data-home": true, onclick: () => actions.roll() }, certain ? "Go on" : "Roll the dice")),
  ];
}

/** @type {View} */
function decision(scene, actions) {
  const { address, position, picker } = scene;
  const options = [...picker.next.keys()].filter((pick) => typeof pick === "string").sort();
  const offered = picker.moves.length <= FEW ? picker.moves : picker.complete;
  const stuck = position.mover === address.solver && position.unsolved && !scene.searching;
  return [
    stuck && html("p", {}, html("strong", {}, "The solver has no move here without values. You can play for it.")),
    html("p", {}, advice(scene, options.length > 0)),
    buttons(
      ...options.map((option) => html("button", { id: `option-${option}`, class: "code", "data-home": true, onclick: () => actions.pick(option) }, option)),
      ...offered.map((move) => choice(move, scene, actions)),
      picker.picked.length > 0 && html("button", { id: "let-go", onclick: () => actions.letGo() }, "Undo pick"),
      picker.picked.length === 0 && position.mover === address.solver && !position.unsolved &&
        html("button", { id: "resume", class: "primary", onclick: () => actions.playBest() }, "Let the solver move"),
    ),
  ];
}

/**
 * @param {Scene} scene
 * @param {boolean} byName Whether options are picked by their names.
 */
function advice({ address, position, picker }, byName) {
  const { about, board, mover = 0 } = position;
  const picked = picker.picked.map((pick) => (typeof pick === "string" ? pick : board.cells[pick].name)).join(", ");
  if (byName) return picked ? `You picked ${picked}. Pick the second option.` : "Pick the two options of a quantum move.";
  if (picker.routes.length === 0) return "Collapse one of the quantum moves that are still open.";
  if (picker.next.size === 0) return "Choose one.";
  const pair = picker.moves.find(({ move }) => move.includes("|"));
  if (pair) return pairAdvice(board, picker.picked, pair.squares.length / 2);
  const going = picker.routes.filter((route) => route.picks.length > 0).map((route) => route.move.kind);
  const kinds = about.move_kinds.filter((kind) => going.includes(kind.id)).map((kind) => kind.name.toLowerCase());
  const names = new Intl.ListFormat("en", { type: "disjunction" }).format(kinds);
  if (picked) {
    const again = picker.complete.length === 1 ? `, or ${picked} again to play it alone` : "";
    return `You picked ${picked}. Pick a marked square (${names})${again}.`;
  }
  if (picker.routes.every((route) => route.picks.length <= 1) && picker.moves.length <= FEW) return "Pick a square, or choose here.";
  const figure = about.scored ? `result for ${about.players[mover]}` : `chance that ${about.players[mover]} wins`;
  const key = address.hints && position.value ? ` Each shows the ${figure} after the best move from there.` : "";
  return `Pick a square to begin a move.${key}`;
}

/**
 * @param {Board} board
 * @param {import("../picker.js").Pick[]} picked
 * @param {number} each How many squares one option has.
 */
function pairAdvice(board, picked, each) {
  const how = each === 2 ? "a piece, then where it goes" : (lookOf(board).pick ?? "a square");
  if (picked.length < each) return `A quantum move has two options. For the first, pick ${how}.`;
  const first = picked.slice(0, each).map((square) => board.cells[Number(square)].name);
  return `The first option is ${first.join(" to ")}. For the second, pick ${how}.`;
}

/**
 * @param {Move} move
 * @param {Scene} scene
 * @param {Actions} actions
 */
function choice(move, { address, position }, actions) {
  return html(
    "button",
    { ...playing(move, actions), class: "choice", "data-home": true },
    html("code", {}, move.move),
    caption(move, position.about),
    address.hints && hint(move, position),
  );
}

/** @param {...import("../dom.js").Child} children */
function buttons(...children) {
  return html("div", { class: "buttons" }, children);
}
