/** Runs the game's own Python with Pyodide, away from the page, and passes the page's requests to it. */
/** @import { PyProxy } from "pyodide/ffi" */
/** @import { AnswerKind, FromWorker, Stop, ToWorker } from "./messages.js" */
import { openDisk } from "./disk.js";

const ROOT = new URL("../", import.meta.url);
/** The build compresses these itself, because not every host would. */
const PACKED = [
  "pyodide/pyodide.asm.wasm",
  "pyodide/pyodide.asm.mjs",
  "pyodide/pyodide.mjs",
  "pyodide/pyodide-lock.json",
  "pyodide/python_stdlib.zip",
  "game.zip",
];
/** The download's share of the progress bar. */
const DOWNLOAD = 0.85;
const RETRY_MS = 2000;
/** Tests put a higher speed and a seed here. */
const FOR_TESTS = /** @type {number[]} */ ([]);

/** @param {FromWorker} message */
const tell = (message) => postMessage(message);

/** Tells the page why this cannot go on. The page then ends the worker. @param {Stop} why */
const stopFor = (why) => (/** @type {unknown} */ error) => {
  if (error) console.error(error);
  tell({ type: "stop", why });
  return /** @type {Promise<never>} */ (new Promise(() => {}));
};

/** Fetches everything that Python needs, waiting out any loss of the network. Returns a lookup of the contents. */
async function download() {
  let [done, total] = [0, Infinity];
  const report = (offline = false) =>
    tell({ type: "progress", share: (DOWNLOAD * done) / total, downloaded: done >= total, offline });
  /** @param {string} name */
  async function fetchWhole(name) {
    for (;;) {
      const chunks = [];
      try {
        const { ok, body } = await fetch(new URL(name, ROOT));
        if (!ok || !body) break;
        const reader = body.getReader();
        for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
          chunks.push(chunk.value);
          done += chunk.value.length;
          report();
        }
        return new Blob(chunks);
      } catch {
        done -= new Blob(chunks).size;
        report(true);
        await new Promise((retry) => setTimeout(retry, RETRY_MS));
      }
    }
    throw new Error(`${name} is missing`);
  }
  const sizes = JSON.parse(await (await fetchWhole("files.json")).text());
  total = PACKED.reduce((sum, name) => sum + sizes[`${name}.gzip`], done);
  /** @param {string} name */
  const unpack = async (name) =>
    new Response(
      (await fetchWhole(`${name}.gzip`)).stream().pipeThrough(new DecompressionStream("gzip")),
    ).arrayBuffer();
  const files = await Promise.all(PACKED.map(unpack));
  return (/** @type {string} */ name) => /** @type {ArrayBuffer} */ (files[PACKED.indexOf(name)]);
}

/** @param {(name: string) => ArrayBuffer} contents */
async function startPython(contents) {
  const realFetch = fetch;
  // Pyodide can only be told where to fetch its files, so its requests are answered here. Only wasm needs its type.
  self.fetch = async (url) =>
    new Response(contents(String(url).slice(ROOT.href.length)), { headers: { "content-type": "application/wasm" } });
  // Where the browser cannot compile it, Pyodide would only log that, and wait for ever.
  if (!WebAssembly.validate(contents("pyodide/pyodide.asm.wasm")))
    throw new Error("WebAssembly is too old for Pyodide");
  /** @param {string} name */
  const load = (name) => import(URL.createObjectURL(new Blob([contents(name)], { type: "text/javascript" })));
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await load("pyodide/pyodide.mjs");
  const { default: createPyodideModule } = await load("pyodide/pyodide.asm.mjs");
  const python = await loadPyodide({ indexURL: new URL("pyodide/", ROOT).href, createPyodideModule });
  // This frees the files.
  self.fetch = realFetch;
  return python;
}

/** @param {number} touchPoints */
async function start(touchPoints) {
  if (!self.WebAssembly || !self.DecompressionStream) await stopFor("unable")(null);
  // Pyodide avoids code that crashes iOS, and tells an iPad from a Mac by this property, which workers lack.
  Object.defineProperty(navigator, "maxTouchPoints", { value: touchPoints });
  tell({ type: "progress", share: 0, downloaded: false });
  const disk = await openDisk((why) => tell({ type: "stop", why })).catch(stopFor("storage"));
  const contents = await download().catch(stopFor("download"));
  const python = await startPython(contents);
  tell({ type: "progress", share: (1 + DOWNLOAD) / 2, downloaded: true });
  python.unpackArchive(contents("game.zip"), "zip");

  /** Copies a value out of Python's memory. @param {PyProxy} value */
  const copy = (value) => value.toJs({ create_pyproxies: false });
  /** @param {PyProxy} blocks @param {number} count */
  const write = (blocks, count) => disk.write(copy(blocks), count);
  /** @param {number} number @param {AnswerKind} kind @param {PyProxy} data */
  const post = (number, kind, data) => tell({ type: "answer", number, kind, data: copy(data) });
  const { start } = python.pyimport("thirtyone.standalone.program");
  const program = await start("/games", disk.image, write, post, ...FOR_TESTS);
  if (typeof program === "string") await stopFor(/** @type {Stop} */ (program))(null);
  tell({ type: "progress", share: 1, downloaded: true });
  return program;
}

/** @type {ReturnType<typeof start>} */
let started;

self.onmessage = async (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if (data.type === "start") started = start(data.touchPoints).catch(stopFor("unable"));
  const program = await started;
  if (data.type === "ask") program.ask(data.number, data.text, data.file);
  else if (data.type === "send") program.send(data.number, data.text);
  else if (data.type === "cancel") program.cancel(data.number);
};
