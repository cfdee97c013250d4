/** Runs the game's own Python with Pyodide, away from the page, and passes the page's requests to it. */
/** @import { PyProxy } from "pyodide/ffi" */
/** @import { AnswerKind, FromWorker, Stop, ToWorker } from "./messages.js" */
import { openDisk } from "./disk.js";

const ROOT = new URL("../", import.meta.url);
/** The build compresses these itself, because not every host would. */
const PACKED = {
  wasm: "pyodide/pyodide.asm.wasm",
  library: "pyodide/python_stdlib.zip",
  script: "pyodide/pyodide.asm.mjs",
  game: "game.zip",
};
/** The download counts as this share of the start. */
const DOWNLOAD = 0.85;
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

/** Gives the unpacked contents of each of `PACKED`, and reports the progress. */
async function download() {
  const sizes = await (await fetch(new URL("files.json", ROOT))).json();
  const names = Object.values(PACKED).map((name) => `${name}.gzip`);
  const total = names.reduce((sum, name) => sum + sizes[name], 0);
  let done = 0;
  /** @param {string} name */
  const one = async (name) => {
    const { ok, body } = await fetch(new URL(name, ROOT));
    if (!ok || !body) throw new Error(`${name} is missing`);
    const counter = new TransformStream({
      transform(chunk, next) {
        done += chunk.length;
        tell({ type: "progress", share: (DOWNLOAD * done) / total, downloaded: done >= total });
        next.enqueue(chunk);
      },
    });
    return new Response(body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  };
  return /** @type {[ArrayBuffer, ArrayBuffer, ArrayBuffer, ArrayBuffer]} */ (await Promise.all(names.map(one)));
}

/** @param {ArrayBuffer} wasm @param {ArrayBuffer} library @param {ArrayBuffer} script */
async function startPython(wasm, library, script) {
  // Pyodide can only be told where to fetch its files, so its two requests for them are answered here.
  const unpacked = new Map([
    [new URL(PACKED.wasm, ROOT).href, new Response(wasm, { headers: { "content-type": "application/wasm" } })],
    [new URL(PACKED.library, ROOT).href, new Response(library)],
  ]);
  const fetchElse = fetch;
  self.fetch = async (url, options) => unpacked.get(String(url)) ?? fetchElse(url, options);
  // Where the browser cannot compile it, Pyodide would only log that, and wait for ever.
  if (!WebAssembly.validate(wasm)) throw new Error("This browser's WebAssembly is too old for Pyodide");
  const indexURL = new URL("pyodide/", ROOT).href;
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${indexURL}pyodide.js`);
  const { default: createPyodideModule } = await import(
    URL.createObjectURL(new Blob([script], { type: "text/javascript" }))
  );
  return loadPyodide({ indexURL, createPyodideModule });
}

async function start() {
  if (!self.WebAssembly || !self.DecompressionStream) await stopFor("unable")(null);
  tell({ type: "progress", share: 0, downloaded: false });
  const disk = await openDisk(() => tell({ type: "stop", why: "elsewhere" })).catch(stopFor("storage"));
  const [wasm, library, script, game] = await download().catch(stopFor("download"));
  const python = await startPython(wasm, library, script);
  tell({ type: "progress", share: (1 + DOWNLOAD) / 2, downloaded: true });
  python.unpackArchive(game, "zip");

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

const started = start().catch(stopFor("unable"));

self.onmessage = async (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  const program = await started;
  if (data.type === "ask") program.ask(data.number, data.text, data.file);
  else if (data.type === "send") program.send(data.number, data.text);
  else program.cancel(data.number);
};
