// Joins the session to the views.

/** @import {Address, Scene} from "./types.js" */
import { loadCatalogue, lookOf } from "./catalogue.js";
import { byId, fill, html, keepingFocus } from "./dom.js";
import { capitalise } from "./format.js";
import { Session } from "./session.js";
import { boardView } from "./view/board.js";
import { guideView, ideaOf } from "./view/guide.js";
import { movesView } from "./view/moves.js";
import { promptView } from "./view/prompt.js";
import { settingsView } from "./view/settings.js";
import { timelineView } from "./view/timeline.js";
import { valueView } from "./view/value.js";
import { worldsView } from "./view/worlds.js";

const typed = /** @type {HTMLInputElement} */ (byId("typed").querySelector("input"));

function start() {
  const session = new Session({ show, fail, setBusy });
  /** @type {Address | null} */
  let shown = null;

  /** @param {Scene} scene */
  function show(scene) {
    const { address, position } = scene;
    keepingFocus(() => {
      // The settings stay as they are while only values or picks change, as one may be typing in them.
      if (address !== shown) {
        fill(byId("settings"), settingsView(address, position, session));
        fill(byId("guide"), guideView(position));
        fill(byId("welcome"), position.played.length === 0 && ideaOf(position.board));
        typed.value = "";
        shown = address;
      }
      fill(byId("error"));
      fill(byId("board"), boardView(scene, session));
      fill(byId("prompt"), promptView(scene, session));
      fill(byId("timeline"), timelineView(scene, session));
      fill(byId("value"), valueView(scene, session));
      fill(byId("worlds"), worldsView(scene, session));
      fill(byId("moves"), movesView(scene, session));
    });
    if (byId("status").textContent !== position.board.status) fill(byId("status"), position.board.status);
    byId("status").dataset.mover = String(position.mover ?? "");
    fill(byId("title"), position.about.title);
    document.title = [position.position, position.about.title].filter(Boolean).join(" · ");
    document.body.dataset.grid = lookOf(position.board).grid;
    byId("typed").hidden = position.kind === "end";
    typed.placeholder = `Type a move, like ${position.moves.at(-1)?.move ?? position.about.move_kinds[0]?.example}`;
  }

  /**
   * @param {string} message
   * @param {Address} address
   */
  function fail(message, address) {
    if (!shown) fill(byId("settings"), settingsView(address, null, session));
    showError(message, !shown);
  }

  addEventListener("popstate", () => session.restore());
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") session.letGo();
    if (event.target instanceof HTMLInputElement || event.metaKey) return;
    if (event.key === "[") session.back();
    if (event.key === "]") session.forward();
  });
  byId("typed").addEventListener("submit", (event) => {
    event.preventDefault();
    if (typed.value.trim()) session.play(typed.value);
  });
  session.restore();
}

/** @param {boolean} busy */
function setBusy(busy) {
  document.body.ariaBusy = String(busy);
}

/**
 * @param {string} message
 * @param {boolean} stuck Whether there is no position to go on from.
 */
function showError(message, stuck) {
  fill(byId("error"), html("span", {}, capitalise(message)), stuck && html("a", { href: "./" }, "Start again"));
  byId("error").scrollIntoView({ block: "nearest" });
}

if (matchMedia("(max-width: 52rem)").matches) byId("setup").removeAttribute("open");
// A plain jump would count as a step in the history of the game.
document.querySelector("a[href='#guide']")?.addEventListener("click", (event) => {
  event.preventDefault();
  byId("guide").scrollIntoView();
});
loadCatalogue().then(start, (error) => showError(error.message, true));
