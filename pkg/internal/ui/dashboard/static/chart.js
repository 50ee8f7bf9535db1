// The chart of nodes per second: a line for the total, and one for each worker.

import { Component, h } from "../preact/preact.js";

/**
 * @typedef {object} Point
 * @property {number} time In seconds since 1970.
 * @property {number} total
 * @property {Record<string, number>} workers By name.
 * @property {boolean} [after_gap] No line leads to it.
 */

/** These read on a light and on a dark page. */
const colours = ["#d9640d", "#1a9e6e", "#b05fd6", "#c79a00", "#e0508a", "#1aa3b8", "#7f8c2a", "#8d7b6b"];
const dashes = [[], [6, 4], [2, 3]];
const height = 220;
/** The series of the time and of the total come before it. */
const FIRST_WORKER = 2;

/** @param {string} name The name of a colour in style.css. */
const themed = (name) => () => getComputedStyle(document.documentElement).getPropertyValue(name);

/** Its one property is points. uPlot draws into its element, which Preact leaves alone. */
export class Chart extends Component {
  /** @type {string[]} */
  #names = [];
  #plot;

  render() {
    return h("div", { id: "chart", role: "group", "aria-label": "Chart of nodes per second over time" });
  }

  componentDidMount() {
    const box = /** @type {HTMLElement} */ (document.getElementById("chart"));
    const axis = { stroke: themed("--faint"), grid: { stroke: themed("--line"), width: 1 }, ticks: { show: false } };
    this.#plot = new uPlot(
      {
        width: box.clientWidth,
        height,
        cursor: { drag: { x: false }, y: false },
        scales: { y: { range: (_plot, _least, most) => [0, Math.max(most * 1.08, 10)] } },
        axes: [
          {
            ...axis,
            size: 28,
            space: 70,
            incrs: timeSteps,
            values: (_plot, ticks, _axis, _space, step) => ticks.map((t) => clock(t, step)),
          },
          { ...axis, size: 56, values: (_plot, ticks) => ticks.map(short) },
        ],
        series: [
          { label: "time", value: (_plot, t) => (t === null ? "–" : clock(t, 1)) },
          this.#series("total", { stroke: themed("--first"), fill: "#2f7bd91c", width: 2.5 }),
        ],
      },
      [[], []],
      box,
    );
    new ResizeObserver(() => this.#plot.setSize({ width: box.clientWidth, height })).observe(box);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#plot.redraw());
    this.componentDidUpdate();
  }

  componentDidUpdate() {
    /** @type {Point[]} */
    const points = this.props.points;
    const names = new Set(points.flatMap((point) => Object.keys(point.workers)));
    for (const gone of this.#names.filter((name) => !names.has(name))) {
      const at = this.#names.indexOf(gone);
      this.#names.splice(at, 1);
      this.#plot.delSeries(FIRST_WORKER + at);
    }
    for (const name of names) {
      if (this.#names.includes(name)) continue;
      const i = this.#names.push(name) - 1;
      const dash = dashes[Math.floor(i / colours.length) % dashes.length];
      this.#plot.addSeries(this.#series(name, { stroke: colours[i % colours.length], dash, width: 1.5 }));
    }
    /** @param {number} i */
    const blankBefore = (i) => ({ time: (points[i - 1].time + points[i].time) / 2, total: null, workers: {} });
    const broken = points.flatMap((point, i) => (point.after_gap && i > 0 ? [blankBefore(i), point] : [point]));
    this.#plot.setData([
      broken.map((point) => point.time),
      broken.map((point) => point.total),
      ...this.#names.map((name) =>
        broken.map((point) => (Object.hasOwn(point.workers, name) ? point.workers[name] : null)),
      ),
    ]);
    const gaps = broken.length - points.length;
    Object.assign(this.#plot.root.dataset, { points: points.length, gaps, since: points[0]?.time ?? "" });
  }

  /**
   * The legend gives the value under the pointer, or else the latest.
   * @param {string} label
   * @param {object} look
   */
  #series(label, look) {
    return {
      label,
      points: { show: false },
      value: (plot, value, series, index) => short(index === null ? (plot.data[series]?.at(-1) ?? null) : value),
      ...look,
    };
  }
}

const day = 86400;
const timeSteps = [
  1,
  2,
  5,
  10,
  15,
  30,
  60,
  120,
  300,
  600,
  900,
  1800,
  3600,
  7200,
  21600,
  43200,
  day,
  2 * day,
  7 * day,
  30 * day,
];

/**
 * @param {number} time In seconds since 1970.
 * @param {number} step The seconds between ticks, which set how much detail is needed.
 */
function clock(time, step) {
  const date = new Date(time * 1000);
  if (step >= day) return date.toLocaleDateString("en-GB", { day: "numeric", month: "short" });
  return date.toLocaleTimeString("en-GB", { timeStyle: step < 60 ? "medium" : "short" });
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * Writes 12345678 as "12.3 M", as the server would. Only the page knows where its ticks fall.
 * @param {number | null} n
 */
function short(n) {
  if (n === null) return "–";
  const prefixes = /** @type {Record<string, string>} */ ({ K: "k", M: "M", B: "G", T: "T" });
  return compact.format(Math.round(n)).replace(/[KMBT]$/, (letter) => ` ${prefixes[letter]}`);
}
