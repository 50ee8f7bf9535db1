// Holds the page's state, and brings it to an address: the one place that talks to the server.

/** @import {Address, Position, State} from "./types.js" */
import { lineOf, readAddress, writeAddress } from "./address.js";
import { BadRequest, ask, transport } from "./api.js";
import { familyOf, inPageWords } from "./catalogue.js";
import { byName } from "./format.js";
import { Picker } from "./picker.js";

/** How many milliseconds a search may take before the board is shown without values. */
const PATIENCE = 150;
/** The fewest milliseconds that the computer takes, so that one sees the two moves apart. */
const REPLY_PAUSE = 450;
/** For how many milliseconds after its rows have changed places the list takes no click, which was aimed at another row. */
const REACTION = 500;

/**
 * @typedef {object} Way How to go to an address.
 * @property {boolean} [replace] It is no new step in the browser's history.
 * @property {boolean} [reply] Play goes on by itself there, if it is the computer's turn or only one thing can happen.
 * @property {string[]} [players] Those by which the address counts the sides, as a starting position may swap them.
 * @property {Partial<State>} [arrival] What else changes on arrival.
 * @property {() => void} [arrived]
 * @property {() => void} [refused] What to try if the server refuses the address, or the moves ahead of it.
 */

export class Loader {
  /** @type {State} */
  state;
  #show;
  #journey = new AbortController();
  #paging = new AbortController();
  #running = 0;

  /** @param {(state: State) => void} show */
  constructor(show) {
    const address = readAddress(location.search);
    this.#show = show;
    transport.onProgress = (progress) => this.set({ progress });
    this.state = {
      address,
      asked: address,
      position: null,
      picker: new Picker(),
      refused: null,
      worlds: null,
      review: null,
      failed: {},
      progress: "",
      reordered: false,
      draft: {},
      allRules: false,
      typed: "",
      notice: null,
      error: "",
      busy: false,
      searching: false,
      thinking: false,
      guessed: false,
    };
  }

  /** @param {Partial<State>} change */
  set(change) {
    this.#show((this.state = { ...this.state, ...change }));
  }

  /**
   * @param {Address} asked
   * @param {Way} way
   */
  go(asked, way) {
    this.#journey.abort();
    this.#paging.abort();
    const { signal } = (this.#journey = new AbortController());
    this.#run(signal, { asked, error: "", failed: {}, progress: "" }, async () => {
      const valued = asked.hints || asked.review;
      /** @type {(search: boolean) => Promise<Position>} */
      const position = (search) => ask("position", asked, signal, { search: String(search) });
      const wholeLine = { ...asked, moves: lineOf(asked) };
      /** @type {Promise<Position>} */
      let searched;
      try {
        if (way.refused && asked.ahead.length > 0) await ask("position", wholeLine, signal, { search: "false" });
        searched = position(valued);
        const quick = await Promise.race([searched, valued ? pause(PATIENCE) : searched]);
        const first = quick ?? (await Promise.race([searched, position(false)]));
        this.#arrive(asked, valued ? first : withoutValues(first), way);
      } catch (error) {
        if (error instanceof BadRequest && way.refused && !signal.aborted) return way.refused();
        throw error;
      }
      const { address, searching, thinking, review } = this.state;
      if ((this.state.position?.board.world_count ?? 0) > 1) this.showWorlds("", 0);
      await Promise.all([
        searching && searched.then((found) => this.#addValues(found)),
        thinking && this.#reply(signal, way.arrived),
        address.review && !review && this.#review(signal),
      ]);
    });
  }

