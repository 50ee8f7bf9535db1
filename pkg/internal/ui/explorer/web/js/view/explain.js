// Why a position is as it is: its state, and the odds of its squares and lines.

/** @import {About, MarkOdds, Scene, View} from "../types.js" */
import { h } from "../../preact/preact.js";
import { toggle } from "./settings.js";

const MARKS = /** @type {const} */ (["x", "o"]);

/**
 * The explanation in the mode that the address asks for, if it does.
 * @param {Scene} scene
 */
export function readingOf({ address, position: { explain } }) {
  return address.explain ? (address.explain === "rotated" && explain.rotated) || explain : null;
}

/**
 * @param {MarkOdds} odds
 * @param {About} about
 */
export function squareOdds(odds, { players }) {
  const shares = MARKS.map(
    (mark, p) =>
      odds[mark] > 0 &&
      h("span", { class: `hint player-${p}` }, `${players[p]} ${odds.percent[mark].replace(".00", "")}`),
  );
  return h("span", { class: "shares" }, shares);
}

/** @type {View} */
export function explainView(scene, actions) {
  const reading = readingOf(scene);
  if (!reading) return [];
  const { about, board, explain } = scene.position;
  const lines = reading.lines.filter(({ x, o }) => x + o > 0);
  /** @param {MarkOdds} line */
  const row = (line) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, line.squares?.map((square) => board.cells[square - 1].name).join(" ")),
      MARKS.map((mark) =>
        h("td", {}, line[mark] > 0 ? [line.percent[mark], " ", h("span", { class: "exact" }, line.exact[mark])] : "0"),
      ),
    );
  return [
    h(
      "div",
      { class: "heading" },
      h("h2", {}, "The state"),
      explain.rotated &&
        toggle("rotated", "In the rotated mode", scene.asked.explain === "rotated", (on) =>
          actions.view({ explain: on ? "rotated" : "standard" }),
        ),
    ),
    h(
      "dl",
      { class: "kets" },
      reading.parts.map(({ name, state }) => [h("dt", {}, name), h("dd", {}, state)]),
    ),
    h("p", { class: "quiet" }, explain.note),
    reading.squares.length > 0 && [
      h("h2", {}, "If the board were observed now"),
      h(
        "p",
        { class: "quiet" },
        "Each square shows its chance to hold each mark, and is otherwise empty. ",
        lines.length > 0 ? "No line but these can be made." : "No line can be made yet.",
      ),
      lines.length > 0 &&
        h(
          "table",
          { id: "lines" },
          h(
            "thead",
            {},
            h(
              "tr",
              {},
              h("th", {}, "Line"),
              about.players.map((name, p) => h("th", { class: `player-${p}` }, `For ${name}`)),
            ),
          ),
          h("tbody", {}, lines.map(row)),
        ),
    ],
  ];
}
