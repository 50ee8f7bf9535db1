// The moves so far and those stepped back over, with the controls that step, type and explain.

/** @import {View} from "../types.js" */
import { h } from "../../preact/preact.js";
import { lineOf } from "../address.js";
import { byName } from "../format.js";
import { revealState } from "../input.js";
import { isMistake } from "./review.js";
import { toggle } from "./settings.js";

/** @type {View} */
export function timelineView(scene, actions) {
  const { address, asked, position, review } = scene;
  const { played } = position;
  const explain = (/** @type {boolean} */ on) => actions.view({ explain: on ? "standard" : "" }, revealState);
  const steps = lineOf(address).map((move, i) =>
    h(
      "button",
      {
        class: i < played.length ? "step" : "step ahead",
        "data-mover": (played[i] ?? review?.turns[i])?.mover,
        "aria-current": i === played.length - 1 && "step",
        onClick: () => actions.stepTo(i + 1),
      },
      move,
      review && isMistake(review.turns[i]) && h("span", { class: "flaw", role: "img", "aria-label": "mistake" }, "?"),
    ),
  );
  return [
    h(
      "div",
      { class: "buttons stepping" },
      h("button", { id: "first", disabled: played.length === 0, onClick: () => actions.stepTo(0) }, "Start"),
      h("button", { id: "back", disabled: played.length === 0, onClick: () => actions.back() }, "← Back"),
      h(
        "button",
        { id: "forward", disabled: address.ahead.length === 0, onClick: () => actions.forward() },
        "Forward →",
      ),
    ),
    steps.length > 0 && h("div", { class: "steps", role: "group", "aria-label": "Moves played" }, steps),
    h(
      "div",
      { class: "buttons" },
      toggle(
        "show-explain",
        position.explain.squares.length > 0 ? "Show odds and state" : "Show state",
        Boolean(asked.explain),
        explain,
      ),
      steps.length > 0 && toggle("show-review", "Review", asked.review, (review) => actions.view({ review })),
    ),
    position.kind !== "end" && typingView(scene, actions),
  ];
}

/** @type {View} */
function typingView({ position, typed }, actions) {
  /** @param {Event} event */
  function onSubmit(event) {
    event.preventDefault();
    if (typed.trim()) actions.play(typed.trim());
  }
  return [
    h(
      "form",
      { id: "typed", onSubmit },
      h("input", {
        value: typed,
        "aria-label": "Type a move",
        autocomplete: "off",
        autocapitalize: "none",
        spellcheck: false,
        placeholder: `Type a move, like ${byName(position.moves).at(-1)?.move}`,
        onInput: (/** @type {{target: HTMLInputElement}} */ { target }) => actions.set({ typed: target.value }),
      }),
      h("button", {}, "Play"),
    ),
  ];
}
