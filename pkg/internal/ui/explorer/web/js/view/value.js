// What the position is worth, or why that is not known.

/** @import {About, Actions, Chance, Odds, Part, Position, View} from "../types.js" */
import { html } from "../dom.js";
import { bar } from "../draw/bar.js";
import { capitalise, count } from "../format.js";
import { USUAL_HORIZON, withHorizon } from "./settings.js";

/** @type {View} */
export function valueView({ address, position, searching }, actions) {
  const { about, value, unsolved, verdict = "" } = position;
  if (searching) return [html("h2", {}, "Value"), html("p", { class: "working" }, "Searching. You can play on meanwhile.")];
  const options = withHorizon(position);
  if (options) {
    return [
      html("p", { class: "quiet" }, "Play can go on for ever in this game, so it has no exact values. A search can look some turns ahead for a forced win."),
      html("button", { id: "look-ahead", onclick: () => actions.change({ options }) }, `Search ${count(USUAL_HORIZON, "turn")} ahead`),
    ];
  }
  if (unsolved) return withoutValue(unsolved, actions);
  if (!value || position.kind === "end") return [];
  if (!address.hints) return [html("h2", {}, "Values are hidden"), html("p", { class: "quiet" }, "Turn on “Show values” to see the best moves.")];
  return [
    html("h2", {}, about.horizon ? `Searched ${count(about.horizon, "turn")} ahead` : "With best play from here"),
    ...("score" in value ? [html("p", { class: "verdict" }, capitalise(verdict))] : odds(value, about)),
    html("p", { class: "quiet" }, about.objective),
    about.own_reading && html("p", { class: "reading" }, about.own_reading),
  ];
}

/**
 * @param {Odds} value
 * @param {About} about
 */
function odds(value, { players }) {
  /** @param {Part} part */
  const share = (part) => ({ decimal: value[part], exact: value.exact[part], percent: value.percent[part] });
  return [
    html("dl", { class: "odds" }, figure("win", `${players[0]} wins`, share("win")), figure("draw", "Draw", share("draw")), figure("loss", `${players[1]} wins`, share("loss"))),
    bar(value),
  ];
}

/**
 * @param {string} part
 * @param {string} name
 * @param {Chance} chance
 */
export function figure(part, name, { percent, exact }) {
  return html("div", { class: part }, html("dt", {}, name), html("dd", { class: "percent" }, percent), html("dd", { class: "exact" }, exact));
}

/**
 * @param {NonNullable<Position["unsolved"]>} unsolved
 * @param {Actions} actions
 */
function withoutValue({ message, command }, actions) {
  return [
    html("h2", {}, "No values here"),
    html("p", {}, capitalise(message)),
    command && html("p", { class: "quiet" }, "You can still play. To get the values, run this and then try again:"),
    command && html("pre", { id: "command", tabindex: 0 }, command),
    command && html("button", { id: "retry", onclick: () => actions.retry() }, "Try again"),
  ];
}
