// Says under the board what to do next, with buttons for what a square cannot do.

/** @import {Actions, Drawn, Move, Scene, View} from "../types.js" */
import { h } from "../../preact/preact.js";
import { lookOf } from "../catalogue.js";
import { hint } from "../draw/bar.js";
import { contentsOf, hasGrid } from "../draw/picture.js";
import { byName, capitalise, caption, count } from "../format.js";
import { collapseOf } from "../picker.js";
import { hasRoomForFigures, playing } from "./board.js";
import { isMistake, turnInWords } from "./review.js";

/** As few moves as this are offered as buttons even if they need more picks. */
const FEW = 2;
const either = new Intl.ListFormat("en", { type: "disjunction" });

/** @type {View} */
export function promptView(scene, actions) {
  const { address, position, guessed } = scene;
  const { board, kind } = position;
  const notes = [...(hasGrid(board) && !board.world_count ? (board.notes ?? []) : [])];
  if (address.solver !== null && kind !== "end") {
    if (!position.perfect) notes.push("Exact play is out of reach here, so the computer guesses.");
    else if (guessed)
      notes.push("The computer has guessed in this game. From here on, exact play is within its reach.");
  }
  return [
    h("p", { id: "refusal", role: "alert" }, refusal(scene)),
    whatHappened(scene),
    h("div", { key: kind }, { decision, chance, end }[kind](scene, actions)),
    notes.length > 0 &&
      h(
        "ul",
        { class: "notes" },
        notes.map((note) => h("li", {}, note)),
      ),
  ];
}

/** @param {Scene} scene Why the last click did nothing. */
function refusal({ position: { about, board, kind }, picker: { picked, routes }, refused }) {
  if (typeof refused !== "number") return null;
  if (kind !== "decision") return `Nothing was played: ${kind === "end" ? "the game is over" : "chance decides now"}.`;
  const square = `${board.cells[refused].name} (${contentsOf(board.cells[refused], board)})`;
  const last = board.cells[Number(picked.at(-1))];
  if (!last) return `Nothing was played: no move begins on ${square}.`;
  const begun = about.move_kinds.filter(({ id }) =>
    routes.some(({ move, picks }) => move.kind === id && picks.length > 0),
  );
  const ways = begun.filter(({ click }) => click).map(({ name, click }) => ` ${capitalise(name)}: ${click}`);
  return [`Nothing was played: no move goes from ${last.name} to ${square}.`, ways];
}

/** @param {Scene} scene In a review, what the game did next. */
function whatHappened({ address, position, review }) {
  const turn = review?.turns[address.moves.length];
  if (!turn) return null;
  const flaw = isMistake(turn) && h("span", { class: "flaw", "aria-hidden": true }, "?");
  return h("p", { id: "happened" }, flaw, " Here ", turnInWords(turn, position.about), ".");
}

/** @type {View} */
function end({ address }, actions) {
  const review =
    address.moves.length > 0 &&
    !address.review &&
    button("start-review", "Review the game", () => actions.startReview(), true);
  // It never takes the focus by itself, or an Enter too many would clear the board.
  const onClick = () => actions.newGame();
  const again = h("button", { id: "again", key: "again", class: !review && "primary", onClick }, "New game");
  return [h("div", { id: "result", class: "buttons" }, review, again)];
}

/** @type {View} */
function chance({ position: { moves }, thinking }, actions) {
  const certain = moves.length === 1;
  return [
    h("p", {}, certain ? "Only one thing can happen." : `Roll, or pick one of the ${count(moves.length, "outcome")}.`),
    !thinking && buttons(button("roll", certain ? "Go on" : "Roll the dice", () => actions.roll(), true)),
  ];
}

