// Follows the coordinator's events, and says when they stop coming.

import { Chart } from "./chart.js";
import { byId, setState, show, showList } from "./view.js";

/**
 * @typedef {object} Update
 * @property {import("./view.js").Solve} solve
 * @property {import("./view.js").PageText} text
 * @property {import("./chart.js").Point[] | null} points
 * @property {boolean} replace Whether points is the whole history.
 * @property {import("./view.js").Row[] | null} list Only on a standing coordinator's front page.
 * @property {import("./view.js").Row} [row] Only on the page of one of its solves.
 * @property {"end" | "pause"} [last] Whether the coordinator is gone for good, or may be run again.
 * @property {import("./view.js").Game} game In the first event only.
 */

/** An event comes each second. After this many milliseconds without one, the link is dead. */
const silence = 5000;
/** The first event holds every board and the whole history, which may be megabytes. */
const firstSilence = 30000;
/** A resumed solve keeps its server up for long enough that one try finds it. */
const retry = 400;

const chart = new Chart(byId("chart"));
let lastHeard = new Date();

function follow() {
  const source = new EventSource(`events${location.search}`);
  /** @type {import("./view.js").Game | undefined} */
  let game;
  let watchdog = setTimeout(lose, firstSilence);

  function close() {
    clearTimeout(watchdog);
    source.close();
  }

  function lose() {
    close();
    const banner = byId("lost");
    if (banner.hidden) {
      banner.textContent = `Lost the coordinator. These figures are from ${lastHeard.toLocaleTimeString("en-GB")}. Trying again…`;
      banner.hidden = false;
    }
    setState("lost");
    setTimeout(follow, retry);
  }

  source.onerror = lose;
  source.onmessage = (message) => {
    const update = /** @type {Update} */ (JSON.parse(message.data));
    game ??= update.game;
    lastHeard = new Date();
    clearTimeout(watchdog);
    watchdog = setTimeout(lose, silence);
    byId("lost").hidden = true;
    chart.add(update.points ?? [], update.replace);
    showList(update.list, update.row);
    show(update.solve, update.text, game);
    if (update.last) close();
    if (update.last === "pause") awaitResume();
  };
}

/** Leaves the last figures up, with no alarm, until the solve is run again. */
function awaitResume() {
  setTimeout(() => fetch("healthz").then((response) => (response.ok ? follow() : awaitResume()), awaitResume), retry);
}

follow();
