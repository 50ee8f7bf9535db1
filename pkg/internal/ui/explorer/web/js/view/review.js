// The review of a game: its value move by move, its mistakes and its luck.

/** @import {About, Account, Review, Turn, View} from "../types.js" */
import { h } from "../../preact/preact.js";
import { chart } from "../draw/chart.js";
import { capitalise, count } from "../format.js";
import { revealBoard } from "../input.js";

/** @type {View} */
export function reviewView({ address, position: { about }, review, error }, actions) {
  if (!address.review) return [];
  if (!review) return [h("h2", {}, "Review"), error ? h("p", {}, "The review could not be made.") : h("p", { class: "working" }, "Valuing every move.")];
  const { horizon, players, turns, moral } = review;
  const shown = address.moves.length;
  const unvalued = players[0].unvalued + players[1].unvalued;
  /** @type {(turn: Turn, i: number) => object} */
  const moment = (turn, i) =>
    h(
      "button",
      { class: turn.better ? "row moment mistake" : "row moment", "data-mover": turn.mover, "aria-current": i === shown && "step", onClick: () => actions.stepTo(i, revealBoard) },
      h("span", { class: turn.better ? "flaw" : "luck", "aria-hidden": true }, turn.better && "?"),
      h("span", { class: "words" }, h("span", {}, h("strong", {}, `Move ${i + 1}: `), h("span", {}, turnInWords(turn, about))), h("span", { class: "quiet" }, capitalise(turn.effect ?? ""))),
    );
  return [
    h("h2", {}, "Review", horizon && `, looking ${count(horizon, "turn")} ahead`),
    moral && h("p", { class: "moral" }, moral),
    chart(review, about, shown, (i) => actions.stepTo(i)),
    accounts(review, about),
    unvalued > 0 && h("p", { class: "quiet" }, `This leaves out ${count(unvalued, "choice")} too big to search here.`),
    h("div", { class: "rows" }, turns.map((turn, i) => turn.effect && moment(turn, i))),
  ];
}

/**
 * @param {Turn} turn
 * @param {About} about
 */
export function turnInWords({ move, cause, mover = 0, better }, { players }) {
  const how = { choice: `${players[mover]} played `, luck: "chance gave ", setup: "the board was set up as " }[cause];
  return [how, h("code", {}, move), better && [", but ", h("code", {}, better), " was better"]];
}

/**
 * @param {Review} review
 * @param {About} about
 */
function accounts({ players }, about) {
  const from = players[0].account?.from;
  /** @type {[Exclude<keyof Account, "from">, string][]} */
  const parts = [["start", `Chance to win ${from ? `after move ${from}` : "at the start"}`], ["own", "Own mistakes, in points"], ["other", "The opponent's mistakes"], ["luck", "Luck"], ["end", "After the last move"]];
  /** @type {(name: string, cells: (string | undefined)[]) => object} */
  const row = (name, cells) => h("tr", {}, h("th", { scope: "row" }, name), cells.map((cell) => h("td", {}, cell)));
  return h(
    "table",
    { id: "accounts" },
    h("thead", {}, h("tr", {}, h("td", {}), about.players.map((name, p) => h("th", { class: `player-${p}` }, name)))),
    h(
      "tbody",
      {},
      row("Choices that were mistakes", players.map(({ mistakes, choices }) => `${mistakes} of ${choices}`)),
      from !== undefined && parts.map(([part, name]) => row(name, players.map(({ account }) => account?.[part]))),
    ),
  );
}
