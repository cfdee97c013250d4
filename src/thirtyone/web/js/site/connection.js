/** The connection to Python in this browser. A page's address is in the query, which a static host ignores. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Address, Reader, Room } from "../types.js" */
/** @import { Listener, Program } from "./program.js" */
import { linkOf } from "../shared/my-rooms.js";
import { whilePageLasts } from "../shared/page-life.js";
import { reader as currentReader } from "../shared/reader.js";
import { storedPreferences } from "../shared/storage.js";
import { tr } from "../words.js";
import { worksOffline } from "./versions.js";

/** @type {Room["kind"][]} */
const ROOMS = ["table", "sheet", "scoreboard"];
const RETRY_MS = 2000;
/** The name of the cache, and the key in it, of the data that the last load replaced. */
const REPLACED = "/thirtyone-replaced";

/** @param {Uint8Array} data */
const parse = (data) => JSON.parse(new TextDecoder().decode(data));

/** @param {string} name */
async function builtFile(name) {
  const response = await fetch(new URL(`../../${name}`, import.meta.url)).catch(() => null);
  if (!response?.ok) throw new Error(tr("You are offline. Try again in a moment."));
  return response;
}

/** @param {string} name */
const builtJson = async (name) => (await builtFile(name)).json();

/** Picks the day as `daily_view` does in Python. @param {string} preset @param {string} date */
async function dailyView(preset, date) {
  const { body } = await builtFile(`daily/${preset}.json.gzip`);
  const views = await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).json();
  return views[(Date.parse(date) / 86_400_000) % views.length];
}

/** Returns a link that only `file` can follow. @param {object} request */
const fileUrl = (request) => `?${new URLSearchParams({ call: JSON.stringify(request) })}`;

const saveRequest = () => ({ type: "save_data", preferences: storedPreferences() });

/** Browsers have no `caches` on plain HTTP. */
const replacedData = async () => (await self.caches?.match(REPLACED, { cacheName: REPLACED }))?.blob();

/** @param {Blob} [file] Without one, whatever was kept is deleted. */
async function keepReplaced(file) {
  if (file) await (await self.caches?.open(REPLACED))?.put(REPLACED, new Response(file));
  else await self.caches?.delete(REPLACED);
}

/** @returns {Address} */
function currentAddress() {
  const query = new URLSearchParams(location.search);
  const kind = ROOMS.find((each) => query.get(each));
  if (kind) return { kind, id: query.get(kind) ?? "" };
  return { kind: query.has("me") ? "me" : query.has("newSheet") ? "newSheet" : "home" };
}

/** @param {Address} address */
const pageUrl = (address) =>
  location.pathname + (address.kind === "home" ? "" : `?${address.kind}${"id" in address ? `=${address.id}` : ""}`);

/** Safari erases a site after a week without a visit, unless it was opened from the home screen. */
const mayBeErased = () => navigator.vendor.startsWith("Apple") && !matchMedia("(display-mode: standalone)").matches;

/**
 * @param {Program} program @param {(url: string, replace: boolean) => void} go
 * @returns {Connection}
 */
export function siteConnection(program, go) {
  /** @param {object} request @param {Reader} reader @param {Uint8Array} [file] @returns {Promise<File>} */
  const ask = (request, reader, file) =>
    new Promise((resolve, reject) => {
      let [name, type] = ["", ""];
      /** @type {Listener} */
      const listener = (kind, data) => {
        if (kind === "name") [name, type] = parse(data);
        else if (kind === "refused") reject(failure(data));
        else resolve(new File([data], name, { type }));
      };
      program.ask(request, reader, listener, file);
    });
  /** @param {object} request @param {Reader} reader @param {Blob} [file] */
  const askJson = async (request, reader, file) =>
    JSON.parse(await (await ask(request, reader, file && new Uint8Array(await file.arrayBuffer()))).text());
  return {
    currentAddress,
    pageUrl,
    go: (address, replace = false) => go(pageUrl(address), replace),
    openChannel(room, listener, reader) {
      const { signal } = whilePageLasts();
      let number = 0;
      const open = () => {
        if (signal.aborted) return;
        let final = false;
        number = program.ask({ type: "channel", ...linkOf(room) }, reader, (kind, data) => {
          if (kind !== "end") {
            const frame = parse(data);
            final = frame.final;
            listener.received(frame);
          }
          if (kind === "part") return;
          number = 0;
          if (!final) setTimeout(open, RETRY_MS);
        });
        listener.opened();
      };
      queueMicrotask(open);
      return {
        send(message) {
          if (number) program.send(number, message);
          return number > 0;
        },
      };
    },
    languages: () => builtJson("words/index.json"),
    words: (code) => builtJson(`words/${code}.json`),
    async call(request, reader) {
      // The start screen is drawn while Python still loads.
      if (request.type === "catalogue") return builtJson(`catalogues/${reader.lang}.json`);
      // Firefox asks the player about lasting storage, so that waits until there is something to keep.
      if (request.type.startsWith("new_")) navigator.storage?.persist?.().catch(() => {});
      if (request.type === "erase") await keepReplaced();
      return askJson(request, reader);
    },
    stream: (request, reader) => parts(program, reader, request),
    fileUrl,
    file: (url) => ask(JSON.parse(new URL(url).searchParams.get("call") ?? ""), currentReader()),
    standalone: {
      starting: () => program.progress < 1,
      dailyView,
      mayBeErased,
      worksOffline,
      licences: async () => (await builtFile("licences.txt")).text(),
      saveUrl: () => fileUrl(saveRequest()),
      compareData: (file, reader) => askJson({ type: "compare_data" }, reader, file),
      replacedData,
      async loadData(file, reader, undoing) {
        const [earlier, current] = [await replacedData(), undoing ? undefined : await ask(saveRequest(), reader)];
        if (current) {
          await keepReplaced(current).catch(() => {
            throw new Error(tr("There is no room to keep this device's data for an undo. Free some space."));
          });
        }
        try {
          const preferences = await askJson({ type: "load_data" }, reader, file);
          if (undoing) await keepReplaced();
          return preferences;
        } catch (error) {
          if (current) await keepReplaced(earlier);
          throw error;
        }
      },
    },
  };
}

/** @param {Uint8Array} refusal */
const failure = (refusal) => new Error(parse(refusal).message);

/** Yields each part of an answer as it comes. @param {Program} program @param {Reader} reader @param {object} request */
async function* parts(program, reader, request) {
  let number = 0;
  const stream = new ReadableStream({
    start(queue) {
      number = program.ask(request, reader, (kind, data) => {
        if (kind === "part") queue.enqueue(parse(data));
        else if (kind === "end") queue.close();
        else queue.error(failure(data));
      });
    },
  }).getReader();
  try {
    for (let part = await stream.read(); !part.done; part = await stream.read()) yield part.value;
  } finally {
    program.cancel(number);
  }
}
