// Builds elements from text and never from markup, so that text stays text.

/** @typedef {Node | string | false | null | undefined | 0} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */

/**
 * Attributes named `--x` are CSS variables, and those named `onx` listeners.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces an element's children, leaving out the empty ones.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.flat().filter(Boolean)));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Redraws, and gives the focus back to the control with the same id. If that one
 * is gone, the focus goes to the first that is marked data-home.
 * @param {() => void} redraw
 */
export function keepingFocus(redraw) {
  const before = document.activeElement;
  redraw();
  if (!before || before.isConnected) return;
  const same = document.getElementById(before.id);
  const next = same && !same.matches(":disabled") ? same : document.querySelector("[data-home]");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * The first items of a long list, and a button that adds as many again.
 * @template T
 * @param {T[]} items
 * @param {number} count
 * @param {(item: T) => HTMLElement} draw
 * @returns {HTMLElement[]}
 */
export function paged(items, count, draw) {
  const rest = items.slice(count);
  const more = html("button", { class: "more", onclick: showMore }, `Show more (${rest.length.toLocaleString("en")} left)`);
  function showMore() {
    const added = paged(rest, count, draw);
    more.replaceWith(...added);
    added[0].focus();
  }
  return [...items.slice(0, count).map(draw), ...(rest.length > 0 ? [more] : [])];
}
