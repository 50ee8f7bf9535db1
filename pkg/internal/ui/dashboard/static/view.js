// Fills the page in from a solve. Whatever came from outside is set as text.

/**
 * @typedef {object} Solve What the page uses of the Go type overview.Solve.
 * @property {string} id
 * @property {string} position
 * @property {"starting" | "waiting" | "solving" | "solved" | "stopped"} state
 * @property {number} progress
 * @property {{name: string, state: "dead" | "slow" | "busy" | "idle" | "left", reason?: string}[]} workers
 * @property {{move: string, label?: string, verdict?: string, best?: boolean}[]} openings
 *
 * @typedef {object} PageText The Go type pageText.
 * @property {Record<string, string>} fields
 * @property {string[][]} workers
 * @property {string[]} openings
 *
 * @typedef {object} Game
 * @property {string} objective
 * @property {string} own_reading
 * @property {Record<string, string>} boards SVG by move.
 */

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
 * @param {PageText} text
 * @param {Game} game
 */
export function show(solve, text, { objective, own_reading: reading, boards }) {
  const subtitle = solve.position ? `After ${solve.position}. ${objective}` : objective;
  for (const [id, field] of Object.entries({ ...text.fields, subtitle, reading })) setText(byId(id), field);
  byId("note").hidden = !text.fields.note;
  /** @type {HTMLProgressElement} */ (byId("progress")).value = solve.progress;
  setState(solve.state);
  showWorkers(solve, text);
  showOpenings(solve, text, boards);
}

/**
 * @param {Solve} solve
 * @param {PageText} text
 */
function showWorkers({ workers }, text) {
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
    text.workers[i].forEach((figure, column) => setText(numbers[column], figure));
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
 * @param {PageText} text
 * @param {Record<string, string>} boards
 */
function showOpenings({ id, openings }, text, boards) {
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
    setText(/** @type {Element} */ (card.lastElementChild), text.openings[i].replaceAll(", ", "\n"));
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