/** @type {View} */
function decision(scene, actions) {
  const { address, position, picker, thinking, progress } = scene;
  if (thinking) return [h("p", { class: "working" }, "The computer is choosing its move. ", progress)];
  const options = [...picker.next.keys()].filter((pick) => typeof pick === "string").sort();
  const offered = byName(picker.moves.length <= FEW ? picker.moves : picker.complete);
  const computersTurn = position.mover === address.solver && picker.picked.length === 0 && !address.review;
  /** @param {string} option */
  const nameOf = (option) =>
    capitalise(lookOf(position.board).pieces?.[option.slice(-1)] ?? "") || h("code", {}, option);
  return [
    computersTurn &&
      buttons(
        button("resume", "Let the computer move", () => actions.letComputerMove(), true),
        "or move for it.",
      ),
    advice(scene, options.length > 0),
    buttons(
      options.map((option) => button(`option-${option}`, nameOf(option), () => actions.pick(option))),
      offered.map((move) => choice(move, offered, scene, actions)),
      picker.picked.length > 0 && button("let-go", "Undo pick", () => actions.letGo()),
    ),
    position.value && picker.picked.length === 0 && picker.next.size > 0 && legend(scene),
  ];
}

/**
 * @param {Scene} scene
 * @param {boolean} named Whether the next pick is by name.
 */
function advice({ position: { about, board, moves, limited }, picker }, named) {
  const { picked, routes, firstOption } = picker;
  /** @param {string} text */
  const say = (text) => h("p", {}, text);
  if (limited && picked.length === 0) {
    const full = `The game cannot grow much past these ${count(board.world_count ?? 0, "world")}, so most moves are closed.`;
    return say(`${full} Collapse one of the quantum moves that are still open to make room.`);
  }
  if (routes.length === 0) return say("Collapse one of the quantum moves that are still open.");
  if (routes[0].first) {
    const how = named ? "choose one" : `click ${lookOf(board).pick ?? "a square"}`;
    if (firstOption) return say(`The first option is ${firstOption.name}. For the second, ${how}.`);
    return say(
      `A quantum move has two options. For the first, ${how}.${picked.length === 0 && moves.some(collapseOf) ? " Or collapse an open move." : ""}`,
    );
  }
  const kinds = about.move_kinds.filter(({ id }) =>
    routes.some((route) => route.move.kind === id && (picked.length === 0 || route.picks.length > 0)),
  );
  /** @param {typeof kinds} some */
  const names = (some) => either.format(some.map(({ name }) => name.toLowerCase()));
  if (picked.length === 0) {
    const ways = [...Map.groupBy(kinds, ({ click }) => click ?? "Click its squares, or its row in the list.")];
    return h(
      "ul",
      { class: "ways" },
      ways.map(([click, some]) => h("li", {}, h("strong", {}, capitalise(names(some)), ". "), click)),
    );
  }
  if (picker.next.size === 0) return say("Choose one.");
  const squares = picked.map((pick) => board.cells[Number(pick)].name).join(", ");
  return say(
    `You picked ${squares}. Click a marked square (${names(kinds)})${picker.complete.length === 1 ? `, or ${squares} again to play it alone` : ""}.`,
  );
}

/** @param {Scene} scene */
function legend({ address, position: { board, ranked_by, explain } }) {
  if (address.explain && explain.squares.length > 0) return null;
  const figures = hasRoomForFigures(board) && `Each square shows ${ranked_by}, after the best move that begins there. `;
  return h("p", { id: "legend", class: "quiet" }, figures, "★ marks the best moves, unless all are equal.");
}

/**
 * @param {Move} move
 * @param {Move[]} offered
 * @param {Scene} scene
 * @param {Actions} actions
 */
function choice(move, offered, { position }, actions) {
  const help =
    offered.some(({ kind }) => kind !== move.kind) &&
    position.about.move_kinds.find(({ id }) => id === move.kind)?.help;
  return h(
    "button",
    { ...playing(move, actions), class: help ? "choice wide" : "choice", "data-home": true },
    h("code", {}, move.move),
    caption(move, position.about),
    hint(move, position),
    help && h("span", { class: "quiet" }, help),
  );
}

/**
 * @param {string} id
 * @param {Drawn} text
 * @param {() => void} onClick
 */
function button(id, text, onClick, primary = false) {
  return h("button", { id, key: id, class: primary && "primary", "data-home": true, onClick }, text);
}

/** @param {...Drawn} children */
function buttons(...children) {
  return h("div", { class: "buttons" }, children);
}
