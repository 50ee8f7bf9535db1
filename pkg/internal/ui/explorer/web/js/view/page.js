// Lays the views out.

/** @import {Actions, Scene, State, View} from "../types.js" */
import { h } from "../../preact/preact.js";
import { transport } from "../api.js";
import { lookOf } from "../catalogue.js";
import { boardView, isTurned } from "./board.js";
import { explainView } from "./explain.js";
import { guideView, ideaOf } from "./guide.js";
import { movesView } from "./moves.js";
import { promptView } from "./prompt.js";
import { reviewView } from "./review.js";
import { settingsView } from "./settings.js";
import { timelineView } from "./timeline.js";
import { valueView } from "./value.js";
import { worldsView } from "./worlds.js";

const SETTINGS_START_OPEN = !matchMedia("(max-width: 52rem)").matches;

/**
 * @param {State} state
 * @param {Actions} actions
 */
export function pageView(state, actions) {
  const { position, error } = state;
  return [
    h(
      "header",
      {},
      h("a", { class: "brand", href: "./" }, h("img", { src: "icon.svg", alt: "", width: 30, height: 30 }), "tiqtaq"),
      h("h1", { id: "title" }, position?.about.title ?? "Explorer"),
      transport.inBrowser && h("a", { id: "articles", href: "articles/index.html" }, "Findings"),
      position && h("a", { class: "help", href: "#guide", onClick: showGuide }, "How to play"),
    ),
    h(
      "main",
      {
        "data-grid": position && lookOf(position.board).grid,
        "data-turned": position && isTurned(state.address, position),
      },
      position && h("p", { id: "welcome" }, ideaOf(position.board)),
      h(
        "details",
        { id: "setup", class: "card", open: SETTINGS_START_OPEN },
        h("summary", {}, "Game and opponent"),
        settingsView(state, actions),
      ),
      h(
        "div",
        { id: "messages", class: position && "floating" },
        h("div", { id: "error", role: "alert" }, error && errorView(state, actions)),
        noticeView(state, actions),
      ),
      position && gameView({ ...state, position }, actions),
    ),
  ];
}

/** @type {View} */
function gameView(scene, actions) {
  const { kind, mover, board } = scene.position;
  /** @type {(id: string, name: string, view: View) => object | false} */
  const card = (id, name, view) => {
    const content = view(scene, actions);
    return content.length > 0 && h("section", { id, class: "card", "aria-label": name }, content);
  };
  return [
    h(
      "div",
      { class: "columns" },
      h(
        "section",
        { id: "table", class: "card", "aria-label": "Board" },
        h("h2", { id: "status", class: kind, "data-mover": mover, "aria-live": "polite" }, board.status),
        h("div", { id: "board" }, boardView(scene, actions)),
        h("div", { id: "prompt" }, promptView(scene, actions)),
        h("div", { id: "timeline" }, timelineView(scene, actions)),
      ),
      h(
        "div",
        { class: "side" },
        card("review", "Review of the game", reviewView),
        card("explain", "Explanation", explainView),
        card("value", "Value of the position", valueView),
        card("worlds", "Worlds", worldsView),
        card("moves", "Moves", movesView),
      ),
    ),
    card("guide", "How to play", guideView),
  ];
}

/**
 * @param {State} state
 * @param {Actions} actions
 */
function errorView({ error, position }, actions) {
  return [
    h("span", {}, error),
    position
      ? h("button", { onClick: () => actions.set({ error: "" }) }, "Close")
      : h("a", { href: "./" }, "Start again"),
  ];
}

/**
 * @param {State} state
 * @param {Actions} actions
 */
function noticeView({ notice }, actions) {
  return h(
    "div",
    { id: "notice", role: "status" },
    notice && [
      h("span", {}, notice.text),
      h("button", { id: "undo", onClick: () => actions.undoNotice() }, "Undo"),
      h("button", { onClick: () => actions.set({ notice: null }) }, "Close"),
    ],
  );
}

/**
 * A plain jump would count as a step in the history of the game.
 * @param {Event} event
 */
function showGuide(event) {
  event.preventDefault();
  document.getElementById("guide")?.scrollIntoView();
}
