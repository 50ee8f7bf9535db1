// What the position is worth, or why that is not known.

/** @import {About, Actions, Chance, Odds, Part, Position, Unsolved, View} from "../types.js" */
import { h } from "../../preact/preact.js";
import { transport } from "../api.js";
import { familyOf, inPageWords } from "../catalogue.js";
import { bar } from "../draw/bar.js";
import { capitalise, count } from "../format.js";

/** @type {View} */
export function valueView({ address, position, searching, progress }, actions) {
  const { about, value, unsolved, verdict = "" } = position;
  if (position.kind === "end") return [];
  if (searching) {
    return [
      h("h2", {}, "Value"),
      h("p", { class: "working" }, "Searching. You can play on meanwhile. ", h("span", { id: "progress" }, progress)),
      h(
        "button",
        { id: "stop", onClick: () => actions.view({ hints: false, review: false }) },
        "Stop, and hide values",
      ),
    ];
  }
  if (unsolved?.options) {
    return [
      h(
        "p",
        { class: "quiet" },
        "Play can go on for ever in this game, so it has no exact values. A search can look some turns ahead for a forced win.",
      ),
      h(
        "button",
        { id: "look-ahead", onClick: () => actions.view({ options: unsolved.options, hints: true }) },
        "Look for a forced win",
      ),
    ];
  }
  if (unsolved) return withoutValue(unsolved, inPageWords(unsolved.message, familyOf(address.game)), actions);
  if (!value)
    return [
      h("h2", {}, "Values are hidden"),
      h("p", { class: "quiet" }, "Turn on “Show values” to see the best moves."),
    ];
  return [
    h("h2", {}, about.horizon ? `Searched ${count(about.horizon, "turn")} ahead` : "With best play from here"),
    ...("score" in value ? [h("p", { class: "verdict" }, capitalise(verdict))] : odds(value, about)),
    h("p", { class: "quiet" }, about.objective),
    h("p", { class: "quiet", id: "confirmed" }, confirmation(position)),
    about.own_reading && h("p", { class: "reading" }, about.own_reading),
  ];
}

/** @param {Position} position */
function confirmation({ confirmed }) {
  if (confirmed) return "Confirmed: a second solver has found the same value.";
  return transport.inBrowser
    ? "Not confirmed here: the articles say what a second solver has checked."
    : "Not confirmed: no second solver has checked this value.";
}

/**
 * @param {Odds} value
 * @param {About} about
 */
function odds(value, { players }) {
  /** @param {Part} part */
  const share = (part) => ({ decimal: value[part], exact: value.exact[part], percent: value.percent[part] });
  return [
    h(
      "dl",
      { class: "odds" },
      figure("win", `${players[0]} wins`, share("win")),
      figure("draw", "Draw", share("draw")),
      figure("loss", `${players[1]} wins`, share("loss")),
    ),
    bar(value),
  ];
}

/**
 * @param {string} part
 * @param {string} name
 * @param {Chance} chance
 */
export function figure(part, name, { percent, exact }) {
  return h(
    "div",
    { class: part },
    h("dt", {}, name),
    h("dd", { class: "percent" }, percent),
    h("dd", { class: "exact" }, exact),
  );
}

/**
 * @param {Unsolved} unsolved
 * @param {string} why
 * @param {Actions} actions
 */
function withoutValue({ reason, command, cost, out_of_reach }, why, actions) {
  if (out_of_reach) {
    return [
      h("h2", {}, "Values are out of reach"),
      h(
        "p",
        {},
        `A solve from here would take ${cost}. You can still play, and values come once the game is near its end.`,
      ),
    ];
  }
  const how = transport.inBrowser ? "install tiqtaq and run this" : "run this and then try again";
  const hopeless = transport.inBrowser && reason === "too_big";
  return [
    h("h2", {}, "No values here"),
    h("p", {}, why),
    command && [
      h(
        "p",
        { class: "quiet" },
        `You can still play. To get the values, ${how}. By a rough estimate it takes ${cost}.`,
      ),
      h("pre", { id: "command" }, command),
      !hopeless && h("button", { id: "retry", onClick: () => actions.view({}) }, "Try again"),
    ],
  ];
}
