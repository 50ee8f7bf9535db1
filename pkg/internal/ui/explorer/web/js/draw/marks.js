// Draws what is on one square, in each of the shapes that a look can ask for. Shape
// alone tells every kind of mark apart.
// A square is 100 units wide, with its origin at the top left.

/** @import {Board, Drawn, Look, Mark} from "../types.js" */
import { h } from "../../preact/preact.js";
import { lookOf } from "../catalogue.js";

export const SIDE = 100;

/** @typedef {{x: number, y: number, scale: number}} Place */

/**
 * @typedef {object} Shape
 * @property {(mark: Mark, index: number, marks: Mark[]) => Place} place
 * @property {(mark: Mark) => Drawn[]} draw Draws around the origin, about 60 units wide.
 */

/**
 * @param {string} text
 * @param {number} size
 * @param {Record<string, string | number>} attributes
 */
function label(text, size, attributes = {}) {
  return h("text", { "font-size": size, y: size * 0.35, ...attributes }, text);
}

/**
 * X and O are strokes, which look the same whatever fonts there are.
 * @param {string} text
 * @param {number} r
 */
function glyph(text, r) {
  const stroke = { class: "glyph", "stroke-width": 1.5 + r / 4 };
  if (/^x$/i.test(text)) return h("path", { ...stroke, d: `M${-r} ${-r}L${r} ${r}M${r} ${-r}L${-r} ${r}` });
  if (/^o$/i.test(text)) return h("circle", { ...stroke, r: r * 1.15 });
  return label(text, (r * 3) / Math.sqrt(text.length || 1));
}

/** @param {Record<string, string | number>} attributes */
function die(attributes = {}) {
  return h("rect", { class: "body", x: -26, y: -26, width: 52, height: 52, rx: 12, ...attributes });
}

/** @param {...Drawn} content */
function badge(...content) {
  return h("g", { class: "badge", transform: "translate(24 -24)" }, h("circle", { r: 10 }), content);
}

/** @param {Mark} mark */
function drawDie({ style, text }) {
  switch (style) {
    case "half":
      return [die(), glyph(text, 10), badge(label("½", 13))];
    case "entangled":
      return [h("circle", { class: "body", r: 27 }), glyph(text, 10)];
    case "cancelled":
      return [die({ transform: "rotate(45) scale(.86)" }), glyph(text, 8.5)];
    case "locked":
      return [die({ rx: 4 }), glyph(text, 11), badge(h("path", { d: "M-4.5-1h9v6h-9zM-2.5-1v-2a2.5 2.5 0 0 1 5 0v2" }))];
    default:
      return [die(), glyph(text, 11)];
  }
}

/**
 * Lays marks out in a small grid, two of them along the diagonal.
 * @param {number} centre The y of the middle of the grid.
 * @param {number} room Its width.
 * @returns {Shape["place"]}
 */
function inGrid(centre, room) {
  return (_, index, { length }) => {
    if (length === 1) return { x: 50, y: centre, scale: 1 };
    if (length === 2) return { x: 50 + (index - 0.5) * room * 0.46, y: centre + (index - 0.5) * room * 0.3, scale: room / 125 };
    const cols = Math.ceil(Math.sqrt(length));
    const step = room / cols;
    const x = 50 + ((index % cols) - (cols - 1) / 2) * step;
    const y = centre + (Math.floor(index / cols) - (Math.ceil(length / cols) - 1) / 2) * step * 0.85;
    return { x, y, scale: step / 68 };
  };
}

/** @param {Mark} mark */
function isClassical({ style }) {
  return style === "solid" || style === "locked";
}

/** @type {Shape} */
const numbered = {
  // Each number has its own place, so that small marks stay put as others come.
  place(mark, index) {
    if (isClassical(mark)) return { x: 50, y: 48, scale: 1 };
    const slot = ((Number(mark.text.slice(1)) || index + 1) - 1) % 9;
    return { x: 25 + (slot % 3) * 27, y: 25 + Math.floor(slot / 3) * 22, scale: 0.42 };
  },
  draw(mark) {
    const [letter, number] = [mark.text.slice(0, 1), mark.text.slice(1)];
    if (isClassical(mark)) return [glyph(letter, 20), label(number, 19, { x: 33, y: 32 })];
    const text = h("text", { "font-size": 32, y: 8 }, letter.toUpperCase(), h("tspan", { "font-size": 25, dy: 7 }, number));
    return [h("rect", { class: "body", x: -29, y: -23, width: 58, height: 46, rx: mark.style === "cycle" ? 6 : 23 }), text];
  },
};

/** @type {Shape} */
const chessmen = {
  place: inGrid(50, 94),
  draw({ text }) {
    const index = "kqrbnp".indexOf(text.toLowerCase());
    if (index < 0 || text.length !== 1) return [glyph(text, 18)];
    // Both sides use the filled figures, as text and not as emoji.
    const side = text === text.toLowerCase() ? "black" : "white";
    return [label(String.fromCodePoint(0x265a + index) + "\ufe0e", 84, { class: `piece ${side}`, y: 29 })];
  },
};

/** @type {Record<Look["marks"], Shape>} */
const SHAPES = {
  letters: { place: inGrid(46, 84), draw: ({ text }) => [glyph(text, 19)] },
  dice: { place: inGrid(46, 80), draw: drawDie },
  stones: { place: inGrid(46, 84), draw: () => [h("circle", { class: "stone", r: 25 })] },
  numbered,
  chessmen,
};

/** @param {Board} board */
export function shapeOf(board) {
  return SHAPES[lookOf(board).marks];
}

/**
 * Whether only some of the board's worlds hold the mark.
 * @param {Mark} mark
 * @param {Board} board
 */
export function isPartial({ worlds = 0 }, { world_count = 0 }) {
  return worlds > 0 && worlds < world_count;
}

/**
 * @param {Mark} mark
 * @param {Place} place
 * @param {Board} board
 */
export function drawMark(mark, { x, y, scale }, board) {
  const partial = isPartial(mark, board);
  const worlds = String(mark.worlds);
  const width = 16 + 18 * worlds.length;
  return h(
    "g",
    { class: `mark ${mark.style} player-${mark.player}`, transform: `translate(${x} ${y}) scale(${scale})` },
    h("g", { class: partial && "partial" }, shapeOf(board).draw(mark)),
    partial &&
      h(
        "g",
        { class: "tally", transform: lookOf(board).marks === "chessmen" ? `translate(${44 - width / 2} 28)` : `translate(${42 - width / 3} -27) scale(.6)` },
        h("rect", { x: -width / 2, y: -16, width, height: 32, rx: 16 }),
        label(worlds, 29),
      ),
  );
}
