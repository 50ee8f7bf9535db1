// Starts the explorer with no server: its requests go to worker.js.

import { transport } from "./api.js";

/** @typedef {{status: number, body: any}} Answer */

/** @type {Map<number, {resolve: (answer: Answer) => void, reject: (error: Error) => void}>} */
const waiting = new Map();
let lastId = 0;
/** @type {Worker | null} One that has failed is replaced at the next request. */
let worker = null;

function startWorker() {
  const started = new Worker(new URL("worker.js", import.meta.url));
  started.onerror = ({ message }) => fail(message ?? "it could not be loaded");
  started.onmessage = ({ data: { id, status, body, progress, failure } }) => {
    if (failure) return fail(failure);
    if (progress) return transport.onProgress(progress);
    waiting.get(id)?.resolve({ status, body: JSON.parse(body) });
  };
  return started;
}

/** @param {string} cause */
function fail(cause) {
  worker?.terminate();
  worker = null;
  for (const { reject } of waiting.values())
    reject(new Error(`The solver in this page has stopped (${cause}). Try again.`));
}

transport.inBrowser = true;
transport.send = async (path, signal) => {
  signal?.throwIfAborted();
  const id = ++lastId;
  const { promise, resolve, reject } = Promise.withResolvers();
  function abort() {
    worker?.postMessage({ id });
    reject(signal?.reason);
  }
  waiting.set(id, { resolve, reject });
  signal?.addEventListener("abort", abort);
  worker ??= startWorker();
  worker.postMessage({ id, path });
  try {
    return await promise;
  } finally {
    waiting.delete(id);
    signal?.removeEventListener("abort", abort);
  }
};

await import("./main.js");
