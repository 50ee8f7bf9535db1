// Draws the value over a game. The first player's share rises from the bottom, and the second's hangs from the top.

/** @import {About, Review, Value} from "../types.js" */
import { h } from "../../preact/preact.js";

const [WIDTH, HEIGHT, MARGIN] = [480, 150, 11];

/**
 * @param {Review} review
 * @param {About} about
 * @param {number} shown How many moves the board shows.
 * @param {(moves: number) => void} stepTo
 */
export function chart({ values, turns }, { players, scored }, shown, stepTo) {
  const widest = Math.max(1, ...values.map((value) => (value && "score" in value ? Math.abs(value.score) : 0)));
  /** @param {Value} value The heights of the first player's share, and of that with the draws. */
  const levels = (value) =>
    "score" in value ? [0, 0].fill((1 + value.score / widest) / 2) : [value.win, 1 - value.loss];
  const step = (WIDTH - 2 * MARGIN) / Math.max(turns.length, 1);
  /** @param {number} i */
  const x = (i) => MARGIN + i * step;
  /** @param {number} level */
  const y = (level) => HEIGHT - MARGIN - level * (HEIGHT - 2 * MARGIN);
  const known = turns.flatMap((_, i) => {
    const [before, after] = [values[i], values[i + 1]];
    return before && after ? [{ i, from: levels(before), to: levels(after) }] : [];
  });
  /** @param {0 | 1} p */
  const share = (p) => [
    h("path", {
      class: `share player-${p}`,
      d: known.map(({ i, from, to }) => `M${x(i)} ${y(p)}V${y(from[p])}L${x(i + 1)} ${y(to[p])}V${y(p)}z`).join(""),
    }),
    h("path", {
      class: `edge player-${p}`,
      d: known.map(({ i, from, to }) => `M${x(i)} ${y(from[p])}L${x(i + 1)} ${y(to[p])}`).join(""),
    }),
  ];
  // A mark stands where its move was made, which is where the board describes it.
  const marks = turns.map(({ effect, cause }, i) => {
    if (!effect) return null;
    const value = values[i];
    const [low, high] = value ? levels(value) : [0.5, 0.5];
    /** @param {Event} event */
    function onClick(event) {
      event.stopPropagation();
      stepTo(i);
    }
    const flawed = cause === "choice";
    return h(
      "g",
      { class: flawed ? "flaw" : "luck", transform: `translate(${x(i)} ${y((low + high) / 2)})`, onClick },
      flawed ? [h("circle", { r: 10 }), h("text", { y: 5.5 }, "?")] : h("path", { d: "M0-9 9 0 0 9-9 0z" }),
    );
  });
  /** @param {MouseEvent & {currentTarget: Element}} event */
  function onClick({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    stepTo(Math.round((((clientX - left) / width) * WIDTH - MARGIN) / step));
  }
  const measure = scored ? "is ahead" : "wins";
  return h(
    "figure",
    { class: "chart" },
    h(
      "svg",
      {
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "img",
        "aria-label": `The value over the game. Now: ${values[shown]?.summary ?? "not known"}`,
        onClick,
      },
      h("rect", { x: MARGIN, y: MARGIN, width: WIDTH - 2 * MARGIN, height: HEIGHT - 2 * MARGIN }),
      share(1),
      share(0),
      h("path", { class: "middle", d: `M${MARGIN} ${y(0.5)}H${WIDTH - MARGIN}` }),
      h("path", { class: "now", d: `M${x(shown)} 2V${HEIGHT - 2}` }),
      marks,
    ),
    h(
      "figcaption",
      { class: "quiet" },
      h("span", { class: "player-0" }, `Below: ${players[0]} ${measure}`),
      h("span", { class: "player-1" }, `Above: ${players[1]} ${measure}`),
      h("span", {}, "Click to see a move"),
    ),
  );
}
