// The game, its options and the opponent.

/** @import {Actions, Address, Option, Position} from "../types.js" */
import { catalogue, familyOf } from "../catalogue.js";
import { html } from "../dom.js";
import { capitalise, count } from "../format.js";

/** The option that sets how far a search looks, in the games that have one. */
const HORIZON = "turns";
export const USUAL_HORIZON = 3;

/**
 * The options with a horizon added, if the game cannot be searched without one.
 * @param {Position} position
 */
export function withHorizon({ options, unsolved }) {
  return unsolved?.reason === "unsolvable" && HORIZON in options ? { ...options, [HORIZON]: String(USUAL_HORIZON) } : null;
}

/**
 * @param {Address} address
 * @param {Position | null} position Null if the address could not be opened.
 * @param {Actions} actions
 */
export function settingsView(address, position, actions) {
  const family = familyOf(address.game);
  return [
    field("Game", family.summary, select("game", catalogue.games.map(({ name }) => [name, name]), family.name, (game) => actions.change({ game, options: {}, moves: "" }))),
    ...family.options.map((option) => optionField(option, address, actions)),
    position && opponentField(address, position, actions),
    html(
      "label",
      { class: "switch" },
      html("input", { id: "hints", type: "checkbox", checked: address.hints, onchange: (event) => actions.change({ hints: event.target.checked }) }),
      "Show values",
    ),
  ];
}

/**
 * @param {Option} option
 * @param {Address} address
 * @param {Actions} actions
 */
function optionField({ name, usage, choices, default: usual }, address, actions) {
  const id = `set-${name}`;
  const value = address.options[name] ?? usual;
  // Each field keeps what was typed in the others, as some options are valid only together.
  const set = () => {
    const fields = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[id^='set-']"));
    actions.change({ options: Object.fromEntries([...fields].map((field) => [field.id.slice("set-".length), field.value])) });
  };
  const control = choices
    ? select(id, choices.map((choice) => [choice, choice]), value, set)
    : html("input", { id, value, "--length": Math.min(Math.max(value.length, 5), 26), autocapitalize: "none", spellcheck: "false", onchange: set });
  return field(name === HORIZON ? "Turns to search" : name.replaceAll("-", " "), usage, control);
}

/**
 * @param {Address} address
 * @param {Position} position
 * @param {Actions} actions
 */
function opponentField(address, position, actions) {
  const { players, horizon } = position.about;
  const deeper = withHorizon(position);
  const solver = horizon ? `Search of ${count(horizon, "turn")}` : deeper ? "Search" : "Perfect play";
  /** @type {[string, string][]} */
  const choices = [["", "None: play both sides"], ["1", `${solver} as ${players[1]}`], ["0", `${solver} as ${players[0]}`]];
  const control = select("opponent", choices, String(address.solver ?? ""), (side) => {
    if (side === "") return actions.change({ solver: null, hints: true });
    actions.change({ solver: side === "0" ? 0 : 1, hints: address.solver !== null && address.hints, options: deeper ?? address.options });
  });
  return field("Opponent", "Who plays the other side", control);
}

/**
 * @param {string} name
 * @param {string} help
 * @param {HTMLElement} control
 */
function field(name, help, control) {
  return html("label", { title: capitalise(help.replaceAll("`", "")) }, html("span", {}, name), control);
}

/**
 * @param {string} id
 * @param {[string, string][]} choices Each a value and its text.
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
function select(id, choices, chosen, choose) {
  const options = choices.map(([value, text]) => html("option", { value, selected: value === chosen }, text));
  return html("select", { id, onchange: (event) => choose(event.target.value) }, options);
}
