/** @import {Address} from "./types.js" */

/** The server's refusal of a game, an option or a move. */
export class BadRequest extends Error {}

/** How requests reach the API. */
export const transport = {
  /** Whether the API runs in this browser, as on the static site. Only then does it tell its progress. */
  inBrowser: false,
  /** @type {(progress: string) => void} */
  onProgress: () => {},
  /**
   * @param {string} path
   * @param {AbortSignal} [signal]
   * @returns {Promise<{status: number, body: any}>}
   */
  async send(path, signal) {
    const response = await fetch(`api/v1/${path}`, { signal }).catch(() => {
      throw new Error("The server does not answer. Check that it is still running.");
    });
    const { status, statusText } = response;
    const body = await response.json().catch(() => ({ error: `The server answered ${status} ${statusText}.` }));
    return { status, body };
  },
};

/**
 * Throws an error whose message is fit to show.
 * @param {string} path
 * @param {AbortSignal} [signal]
 */
export async function get(path, signal) {
  const { status, body } = await transport.send(path, signal);
  if (body.error) throw status === 400 ? new BadRequest(body.error) : new Error(body.error);
  return body;
}

/**
 * Asks a route about the position at an address.
 * @param {"position" | "reply" | "review" | "worlds"} route
 * @param {Address} address
 * @param {AbortSignal} signal Aborting ends the server's search too.
 * @param {Record<string, string>} [own] The route's own parameters.
 */
export async function ask(route, { game, options, moves }, signal, own) {
  const query = new URLSearchParams({ game, ...options, moves: moves.join(" "), ...own });
  if (route === "position" || route === "worlds") query.set("pictures", "true");
  const body = await get(`${route}?${query}`, signal);
  signal.throwIfAborted();
  return body;
}
