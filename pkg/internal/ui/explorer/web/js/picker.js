// Turns a series of picks into a move, knowing only each move's squares and name.

/** @import {Move, Position} from "./types.js" */

/**
 * A square's index or, in a game whose moves have no squares, the name of one
 * option of a quantum move.
 * @typedef {number | string} Pick
 */

/** @typedef {{move: Move, picks: Pick[], unordered: boolean}} Route */

/**
 * The turn and the option that a move such as `@3:e2e4` keeps, if it is one.
 * @param {Move} move
 */
export function collapseOf(move) {
  const [, turn, option] = /^@(\d+):(.+)$/.exec(move.move) ?? [];
  return turn ? { turn, option } : null;
}

/**
 * @param {Move} move
 * @param {Position} position
 * @returns {Route[]}
 */
function routesTo(move, { about, board }) {
  if (board.world_count && collapseOf(move)) return [];
  const { squares } = move;
  const options = move.move.split("|");
  if (options.length === 2 && squares.length === 0) return [{ move, picks: options, unordered: true }];
  if (options.length === 2 && squares.length % 2 === 0) {
    // Either option may come first, but each keeps the order of its own squares.
    const swapped = [...squares.slice(squares.length / 2), ...squares.slice(0, squares.length / 2)];
    return [squares, swapped].map((picks) => ({ move, picks, unordered: false }));
  }
  return [{ move, picks: squares, unordered: about.move_kinds.some((kind) => kind.id === move.kind && kind.unordered) }];
}

/** @param {Route[]} routes */
function movesOf(routes) {
  return [...new Set(routes.map((route) => route.move))];
}

/** A move in the making. It is immutable, and keeps the order of the position's moves. */
export class Picker {
  /**
   * @param {Route[]} routes What is left to pick of each move that fits so far.
   * @param {Pick[]} picked
   */
  constructor(routes, picked) {
    this.routes = routes;
    this.picked = picked;
  }

  /** @param {Position} position */
  static start(position) {
    return new Picker(position.kind === "decision" ? position.moves.flatMap((move) => routesTo(move, position)) : [], []);
  }

  /** The moves that fit so far. */
  get moves() {
    return movesOf(this.routes);
  }

  /** The moves that need no more picks. */
  get complete() {
    return movesOf(this.routes.filter((route) => route.picks.length === 0));
  }

  /** What can be picked next, each with the first move that it can lead to. */
  get next() {
    /** @type {Map<Pick, Move>} */
    const next = new Map();
    for (const { move, picks, unordered } of this.routes) {
      for (const pick of unordered ? picks : picks.slice(0, 1)) {
        if (!next.has(pick)) next.set(pick, move);
      }
    }
    return next;
  }

  /** @param {Pick} pick */
  with(pick) {
    const routes = this.routes.flatMap((route) => {
      const at = route.picks.indexOf(pick);
      return at === 0 || (at > 0 && route.unordered) ? [{ ...route, picks: route.picks.filter((_, i) => i !== at) }] : [];
    });
    return new Picker(routes, [...this.picked, pick]);
  }
}