  /**
   * @param {string} keeping A collapse, to show only the worlds that it would keep.
   * @param {number} skip
   */
  showWorlds(keeping, skip) {
    this.#paging.abort();
    const { signal } = (this.#paging = new AbortController());
    const { address } = this.state;
    this.#run(signal, { failed: { ...this.state.failed, worlds: undefined } }, async () => {
      try {
        const kept = { ...address, moves: [...address.moves, keeping] };
        const page = await ask("worlds", kept, signal, { skip: String(skip) });
        this.set({ worlds: { ...page, keeping, skip } });
      } catch ({ message }) {
        signal.throwIfAborted();
        const worlds = { message, retry: () => this.showWorlds(keeping, skip) };
        this.set({ worlds: null, failed: { ...this.state.failed, worlds } });
      }
    });
  }

  /** @param {Position} position The one that is shown, now with its values and so with its moves in another order. */
  async #addValues(position) {
    const picker = Picker.of(position, this.state.picker.picked);
    this.set({ position, picker, searching: false, reordered: true });
    await pause(REACTION);
    this.set({ reordered: false });
  }

  /** @param {AbortSignal} signal */
  async #review(signal) {
    const { address } = this.state;
    try {
      this.set({ review: await ask("review", { ...address, moves: lineOf(address) }, signal) });
    } catch ({ message }) {
      signal.throwIfAborted();
      const review = { message, retry: () => this.go({ ...address }, { replace: true }) };
      this.set({ failed: { ...this.state.failed, review } });
    }
  }

  /**
   * Keeps the page busy during some work, and shows its error.
   * @param {AbortSignal} signal
   * @param {Partial<State>} change
   * @param {() => Promise<void>} work
   */
  async #run(signal, change, work) {
    this.#running++;
    this.set({ ...change, busy: true });
    await work().catch(({ message }) => {
      const { address, asked } = this.state;
      if (!signal.aborted)
        this.set({
          error: inPageWords(message, familyOf(asked.game)),
          asked: address,
          searching: false,
          thinking: false,
        });
    });
    if (--this.#running === 0) this.set({ busy: false });
  }

  /**
   * @param {Address} asked
   * @param {Position} position
   * @param {Way} way
   */
  #arrive(asked, position, { replace, reply, players, arrival, arrived }) {
    const address = {
      ...asked,
      game: position.game,
      options: position.options,
      moves: position.played.map(({ move }) => move),
    };
    if (address.solver !== null && players?.[address.solver] === position.about.players[1 - address.solver]) {
      address.solver = address.solver === 0 ? 1 : 0;
    }
    const { address: last, draft, review, worlds, guessed } = this.state;
    /** @param {Address} at */
    const game = (at) => JSON.stringify([at.game, at.options, lineOf(at)]);
    history[replace ? "replaceState" : "pushState"](null, "", writeAddress(address));
    this.set({
      address,
      asked: address,
      position,
      picker: Picker.of(position),
      refused: null,
      review: address.review && game(address) === game(last) ? review : null,
      // The last worlds stay until the next arrive, so that the page does not jump.
      worlds: worlds && !worlds.keeping && (position.board.world_count ?? 0) > 1 ? worlds : null,
      draft: Object.fromEntries(Object.entries(draft).filter(([name, value]) => value !== asked.options[name])),
      searching: position.unsolved?.reason === "not_searched",
      thinking: Boolean(reply) && (position.mover === address.solver || isCertain(position)),
      guessed: guessed && lineOf(address).length > 0,
      ...arrival,
    });
    arrived?.();
  }

  /**
   * @param {AbortSignal} signal
   * @param {Way["arrived"]} arrived
   */
  async #reply(signal, arrived) {
    const { address, position, guessed } = this.state;
    const strength = address.gentle ? "gentle" : "best";
    const choice = position && isCertain(position) ? position.moves[0] : ask("reply", address, signal, { strength });
    const [{ move, guess = false }] = await Promise.all([choice, pause(REPLY_PAUSE)]);
    signal.throwIfAborted();
    const next = { ...address, moves: [...address.moves, move], ahead: [], review: false };
    // The browser's Back button skips this turn.
    this.go(next, { replace: true, reply: true, arrival: { guessed: guessed || guess }, arrived });
  }
}

/** @param {Position} position */
function isCertain({ kind, moves }) {
  return kind === "chance" && moves.length === 1;
}

/**
 * A position with nothing left that gives a value away, not even the order of its moves.
 * @param {Position} position
 * @returns {Position}
 */
function withoutValues(position) {
  const { kind, unsolved } = position;
  if (kind === "end") return position;
  const moves = position.moves.map(({ value, best, same_as, ...move }) => move);
  return {
    ...position,
    value: undefined,
    unsolved: unsolved?.reason === "not_searched" ? undefined : unsolved,
    moves: kind === "chance" ? moves : byName(moves),
  };
}

/**
 * @param {number} milliseconds
 * @returns {Promise<null>}
 */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(() => resolve(null), milliseconds));
}
