// Turns a series of picks into a move, knowing only each move's squares and name.

/** @import {Move, Position} from "./types.js" */

/**
 * A square's index, or the name of one option of a quantum move where squares
 * do not tell it from the others, as in a promotion.
 * @typedef {number | string} Pick
 */

/**
 * One way to pick a move.
 * @typedef {object} Route
 * @property {Move} move
 * @property {Pick[]} picks Those that are left.
 * @property {boolean} [unordered]
 * @property {{name: string, picks: Pick[]}} [first] The option that a quantum move begins with.
 */

/**
 * The turn and the option that a move such as `@3:e2e4` keeps, if it is one.
 * @param {Move} move
 */
export function collapseOf(move) {
  const [, turn, option] = /^@(\d+):(.+)$/.exec(move.move) ?? [];
  return turn ? { turn, option } : null;
}

/**
 * The two options of a quantum move, or else none.
 * @param {Move} move
 */
function optionsOf({ move, squares }) {
  const half = squares.length / 2;
  return move.includes("|")
    ? move.split("|").map((name, i) => ({ name, squares: squares.slice(i * half, (i + 1) * half) }))
    : [];
}

/**
 * @param {Position} position
 * @returns {Route[]}
 */
function routesOf({ about, board, moves }) {
  const options = new Map(moves.flatMap(optionsOf).map(({ name, squares }) => [name, String(squares)]));
  const rivals = Map.groupBy(options.values(), (squares) => squares);
  return moves.flatMap((move) => {
    const [a, b] = optionsOf(move).map(({ name, squares }) => ({
      name,
      picks: rivals.get(String(squares))?.length === 1 ? squares : [...squares, name],
    }));
    if (a)
      return [
        [a, b],
        [b, a],
      ].map(([first, second]) => ({ move, picks: [...first.picks, ...second.picks], first }));
    if (board.world_count && collapseOf(move)) return [];
    const kind = about.move_kinds.find(({ id }) => id === move.kind);
    if (kind?.any_square && move.squares.length > 0) return move.squares.map((square) => ({ move, picks: [square] }));
    return [/** @type {Route} */ ({ move, picks: move.squares, unordered: kind?.unordered })];
  });
}

/** @param {Route[]} routes */
function movesOf(routes) {
  return [...new Set(routes.map((route) => route.move))];
}

/** A move in the making. It is immutable, and keeps the order of the position's moves. */
export class Picker {
  /**
   * @param {Route[]} routes Those that fit so far.
   * @param {Pick[]} picked
   * @param {Picker} [before] What it was before the last pick.
   */
  constructor(routes = [], picked = [], before) {
    this.routes = routes;
    this.picked = picked;
    this.before = before;
  }

  /**
   * @param {Position} position
   * @param {Pick[]} picked
   */
  static of(position, picked = []) {
    return picked.reduce(
      (sofar, pick) => sofar.#with(pick),
      new Picker(position.kind === "decision" ? routesOf(position) : []),
    );
  }

  /** The moves that fit so far. */
  get moves() {
    return movesOf(this.routes);
  }

  /** The moves that need no more picks. */
  get complete() {
    return movesOf(this.routes.filter((route) => route.picks.length === 0));
  }

  /** The first option of a quantum move, once all of it is picked. */
  get firstOption() {
    const first = this.routes[0]?.first;
    return first && first.picks.length <= this.picked.length ? first : undefined;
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

  /**
   * What a click leads to: a move to play, a move still in the making, or null if it is refused.
   * @param {Pick} pick
   * @returns {Move | Picker | null}
   */
  after(pick) {
    const next = this.#with(pick);
    if (next.routes.length > 0) return next.moves.length === 1 && next.complete.length === 1 ? next.complete[0] : next;
    if (!this.before) return null;
    if (pick === this.picked.at(-1)) return this.complete.length === 1 ? this.complete[0] : this.before;
    // As on any chessboard, another piece may be lifted in place of one that has not been put down.
    const lifted = this.routes[0].first && !this.#endsOption;
    const other = this.before.#with(pick);
    return lifted && other.routes.length > 0 && other.complete.length === 0 && !other.#endsOption ? other : null;
  }

  get #endsOption() {
    return this.firstOption?.picks.length === this.picked.length;
  }

  /**
   * @param {Pick} pick
   * @returns {Picker}
   */
  #with(pick) {
    const routes = this.routes.flatMap((route) => {
      const at = route.picks.indexOf(pick);
      return at === 0 || (at > 0 && route.unordered) ? [{ ...route, picks: route.picks.toSpliced(at, 1) }] : [];
    });
    return new Picker(routes, [...this.picked, pick], this);
  }
}
