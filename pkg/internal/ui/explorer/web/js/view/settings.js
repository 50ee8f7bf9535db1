// The game, its options and the opponent. All that is known of an option comes from the server.

/** @import {Actions, Drawn, Option, State} from "../types.js" */
import { h } from "../../preact/preact.js";
import { catalogue, familyOf, inPageWords, optionsInEffect, titleOf } from "../catalogue.js";
import { capitalise } from "../format.js";

/** The entry of a list that stands for any other text. */
const OTHER = " ";

/**
 * @param {State} state
 * @param {Actions} actions
 */
export function settingsView(state, actions) {
  const { asked, draft, allRules } = state;
  const family = familyOf(asked.game);
  const chosen = { ...asked.options, ...draft };
  const options = optionsInEffect(family, chosen).map((option) => ({
    option,
    value: chosen[option.name] ?? option.default,
  }));
  const shown = options.filter(({ option, value }) => allRules || !option.rare || value !== option.default);
  const games = catalogue.games.map(({ name, title }) => [name, capitalise(title)]);
  return h(
    "div",
    { id: "settings" },
    h(
      "div",
      {},
      field(
        "Game",
        family.summary,
        select("game", games, family.name, (game) => actions.changeGame(game)),
      ),
      shown.flatMap(({ option, value }) => optionFields(option, value, inPageWords(option.usage, family), actions)),
      options.some(({ option }) => option.rare) &&
        h(
          "button",
          { id: "all-rules", "aria-expanded": allRules, onClick: () => actions.set({ allRules: !allRules }) },
          allRules ? "Fewer" : "More",
        ),
    ),
    h(
      "div",
      {},
      opponentFields(state, actions),
      !state.position?.unsolved?.options &&
        toggle("hints", "Show values", asked.hints, (hints) => actions.view({ hints })),
    ),
  );
}

/**
 * @param {Option} option
 * @param {string} value
 * @param {string} help
 * @param {Actions} actions
 */
function optionFields(option, value, help, actions) {
  const { name, choices, named = [] } = option;
  /** @param {string} text */
  const enter = (text) => actions.set({ draft: { ...actions.state.draft, [name]: text } });
  /** @param {string} choice */
  function choose(choice) {
    enter(choice === OTHER ? "" : choice);
    if (choice !== OTHER) actions.changeOptions();
  }
  /** @param {string} id */
  const input = (id) =>
    h("input", {
      id,
      value,
      autocapitalize: "none",
      autocomplete: "off",
      spellcheck: false,
      style: { "--length": named.length > 0 ? 30 : Math.min(Math.max(value.length, 5), 26) },
      onInput: (/** @type {{target: HTMLInputElement}} */ { target }) => enter(target.value),
      onChange: () => actions.changeOptions(),
    });
  const id = `set-${name}`;
  if (!choices && named.length === 0) return [field(titleOf(option), help, input(id))];
  const entries = (choices ?? named.map((n) => n.value)).map((choice) => [
    choice,
    named.find((n) => n.value === choice)?.title ?? choice,
  ]);
  if (choices) return [field(titleOf(option), help, select(id, entries, value, choose))];
  const listed = entries.some(([choice]) => choice === value);
  return [
    field(titleOf(option), help, select(id, [...entries, [OTHER, "Another…"]], listed ? value : OTHER, choose)),
    !listed && field(help, help, input(`${id}-text`)),
  ];
}

/**
 * @param {State} state
 * @param {Actions} actions
 */
function opponentFields({ asked: { solver, gentle, hints }, position, guessed }, actions) {
  if (!position) return [];
  const { players } = position.about;
  const best = position.perfect && !guessed ? "Computer, perfect" : "Computer, best guess";
  const strengths = [
    ["", "None: play both sides"],
    ["gentle", "Computer, gentle"],
    ["best", best],
  ];
  /** @param {string} strength */
  const choose = (strength) =>
    actions.changeOpponent(
      strength
        ? {
            solver: solver ?? (position.mover === 1 ? 0 : 1),
            gentle: strength === "gentle",
            hints: solver !== null && hints,
          }
        : { solver: null, hints: true },
    );
  return [
    field(
      "Opponent",
      "Who plays the other side",
      select("opponent", strengths, solver === null ? "" : gentle ? "gentle" : "best", choose),
    ),
    solver !== null &&
      field(
        "You play",
        "Your side",
        select(
          "side",
          [
            ["0", players[0]],
            ["1", players[1]],
          ],
          String(1 - solver),
          (side) => actions.changeOpponent({ solver: side === "0" ? 1 : 0 }),
        ),
      ),
  ];
}

/**
 * @param {string} name
 * @param {string} help
 * @param {Drawn} control
 */
function field(name, help, control) {
  return h("label", { key: name, title: help }, h("span", {}, name), control);
}

/**
 * @param {string} id
 * @param {string[][]} entries Each a value and its text.
 * @param {string} value
 * @param {(value: string) => void} choose
 */
function select(id, entries, value, choose) {
  const onChange = (/** @type {{target: HTMLSelectElement}} */ { target }) => choose(target.value);
  return h(
    "select",
    { id, value, onChange },
    entries.map(([value, text]) => h("option", { value }, text)),
  );
}

/**
 * @param {string} id
 * @param {string} name
 * @param {boolean} checked
 * @param {(checked: boolean) => void} choose
 */
export function toggle(id, name, checked, choose) {
  const onChange = (/** @type {{target: HTMLInputElement}} */ { target }) => choose(target.checked);
  return h("label", { class: "switch" }, h("input", { id, type: "checkbox", checked, onChange }), name);
}
