// Draws the page. Whatever came from outside is set as text.

/** @import {News, Row, Update} from "./feed.js" */
import { h } from "../preact/preact.js";
import { Chart } from "./chart.js";

const UNLISTED = "This solve has been taken off the list, and these are its last figures. Its ledger is kept.";

/** @param {News} news */
export function pageView({ state, update, heard, unlisted }) {
  const time = heard.toLocaleTimeString("en-GB");
  const lost = `Lost the coordinator. ${update ? `These figures are from ${time}. ` : ""}Trying again…`;
  const note = unlisted ? UNLISTED : update?.note;
  return [
    h("p", { id: "lost", role: "alert", hidden: state !== "lost" }, state === "lost" && lost),
    h(
      "main",
      {},
      h(
        "header",
        {},
        titleView(update),
        h("p", { id: "state", class: "badge", role: "status", "data-state": state }, state),
      ),
      update?.solve?.answer && resultView(update),
      h("p", { id: "note", hidden: !note }, note),
      update && [
        update.solve ? progressView(update) : listView(update.list),
        tilesView(update),
        card("Nodes per second", h(Chart, { points: update.points })),
        workersView(update),
        update.solve?.layers && layersView(update),
        update.solve && openingsView(update),
      ],
    ),
  ];
}

/** @type {(title: unknown, ...content: unknown[]) => object} */
const card = (title, ...content) => h("section", { class: "card" }, h("h2", {}, title), content);
/** @type {(text: unknown, id?: string) => object} */
const faint = (text, id) => h("span", { id, class: "faint" }, text);
/** @param {string} state */
const badge = (state) => h("span", { class: "badge", "data-state": state }, state);
/** @param {number} value */
const bar = (value) => h("progress", { max: 1, value, "aria-label": "Progress" });
/** @param {Row} row */
const pageOf = ({ id }) => `?solve=${encodeURIComponent(id)}`;
/** @param {Row} row */
const reportOf = (row) => `report${pageOf(row)}`;

/** @param {Update} [update] */
function titleView(update) {
  const after = update?.solve?.position && `After ${update.solve.position}. `;
  return h(
    "div",
    {},
    update?.row && h("p", {}, h("a", { href: "./" }, "← All solves")),
    h("h1", {}, update?.title || "tiqtaq"),
    h("p", { class: "faint" }, after, update?.game.objective),
  );
}

/** @param {Update} update */
function resultView({ solve, row }) {
  const report = row?.report && h("a", { id: "report", href: reportOf(row) }, "Read the report");
  return h("p", { id: "result", class: "card" }, h("strong", { id: "answer" }, solve.answer), " ", report);
}

/** @param {Row[]} [rows] */
function listView(rows = []) {
  /** @param {Row} row */
  const item = (row) =>
    h(
      "li",
      { key: row.id },
      faint(row.place && `${row.place}.`),
      h("span", {}, h("a", { class: "name", href: pageOf(row) }, row.heading), " ", faint(row.id.slice(0, 8))),
      badge(row.state),
      row.place && bar(row.progress),
      h("span", {}, row.summary, " ", row.report && h("a", { href: reportOf(row) }, "Report")),
    );
  if (rows.length === 0) return card("Solves", faint("The list is empty.", "no-solves"));
  return card("Solves", h("ul", { id: "solves" }, rows.map(item)));
}

/** @param {Update} update */
function progressView({ solve }) {
  return h(
    "section",
    { class: "card", "aria-label": "Progress" },
    h("p", { class: "spread" }, h("strong", { id: "percent" }, solve.percent), h("span", { id: "times" }, solve.times)),
    bar(solve.progress),
  );
}

/** @param {Update} update */
function tilesView(update) {
  const tiles = update.tiles.map(({ id, name, figure, detail }) =>
    h("div", { class: "card" }, h("dt", {}, name), h("dd", { id }, figure), h("dd", { class: "faint" }, detail)),
  );
  return h("dl", { class: "tiles" }, tiles);
}

/** @param {Update} update */
function workersView({ columns, workers = [] }) {
  if (workers.length === 0) return card("Workers", faint("None has joined in this run."));
  const classes = columns.map(({ wide }) => (wide ? "number wide" : "number"));
  const headings = columns.map(({ title }, i) => h("th", { class: classes[i] }, title));
  const rows = workers.map(({ name, state, reason, figures }) =>
    h(
      "tr",
      { "data-state": state },
      h("td", {}, name),
      h("td", {}, badge(state), " ", faint(reason)),
      figures.map((figure, i) => h("td", { class: classes[i] }, figure)),
    ),
  );
  const head = h("thead", {}, h("tr", {}, h("th", {}, "Name"), h("th", {}, "State"), headings));
  return card("Workers", h("table", { id: "workers" }, head, h("tbody", {}, rows)));
}

/** @param {Update} update */
function layersView({ solve: { layers } }) {
  const items = layers.map(({ name, starts, done, text }) =>
    h("li", { key: name }, h("p", { class: "spread" }, h("span", {}, name), faint(text)), bar(done / starts)),
  );
  return card(["Later rounds ", faint("are solved first, from the smallest")], h("ul", { id: "layers" }, items));
}

/** @param {Update} update */
function openingsView({ solve: { openings = [] }, game: { boards, own_reading } }) {
  const items = openings.map(({ move, label, verdict, best, text }) =>
    h(
      "li",
      { key: move, class: [verdict && "solved", best && "best"].filter(Boolean).join(" ") },
      // The boards are the only markup from the server, which draws them itself.
      Object.hasOwn(boards, move) && h("div", { dangerouslySetInnerHTML: { __html: boards[move] } }),
      h("strong", {}, move),
      faint(label),
      h("span", { class: "verdict" }, text.replaceAll(", ", "\n")),
    ),
  );
  const solved =
    openings.length > 0 && faint(`${openings.filter((o) => o.verdict).length} of ${openings.length} solved`);
  const reading = h("p", { id: "reading", class: "faint" }, own_reading);
  return card(["Openings ", solved], h("ul", { id: "openings" }, items), reading);
}
