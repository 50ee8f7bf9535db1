// Clicks, keys, focus and scrolling that concern the whole page.

/** @import {Actions} from "./types.js" */

/** Two taps are one double tap within so many milliseconds and pixels. */
const DOUBLE_TAP = { time: 350, distance: 30 };

/** @param {Actions} actions */
export function listen(actions) {
  dropRepeatedClicks(actions);
  addEventListener("popstate", () => actions.restore());
  addEventListener("pointerdown", () => (actions.browsing = false), true);
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    actions.browsing = target instanceof HTMLSelectElement && key !== "Enter";
    if (key === "Enter" && event.repeat) event.preventDefault();
    if (key === "Escape") actions.letGo();
    if (event.metaKey || (target instanceof HTMLInputElement && target.type === "text")) return;
    if (key === "[") actions.back();
    if (key === "]") actions.forward();
  });
}

/**
 * Once a click has taken a turn, the rest of its double click is dropped, whatever it lands on.
 * @param {Actions} actions
 */
function dropRepeatedClicks(actions) {
  let [turnsBefore, touch] = [0, false];
  let last = { timeStamp: -Infinity, clientX: 0, clientY: 0 };
  addEventListener("pointerdown", (event) => (touch = event.pointerType === "touch"), true);
  /** @param {MouseEvent} event */
  function check(event) {
    // Not every phone counts taps.
    const near = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_TAP.distance;
    const repeated = event.detail > 1 || (touch && near && event.timeStamp - last.timeStamp < DOUBLE_TAP.time);
    last = event;
    if (!repeated) turnsBefore = actions.turns;
    if (turnsBefore === actions.turns) return;
    event.stopPropagation();
    event.preventDefault();
  }
  addEventListener("click", check, true);
}

/** Scrolls to the board, unless it is in view with what has just happened. */
export function revealBoard() {
  const [status, board] = ["status", "board"].map((id) => document.getElementById(id));
  const last = document.getElementById("result") ?? board;
  if (status && last && (status.getBoundingClientRect().top < 0 || last.getBoundingClientRect().bottom > innerHeight))
    status.scrollIntoView();
}

/** For when the next click must be on a button under the board. */
export function revealPrompt() {
  document.querySelector("#prompt .buttons")?.scrollIntoView({ block: "nearest" });
}

export function revealState() {
  document.querySelector("#explain .kets")?.scrollIntoView({ block: "nearest" });
}

/** Scrolls to the review, unless there is room in view for its worst move and its chart. */
export function revealReview() {
  const review = document.getElementById("review");
  const top = review?.getBoundingClientRect().top ?? 0;
  if (top < 0 || top > innerHeight / 3) review?.scrollIntoView();
}

/**
 * Redraws. If that removes the control that has the focus, the first that is marked data-home gets it.
 * @param {() => void} redraw
 */
export function keepingFocus(redraw) {
  const before = document.activeElement;
  // A field that is removed while being typed in reports a change, which nobody meant.
  const drop = (/** @type {Event} */ event) => event.stopPropagation();
  addEventListener("change", drop, true);
  redraw();
  removeEventListener("change", drop, true);
  if (before?.isConnected && !before.matches(":disabled")) return;
  const home = document.querySelector("[data-home=true]");
  if (home instanceof HTMLElement) home.focus({ preventScroll: true });
}
