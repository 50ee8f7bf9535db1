// How the dashboard writes numbers.

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * Writes 12345678 as "12.3 M", with the prefixes of SI.
 * @param {number | null} n
 */
export function short(n) {
  if (n === null) return "–";
  const prefixes = /** @type {Record<string, string>} */ ({ K: "k", M: "M", B: "G", T: "T" });
  return compact.format(Math.round(n)).replace(/[KMBT]$/, (letter) => ` ${prefixes[letter]}`);
}

/** @param {number} n */
export function whole(n) {
  return n.toLocaleString("en");
}

/**
 * Rounds down, so that only what is complete reads 100%.
 * @param {number | null} fraction
 */
export function percent(fraction) {
  return fraction === null ? "–" : `${(Math.floor(fraction * 1000) / 10).toFixed(1)}%`;
}

/**
 * Writes a time in its two largest units, such as "3 min 20 s".
 * @param {number} seconds
 */
export function duration(seconds) {
  const s = Math.round(seconds);
  const [minutes, hours, days] = [60, 3600, 86400].map((unit) => Math.floor(s / unit));
  if (days) return `${whole(days)} d ${hours % 24} h`;
  if (hours) return `${hours} h ${minutes % 60} min`;
  if (minutes) return `${minutes} min ${s % 60} s`;
  return `${s} s`;
}
