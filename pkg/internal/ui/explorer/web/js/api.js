/** @import {Address, Position} from "./types.js" */

/** The server's refusal of a game, an option or a move. */
export class BadRequest extends Error {}

/**
 * Throws an error whose message is fit to show.
 * @param {string} path
 * @param {AbortSignal} [signal]
 */
export async function get(path, signal) {
  const response = await fetch(`api/v1/${path}`, { signal }).catch(() => {
    throw new Error("The server does not answer. Check that it is still running.");
  });
  const body = await response.json().catch(() => ({ error: `The server answered ${response.status} ${response.statusText}.` }));
  if (body.error) throw response.status === 400 ? new BadRequest(body.error) : new Error(body.error);
  return body;
}

/**
 * The API's query for an address.
 * @param {Address} address
 */
export function positionQuery({ game, options, moves }) {
  return new URLSearchParams({ game, ...options, ...(moves && { moves }) });
}

/**
 * @param {Address} address
 * @param {boolean} search
 * @param {AbortSignal} signal Aborting ends the server's search too.
 * @returns {Promise<Position>}
 */
export function getPosition(address, search, signal) {
  return get(`position?${positionQuery(address)}&search=${search}`, signal);
}
