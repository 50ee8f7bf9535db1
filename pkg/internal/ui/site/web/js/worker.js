// Runs the explorer's API, compiled from Go, away from the page's thread. site.js is the other end.

importScripts("../go/wasm_exec.js");

/**
 * The large files are compressed, under a name that no host takes for its own encoding.
 * @param {string} name
 * @param {string} type
 */
async function unpack(name, type) {
  const response = await fetch(`../${name}.gzipped`);
  if (!response.ok) throw new Error(`${name} could not be loaded: ${response.status} ${response.statusText}`);
  return new Response(response.body?.pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": type },
  });
}

/** @returns {Promise<{request: (id: number, path: string) => void, abort: (id: number) => void}>} */
async function start() {
  const go = Object.assign(new Go(), { argv: ["tiqtaq"] });
  const [{ instance }, book] = await Promise.all([
    WebAssembly.instantiateStreaming(unpack("explorer.wasm", "application/wasm"), go.importObject),
    unpack("book.json", "application/json").then((response) => response.json()),
  ]);
  return new Promise((resolve) => {
    self.host = {
      ready: (request, abort) => resolve({ request, abort }),
      book: (rules) => JSON.stringify(book[rules] ?? {}),
      answer: (id, status, body) => postMessage({ id, status, body }),
      progress: (progress) => postMessage({ progress }),
    };
    go.run(instance).then(() => fail(new Error("it has ended, perhaps for want of memory")), fail);
  });
}

/** @param {Error} error */
function fail({ message }) {
  postMessage({ failure: message });
}

const api = start();
api.catch(fail);

onmessage = async ({ data: { id, path } }) => {
  const { request, abort } = await api;
  if (path === undefined) abort(id);
  else request(id, path);
};
