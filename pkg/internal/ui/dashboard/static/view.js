// Fills the page in from a solve. Whatever came from outside is set as text.

import { duration, percent, short, whole } from "./format.js";

/**
 * @typedef {object} Solve The Go type overview.Solve.
 * @property {string} id
 * @property {string} title
 * @property {string} position
 * @property {"starting" | "waiting" | "solving" | "solved" | "stopped"} state
 * @property {number} seconds
 * @property {number} progress
 * @property {number | null} seconds_left
 * @property {number} nodes
 * @property {number} nodes_per_second
 * @property {Record<"waiting" | "queued" | "running" | "done" | "resumed" | "cancelled", number>} tasks
 * @property {number} redeliveries
 * @property {number | null} memo_hit_rate
 * @property {number | null} memo_fill
 * @property {number} workers_alive
 * @property {WorkerRow[]} workers
 * @property {Opening[]} openings
 *
 * @typedef {object} Game
 * @property {string} objective
 * @property {string} own_reading
 * @property {Record<string, string>} boards SVG by move.
 *
 * @typedef {object} WorkerRow
 * @property {string} name
 * @property {"dead" | "slow" | "busy" | "idle" | "left"} state
 * @property {string} [reason]
 * @property {number} threads
 * @property {number} busy_threads
 * @property {number} nodes
 * @property {number} nodes_per_second
 * @property {number} tasks
 * @property {number | null} memo_hit_rate
 *
 * @typedef {object} Opening
 * @property {string} move
 * @property {string} [label]
 * @property {number} progress
 * @property {string} [verdict]
 * @property {boolean} [best]
 */

/** @type {Partial<Record<Solve["state"], string>>} */
const notes = {
  waiting: "No worker is alive. The solve goes on as soon as one joins.",
  solved: "Solved. The coordinator has printed the full table and ended.",
  stopped: "The coordinator stopped before the end. Run the same command to resume.",
};

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Leaves unchanged text alone, so that a selection in it lasts.
 * @param {Element} node
 * @param {string} text
 */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

/** @param {Solve["state"] | "lost"} state */
export function setState(state) {
  setText(byId("state"), state);
  byId("state").dataset.state = state;
  const lead = state === "solving" ? byId("percent").textContent : state;
  document.title = `${lead} · ${byId("title").textContent}`;
}

/**
 * @param {Solve} solve
 * @param {Game} game
 */
export function show(solve, { objective, own_reading: reading, boards }) {
  const { tasks } = solve;
  const solved = solve.state === "solved";
  const count = (/** @type {WorkerRow["state"]} */ state) => solve.workers.filter((w) => w.state === state).length;
  const left = solve.seconds_left === null ? "time left unknown" : `about ${duration(solve.seconds_left)} left`;
  const texts = {
    title: solve.title || "tiqtaq",
    subtitle: solve.position ? `After ${solve.position}. ${objective}` : objective,
    reading,
    note: notes[solve.state] ?? "",
    percent: percent(solve.progress),
    times: solved ? `took ${duration(solve.seconds)}` : `${duration(solve.seconds)} so far · ${left}`,
    rate: short(solved ? solve.nodes / (solve.seconds || 1) : solve.nodes_per_second),
    nodes: `${short(solve.nodes)} nodes in this run`,
    queue: whole(tasks.queued),
    tasks: `${whole(tasks.waiting)} to come, ${whole(tasks.running)} running, ${whole(tasks.done)} done`,
    hits: percent(solve.memo_hit_rate),
    fill: solve.memo_fill === null ? "" : `${percent(solve.memo_fill)} full`,
    alive: whole(solve.workers_alive),
    sick: `${count("slow")} slow, ${count("dead")} dead, ${whole(solve.redeliveries)} redelivered`,
    solved: `${solve.openings.filter((o) => o.verdict).length} of ${solve.openings.length} solved`,
  };
  for (const [id, text] of Object.entries(texts)) setText(byId(id), text);
  byId("note").hidden = !texts.note;
  /** @type {HTMLProgressElement} */ (byId("progress")).value = solve.progress;
  setState(solve.state);
  showWorkers(solve.workers);
  showOpenings(solve, boards);
}

/** @param {WorkerRow[]} workers */
function showWorkers(workers) {
  const table = /** @type {HTMLTableElement} */ (byId("workers"));
  table.hidden = workers.length === 0;
  byId("no-workers").hidden = !table.hidden;
  const body = table.tBodies[0];
  while (body.rows.length > workers.length) body.deleteRow(-1);
  workers.forEach((w, i) => {
    const row = body.rows[i] ?? body.appendChild(newRow(table));
    const [name, state, ...numbers] = row.cells;
    const [badge, reason] = /** @type {HTMLCollectionOf<HTMLElement>} */ (state.children);
    row.dataset.state = badge.dataset.state = w.state;
    setText(name, w.name);
    setText(badge, w.state);
    setText(reason, w.reason ?? "");
    [short(w.nodes_per_second), `${w.busy_threads}/${w.threads}`, short(w.nodes), whole(w.tasks), percent(w.memo_hit_rate)]
      .forEach((text, column) => setText(numbers[column], text));
  });
}

/** @param {HTMLTableElement} table */
function newRow(table) {
  const cells = [...table.rows[0].cells].map((heading) => element("td", heading.className));
  cells[1].append(element("span", "badge"), " ", element("span", "faint wide"));
  return element("tr", "", ...cells);
}

/**
 * @param {Solve} solve
 * @param {Record<string, string>} boards
 */
function showOpenings({ id, openings }, boards) {
  const list = byId("openings");
  if (list.dataset.solve !== id || list.children.length !== openings.length) {
    list.dataset.solve = id;
    list.replaceChildren(...openings.map((o) => element("li", "",
      ...picture(boards, o.move), element("strong", "", o.move), element("span", "faint", o.label ?? ""), element("span", "verdict"))));
  }
  openings.forEach((o, i) => {
    const card = list.children[i];
    card.classList.toggle("solved", Boolean(o.verdict));
    card.classList.toggle("best", Boolean(o.best));
    setText(/** @type {Element} */ (card.lastElementChild), o.verdict?.replaceAll(", ", "\n") ?? `${percent(o.progress)} searched`);
  });
}

/**
 * The boards are the only markup from the server, which draws them itself.
 * @param {Record<string, string>} boards
 * @param {string} move
 */
function picture(boards, move) {
  return Object.hasOwn(boards, move) ? [new DOMParser().parseFromString(boards[move], "image/svg+xml").documentElement] : [];
}
