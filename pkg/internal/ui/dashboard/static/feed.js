// Asks the coordinator for each event, and notices when they stop coming.

/**
 * @typedef {string} State The Go type coordinator.State.
 *
 * @typedef {object} Solve The Go type solveText.
 * @property {string} position
 * @property {string} answer
 * @property {number} progress
 * @property {string} percent
 * @property {string} times
 * @property {{name: string, starts: number, done: number, text: string}[]} [layers]
 * @property {{move: string, label?: string, verdict?: string, best?: boolean, text: string}[]} [openings]
 *
 * @typedef {object} Row The Go type row.
 * @property {string} id
 * @property {string} heading
 * @property {State} state
 * @property {number} [place]
 * @property {number} progress
 * @property {string} summary
 * @property {boolean} report
 *
 * @typedef {object} Update The Go type event, with the whole history and the game from earlier ones.
 * @property {string} title
 * @property {State} state
 * @property {string} note
 * @property {{id: string, name: string, figure: string, detail: string}[]} tiles
 * @property {{title: string, wide: boolean}[]} columns
 * @property {{name: string, state: string, reason?: string, figures: string[]}[]} [workers]
 * @property {Solve} [solve] On every page but a standing coordinator's front page, which has the list.
 * @property {import("./chart.js").Point[]} points
 * @property {string} serial
 * @property {string} edition
 * @property {Row[]} [list]
 * @property {Row} [row] Only on the page of one of its solves.
 * @property {"end" | "pause"} [last] Whether the coordinator is gone for good, or may be run again.
 * @property {{objective: string, own_reading: string, boards: Record<string, string>}} game
 *
 * @typedef {object} News
 * @property {State | "connecting" | "lost"} state
 * @property {Update} [update] The last one.
 * @property {Date} heard When that came.
 * @property {boolean} [unlisted] Whether the solve has left the list since.
 */

/** An event comes each second. After this many milliseconds without one, the link is dead. */
const SILENCE = 5000;
/** The first event holds every board and the whole history, which may be megabytes. */
const FIRST_SILENCE = 30000;
/** A resumed solve keeps its server up for long enough that one try finds it. */
const RETRY = 400;

/**
 * The event after the last one, or null if there is none to come.
 * @param {Update} [last]
 * @returns {Promise<Update | null>}
 */
async function next(last) {
  const solve = new URLSearchParams(location.search).get("solve") ?? "";
  const had = last && { after: last.serial, edition: last.edition, points: String(last.points.length) };
  const signal = AbortSignal.timeout(last ? SILENCE : FIRST_SILENCE);
  const response = await fetch(`events?${new URLSearchParams({ solve, ...had })}`, { signal, cache: "no-store" });
  if (response.status === 204) return null;
  const event = await response.json();
  const earlier = event.game ? [] : (last?.points ?? []);
  return { ...event, game: event.game ?? last?.game, points: earlier.concat(event.points ?? []) };
}

/** @param {(news: News) => void} show */
export async function follow(show) {
  /** @type {News} */
  let news = { state: "connecting", heard: new Date() };
  show(news);
  while (news.update?.last !== "end") {
    // After a lost link the coordinator may be another, with the whole history to send.
    const update = await next(news.state === "lost" ? undefined : news.update).catch(() => undefined);
    if (update) {
      news = { state: update.state, update, heard: new Date() };
    } else if (news.update?.last === "pause") {
      // Its last figures stay up, with no alarm, until the solve is run again.
    } else if (update === null) {
      news = { ...news, state: news.state === "solved" ? "solved" : "stopped", unlisted: true };
    } else {
      news = { ...news, state: "lost" };
    }
    show(news);
    if (!update) await new Promise((resolve) => setTimeout(resolve, RETRY));
  }
}
