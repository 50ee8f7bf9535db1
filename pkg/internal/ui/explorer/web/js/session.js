// The state of the page: which position it shows, and how it gets to the next.

/** @import {Address, Position, Scene} from "./types.js" */
import { readAddress, writeAddress } from "./address.js";
import { BadRequest, getPosition } from "./api.js";
import { Picker } from "./picker.js";

/** How many milliseconds a search may take before the board is shown without values. */
const PATIENCE = 150;
/** How many milliseconds the solver waits, so that one sees the two moves apart. */
const SOLVER_PAUSE = 450;

/**
 * @typedef {object} Display
 * @property {(scene: Scene) => void} show
 * @property {(message: string, address: Address) => void} fail
 * @property {(busy: boolean) => void} setBusy
 */

export class Session {
  /** @type {Scene | null} */
  #scene = null;
  #request = new AbortController();
  /** Whether the scene on show is about to be replaced, and so takes no moves. */
  #leaving = false;
  #display;
  #address = readAddress(location.search);

  /** @param {Display} display */
  constructor(display) {
    this.#display = display;
  }

  /** Opens what the browser's URL and history hold. */
  restore() {
    this.#open(readAddress(location.search), history.state?.ahead ?? [], "replaceState");
  }

  /** @param {string} move One move or more, as typed. */
  play(move) {
    if (!this.#scene || this.#leaving) return;
    const { address, ahead, position } = this.#scene;
    // The browser's Back button skips the solver's turn.
    const record = position.mover === address.solver ? "replaceState" : "pushState";
    this.#open({ ...address, moves: `${address.moves} ${move}`.trim() }, ahead[0] === move ? ahead.slice(1) : [], record);
  }

  /** @param {import("./picker.js").Pick} pick */
  pick(pick) {
    if (!this.#scene || this.#scene.waiting || this.#leaving) return;
    const { picker, position } = this.#scene;
    const again = picker.picked.at(-1) === pick;
    let next = picker.with(pick);
    if (next.routes.length === 0) {
      if (again && picker.complete.length === 1) return this.play(picker.complete[0].move);
      // A pick that fits nothing begins another move, if it can.
      next = Picker.start(position).with(pick);
      if (again || next.routes.length === 0) return this.letGo();
    }
    if (next.moves.length === 1 && next.complete.length === 1) return this.play(next.complete[0].move);
    this.#show({ ...this.#scene, picker: next });
  }

  letGo() {
    if (this.#scene) this.#show({ ...this.#scene, picker: Picker.start(this.#scene.position) });
  }

  /** @param {number} count How many moves of the line to show. */
  stepTo(count) {
    if (!this.#scene) return;
    const { address, position, ahead } = this.#scene;
    const line = [...position.played.map(({ move }) => move), ...ahead];
    if (count < 0 || count > line.length || count === position.played.length) return;
    this.#open({ ...address, moves: line.slice(0, count).join(" ") }, line.slice(count), "pushState");
  }

  /** Steps back one move, and over the solver's. */
  back() {
    if (!this.#scene) return;
    const { address, position } = this.#scene;
    this.stepTo(Math.max(0, position.played.findLastIndex(({ mover }) => mover !== address.solver)));
  }

  forward() {
    if (this.#scene) this.stepTo(this.#scene.position.played.length + 1);
  }

  playBest() {
    const best = this.#scene?.position.moves.filter((move) => move.best) ?? [];
    // Taking a win that is there keeps a search with a horizon from putting it off.
    const choices = best.some((move) => move.ends) ? best.filter((move) => move.ends) : best;
    if (choices.length > 0) this.play(choices[Math.floor(Math.random() * choices.length)].move);
  }

  roll() {
    const outcomes = this.#scene?.position.moves ?? [];
    let left = Math.random();
    const drawn = outcomes.find((outcome) => (left -= outcome.chance?.decimal ?? 0) < 0) ?? outcomes[0];
    if (drawn) this.play(drawn.move);
  }

  retry() {
    this.#open(this.#address, this.#scene?.ahead ?? [], "replaceState");
  }

  /**
   * The moves are kept if they are still legal, unless the change names others.
   * @param {Partial<Address>} change
   */
  change(change) {
    const sameGame = Object.keys(change).every((key) => key === "hints");
    this.#open({ ...this.#address, ...change }, (sameGame && this.#scene?.ahead) || [], "pushState", true);
  }

  /**
   * @param {Address} address
   * @param {string[]} ahead
   * @param {"pushState" | "replaceState"} record
   * @param {boolean} orFromStart Whether to drop the moves if they are refused.
   */
  async #open(address, ahead, record, orFromStart = false) {
    this.#request.abort();
    const { signal } = (this.#request = new AbortController());
    this.#leaving = true;
    this.#display.setBusy(true);
    try {
      const searched = getPosition(address, true, signal);
      const quick = await Promise.race([searched, pause(PATIENCE)]);
      const first = quick ?? (await Promise.race([searched, getPosition(address, false, signal)]));
      signal.throwIfAborted();
      this.#arrive(first, address, ahead, record);
      if (this.#scene?.searching) this.#addValues(await searched, signal);
      if (this.#scene?.waiting) {
        await pause(SOLVER_PAUSE);
        signal.throwIfAborted();
        return this.playBest();
      }
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof BadRequest && orFromStart && address.moves) return this.change({ ...address, moves: "" });
      this.#leaving = false;
      if (this.#scene) this.#show({ ...this.#scene, searching: false, waiting: false });
      else this.#address = address;
      this.#display.fail(error instanceof Error ? error.message : String(error), this.#address);
    }
    this.#display.setBusy(false);
  }

  /**
   * @param {Position} position
   * @param {Address} asked
   * @param {string[]} ahead
   * @param {"pushState" | "replaceState"} record
   */
  #arrive(position, asked, ahead, record) {
    const address = { ...asked, game: position.game, options: position.options, moves: position.position };
    this.#address = address;
    this.#leaving = false;
    history[record]({ ahead }, "", writeAddress(address));
    const searching = position.unsolved?.reason === "not_searched";
    // With moves ahead the user is looking back over the game, and the solver keeps still.
    const waiting = position.mover === address.solver && ahead.length === 0 && (searching || !position.unsolved);
    this.#show({ address, position, ahead, searching, waiting, picker: Picker.start(position) });
  }

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   */
  #addValues(position, signal) {
    signal.throwIfAborted();
    if (!this.#scene) return;
    const picker = this.#scene.picker.picked.reduce((sofar, pick) => sofar.with(pick), Picker.start(position));
    this.#show({ ...this.#scene, position, picker, searching: false, waiting: this.#scene.waiting && !position.unsolved });
  }

  /** @param {Scene} scene */
  #show(scene) {
    this.#scene = scene;
    this.#display.show(scene);
  }
}

/**
 * @param {number} milliseconds
 * @returns {Promise<null>}
 */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(() => resolve(null), milliseconds));
}
