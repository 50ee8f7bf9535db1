// Fills the page in from a solve. Whatever came from outside is set as text.

/**
 * @typedef {object} Solve What the page uses of the Go type overview.Solve.
 * @property {string} id
 * @property {string} position
 * @property {"starting" | "queued" | "waiting" | "solving" | "solved" | "stopped" | "failed" | "ready"} state
 * @property {number} progress
 * @property {{name: string, state: "dead" | "slow" | "busy" | "idle" | "left", reason?: string}[]} workers
 * @property {{move: string, label?: string, verdict?: string, best?: boolean}[]} openings
 *
 * @typedef {object} PageText The Go type pageText.
 * @property {Record<string, string>} fields
 * @property {string[][]} workers
 * @property {string[]} openings
 *
 * @typedef {object} Row The Go type row.
 * @property {string} id
 * @property {string} heading
 * @property {Solve["state"]} state
 * @property {number} [place]
 * @property {number} progress
 * @property {string} standing
 * @property {boolean} report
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
  const lead = state === "solving" && byId("list").hidden ? byId("percent").textContent : state;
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
  byId("result").hidden = !text.fields.answer;
  /** @type {HTMLProgressElement} */ (byId("progress")).value = solve.progress;
  setState(solve.state);
  showWorkers(solve, text);
  showOpenings(solve, text, boards);
}

/**
 * @param {Element} link
 * @param {Row | undefined} row
 */
function linkReport(link, row) {
  /** @type {HTMLElement} */ (link).hidden = !row?.report;
  if (row?.report) link.setAttribute("href", `report?solve=${encodeURIComponent(row.id)}`);
}

/**
 * Shows what only a standing coordinator has: its list, or the way back to that.
 * @param {Row[] | null} rows
 * @param {Row | undefined} own The row of the page's solve.
 */
export function showList(rows, own) {
  byId("list").hidden = !rows;
  byId("back").hidden = !own;
  byId("no-solves").hidden = Boolean(rows?.length);
  linkReport(byId("report"), own);
  const list = byId("solves");
  const old = new Map([...list.children].map((item) => [item.id, item]));
  // An item stays the same element, so that a link keeps its focus and can be clicked.
  (rows ?? []).forEach((row, i) => {
    const item = old.get(`solve-${row.id}`) ?? newItem(row);
    if (list.children[i] !== item) list.insertBefore(item, list.children[i] ?? null);
    const [place, , badge, bar, words] = /** @type {HTMLCollectionOf<HTMLElement>} */ (item.children);
    setText(place, row.place ? `${row.place}.` : "");
    setText(badge, badge.dataset.state = row.state);
    Object.assign(bar, { value: row.progress, hidden: !row.place });
    setText(words.children[0], row.standing);
    linkReport(words.children[1], row);
  });
  while (list.children.length > (rows?.length ?? 0)) list.lastElementChild?.remove();
}

/** @param {Row} row */
function newItem({ id, heading }) {
  const name = Object.assign(element("a", "name", heading), { href: `?solve=${encodeURIComponent(id)}` });
  const bar = Object.assign(element("progress", ""), { ariaLabel: "Progress" });
  const item = element("li", "", element("span", "faint"), element("span", "", name, " ", element("span", "faint", id.slice(0, 8))),
    element("span", "badge"), bar, element("span", "", element("span", ""), " ", element("a", "", "Report")));
  return Object.assign(item, { id: `solve-${id}` });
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
  cells[1].append(element("span", "badge"), " ", element("span", "faint"));
  return element("tr", "", ...cells);
}

/**
 * @param {Solve} solve
 * @param {PageText} text
 * @param {Record<string, string>} boards
 */
function showOpenings({ id, openings }, text, boards) {
  const list = byId("openings");
  const shown = JSON.stringify([id, openings.map((o) => o.move)]);
  if (list.dataset.shown !== shown) {
    list.dataset.shown = shown;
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
