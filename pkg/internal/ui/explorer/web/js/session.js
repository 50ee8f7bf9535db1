// What the user can do.

/** @import {Address} from "./types.js" */
/** @import {Pick} from "./picker.js" */
import { lineOf, readAddress } from "./address.js";
import { familyOf, optionsInEffect } from "./catalogue.js";
import { count } from "./format.js";
import { revealBoard, revealPrompt, revealReview } from "./input.js";
import { Loader } from "./loader.js";
import { Picker } from "./picker.js";

export class Session extends Loader {
  /** Counts the actions that a double click must not repeat. */
  turns = 0;
  /** Whether the keys are running through a list of settings, in which case none is meant yet. */
  browsing = false;

  /** A turn is under way until its position, and the computer's reply, have arrived. */
  get takesMoves() {
    const { position, address, asked, thinking } = this.state;
    return position !== null && asked === address && !thinking;
  }

  /** Opens the browser's URL. The computer only begins a game, so that a link shows what its sender saw. */
  restore() {
    const address = readAddress(location.search);
    const arrival = { notice: null, draft: {}, guessed: false };
    this.go(address, { replace: true, reply: lineOf(address).length === 0, arrival });
  }

  /** @param {string} move One move or more, as typed. */
  play(move) {
    if (!this.takesMoves) return;
    const { address } = this.state;
    const follows = address.ahead[0] === move && (address.review || address.solver === null);
    const next = {
      ...address,
      moves: [...address.moves, move],
      ahead: follows ? address.ahead.slice(1) : [],
      review: follows && address.review,
    };
    const notice =
      address.review && !follows ? { text: "You have left the game that you were reviewing.", back: address } : null;
    this.turns++;
    this.go(next, { reply: !follows, arrival: { typed: "", draft: {}, notice }, arrived: revealBoard });
  }

  /** @param {Pick} pick */
  pick(pick) {
    if (!this.takesMoves) return;
    const { picker, refused } = this.state;
    // After a refusal, a click on the picked square is a fresh try, and not the second of two.
    if (refused !== null && pick === picker.picked.at(-1)) return this.set({ refused: null });
    const next = picker.after(pick);
    if (next === null) return this.set({ refused: pick });
    if (!(next instanceof Picker)) return this.play(next.move);
    this.set({ picker: next, refused: null });
    if (![...next.next.keys()].some((square) => typeof square === "number")) revealPrompt();
  }

  letGo() {
    const { position } = this.state;
    if (position) this.set({ picker: Picker.of(position), refused: null });
  }

  roll() {
    const outcomes = this.state.position?.moves ?? [];
    let left = Math.random();
    this.play((outcomes.find((outcome) => (left -= outcome.chance?.decimal ?? 0) < 0) ?? outcomes[0]).move);
  }

  letComputerMove() {
    this.turns++;
    this.go({ ...this.state.address }, { reply: true, arrived: revealBoard });
  }

  newGame() {
    this.turns++;
    this.go(
      { ...this.state.address, moves: [], ahead: [], review: false },
      { reply: true, arrival: { notice: null }, arrived: revealBoard },
    );
  }

  startReview() {
    this.turns++;
    this.go({ ...this.state.address, review: true }, { arrived: revealReview });
  }

  /**
   * @param {number} shown How many moves of the line to show.
   * @param {() => void} [arrived]
   */
  stepTo(shown, arrived) {
    const { asked } = this.state;
    const line = lineOf(asked);
    if (shown < 0 || shown > line.length || shown === asked.moves.length) return arrived?.();
    this.go(
      { ...asked, moves: line.slice(0, shown), ahead: line.slice(shown) },
      { arrival: { notice: null }, arrived },
    );
  }

  /** Steps back one move and, unless in a review, over the computer's. */
  back() {
    const { asked, position } = this.state;
    const played = position?.played.slice(0, asked.moves.length) ?? [];
    this.stepTo(
      Math.max(
        0,
        played.findLastIndex(({ mover }) => asked.review || mover !== asked.solver),
      ),
    );
  }

  forward() {
    this.stepTo(this.state.asked.moves.length + 1);
  }

  /**
   * Shows the same game in another way.
   * @param {Partial<Address>} change
   * @param {() => void} [arrived]
   */
  view(change, arrived) {
    this.go({ ...this.state.asked, ...change }, { replace: true, reply: this.state.thinking, arrived });
  }

  /** @param {Partial<Address>} change */
  changeOpponent(change) {
    this.#settle({ ...this.state.asked, ...change });
  }

  /** @param {string} game */
  changeGame(game) {
    this.set({ draft: {} });
    this.#startAnew({ ...this.state.asked, game, options: {} }, "This is another game");
  }

  /** Puts the draft in force. All of it goes together, as some settings are valid only with each other. */
  changeOptions() {
    const { asked, address, draft, notice } = this.state;
    const family = familyOf(asked.game);
    const chosen = { ...asked.options, ...draft };
    const inEffect = optionsInEffect(family, chosen).filter(({ name }) => name in chosen);
    const next = { ...asked, options: Object.fromEntries(inEffect.map(({ name }) => [name, chosen[name]])) };
    if (
      lineOf(asked).length === 0 ||
      inEffect.some(({ name, sets_up }) => sets_up && chosen[name] !== address.options[name])
    ) {
      return this.#startAnew(next, "This is another starting position");
    }
    this.#settle(next, {
      arrival: {
        notice: {
          text: `The ${count(lineOf(asked).length, "move")} played stayed, under the new settings.`,
          back: notice?.back ?? address,
        },
      },
      refused: () => this.#startAnew(next, "The moves played are not legal under the new settings"),
    });
  }

  /** Returns to the game that the notice speaks of. */
  undoNotice() {
    const { notice } = this.state;
    if (notice) this.go({ ...notice.back }, { arrival: { notice: null, draft: {} } });
  }

  /**
   * @param {Address} next
   * @param {string} why
   */
  #startAnew(next, why) {
    const { address, position, notice } = this.state;
    const told =
      position && lineOf(address).length > 0
        ? { text: `${why}, so play starts again.`, back: notice?.back ?? address }
        : notice;
    this.#settle({ ...next, moves: [], ahead: [], review: false }, { arrival: { notice: told } });
  }

  /**
   * @param {Address} next
   * @param {import("./loader.js").Way} [way]
   */
  #settle(next, way) {
    const players = this.state.position?.about.players;
    this.go(next, { reply: !this.browsing && next.ahead.length === 0, players, ...way });
  }
}
