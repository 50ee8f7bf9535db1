// The review of a game: its value move by move, its mistakes and its luck.

/** @import {About, Account, Review, Turn, View} from "../types.js" */
import { h } from "../../preact/preact.js";
import { chart } from "../draw/chart.js";
import { capitalise, count } from "../format.js";
import { revealBoard } from "../input.js";
import { failureView } from "./failure.js";

/** @type {View} */
export function reviewView({ address, position: { about }, review, failed, progress }, actions) {
  if (!address.review) return [];
  // It takes the focus from the button that opened it, so that a second Enter does nothing.
  const ahead = review?.horizon && `, looking ${count(review.horizon, "turn")} ahead`;
  const heading = h("h2", { tabindex: -1, "data-home": true }, "Review", ahead);
  if (failed.review) return [heading, failureView(failed.review)];
  if (!review) return [heading, h("p", { class: "working" }, "Valuing every move. ", progress)];
  const { players, turns, moral, worst } = review;
  const shown = address.moves.length;
  const unvalued = players[0].unvalued + players[1].unvalued;
  /** @type {(turn: Turn, i: number) => object} */
  function moment(turn, i) {
    const flawed = turn.cause === "choice";
    const title = i === worst ? `The worst move, move ${i + 1}: ` : `Move ${i + 1}: `;
    return h(
      "button",
      {
        id: i === worst ? "worst" : undefined,
        class: flawed ? "row moment mistake" : "row moment",
        "data-mover": turn.mover,
        "aria-current": i === shown && "step",
        onClick: () => actions.stepTo(i, revealBoard),
      },
      h("span", { class: flawed ? "flaw" : "luck", "aria-hidden": true }, flawed && "?"),
      h(
        "span",
        { class: "words" },
        h("span", {}, h("strong", {}, title), h("span", {}, turnInWords(turn, about))),
        h("span", { class: "quiet" }, capitalise(turn.effect ?? "")),
      ),
    );
  }
  return [
    heading,
    moral && h("p", { class: "moral" }, moral),
    worst !== undefined && h("div", { class: "rows" }, moment(turns[worst], worst)),
    chart(review, about, shown, (i) => actions.stepTo(i)),
    accounts(review, about),
    unvalued > 0 && h("p", { class: "quiet" }, `This leaves out ${count(unvalued, "choice")} too big to search here.`),
    h(
      "div",
      { class: "rows" },
      turns.map((turn, i) => turn.effect && i !== worst && moment(turn, i)),
    ),
  ];
}

/** @param {Turn} turn */
export function isMistake({ cause, effect }) {
  return cause === "choice" && Boolean(effect);
}

/**
 * @param {Turn} turn
 * @param {About} about
 */
export function turnInWords({ move, words, cause, mover = 0, better, better_words, guess }, { players }) {
  const code = (/** @type {string} */ name) => h("code", {}, name);
  if (cause !== "choice") return [cause === "luck" ? "chance gave " : "the board was set up as ", code(move)];
  const instead = guess ? ". The computer's guess is " : ". Better was ";
  return [
    `${players[mover]} played ${words} (`,
    code(move),
    ")",
    better && [instead, better_words, " (", code(better), ")"],
  ];
}

/**
 * @param {Review} review
 * @param {About} about
 */
function accounts({ players }, about) {
  const from = players[0].account?.from;
  /** @type {[Exclude<keyof Account, "from">, string][]} */
  const parts = [
    ["start", `Chance to win ${from ? `after move ${from}` : "at the start"}`],
    ["own", "Own mistakes, in points"],
    ["other", "The opponent's mistakes"],
    ["luck", "Luck"],
    ["end", "After the last move"],
  ];
  /** @type {(name: string, cells: (string | undefined)[]) => object} */
  const row = (name, cells) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", {}, cell)),
    );
  return h(
    "table",
    { id: "accounts" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("td", {}),
        about.players.map((name, p) => h("th", { class: `player-${p}` }, name)),
      ),
    ),
    h(
      "tbody",
      {},
      row(
        "Choices that were mistakes",
        players.map(({ mistakes, choices }) => `${mistakes} of ${choices}`),
      ),
      from !== undefined &&
        parts.map(([part, name]) =>
          row(
            name,
            players.map(({ account }) => account?.[part]),
          ),
        ),
    ),
  );
}
