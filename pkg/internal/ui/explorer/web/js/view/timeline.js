// The moves so far and those stepped back over, with the buttons that step.

/** @import {Player, View} from "../types.js" */
import { html } from "../dom.js";

/** @type {View} */
export function timelineView({ position: { played }, ahead }, actions) {
  /** @type {{move: string, mover?: Player}[]} */
  const line = [...played, ...ahead.map((move) => ({ move }))];
  const steps = line.map(({ move, mover }, i) =>
    html(
      "button",
      {
        id: `step-${i}`,
        class: i < played.length ? "step" : "step ahead",
        "data-mover": mover,
        "aria-current": i === played.length - 1 && "step",
        onclick: () => actions.stepTo(i + 1),
      },
      move,
    ),
  );
  return [
    html(
      "div",
      { class: "buttons" },
      html("button", { id: "first", disabled: played.length === 0, onclick: () => actions.stepTo(0) }, "Start"),
      html("button", { id: "back", disabled: played.length === 0, onclick: () => actions.back() }, "← Back"),
      html("button", { id: "forward", disabled: ahead.length === 0, onclick: () => actions.forward() }, "Forward →"),
    ),
    steps.length > 0 && html("div", { class: "steps", role: "group", "aria-label": "Moves played" }, steps),
  ];
}
