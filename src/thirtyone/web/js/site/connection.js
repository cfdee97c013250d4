/** Implements the connection to Python in this browser. A page's address is in the query, as any host passes that by. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Address, Reader, Room } from "../types.js" */
/** @import { Listener, Program } from "./program.js" */
import { h } from "../shared/dom.js";
import { linkOf } from "../shared/my-rooms.js";
import { whilePageLasts } from "../shared/page-life.js";
import { reader as currentReader } from "../shared/reader.js";
import { storedPreferences } from "../shared/storage.js";

/** @type {Room["kind"][]} */
const ROOMS = ["table", "sheet", "scoreboard"];
const RETRY_MS = 2000;
/** A browser may read a download's data well after the tap. */
const DOWNLOAD_LASTS_MS = 60_000;

/** @param {Uint8Array} data */
const parse = (data) => JSON.parse(new TextDecoder().decode(data));

/** @param {string} name */
const builtFile = async (name) => (await fetch(new URL(`../../${name}`, import.meta.url))).json();

/** Returns a link that only `download` can follow. @param {object} request */
const fileUrl = (request) => `?${new URLSearchParams({ call: JSON.stringify(request) })}`;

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
 * @returns {Connection & { download(url: string): Promise<void> }}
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
    languages: () => builtFile("words/index.json"),
    words: (code) => builtFile(`words/${code}.json`),
    async call(request, reader) {
      // The start screen is drawn while Python still loads.
      if (request.type === "catalogue") return builtFile(`catalogues/${reader.lang}.json`);
      // Firefox asks the player about lasting storage, so that waits until there is something to keep.
      if (request.type.startsWith("new_")) navigator.storage?.persist?.().catch(() => {});
      return JSON.parse(await (await ask(request, reader)).text());
    },
    stream: (request, reader) => parts(program, reader, request),
    fileUrl,
    standalone: {
      saveUrl: () => fileUrl({ type: "save_data", preferences: storedPreferences() }),
      starting: () => program.progress < 1,
      mayBeErased,
      loadData: async (file, reader) =>
        JSON.parse(await (await ask({ type: "load_data" }, reader, new Uint8Array(await file.arrayBuffer()))).text()),
    },
    async download(url) {
      const file = await ask(JSON.parse(new URL(url).searchParams.get("call") ?? ""), currentReader());
      const href = URL.createObjectURL(file);
      h("a", { href, download: file.name }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LASTS_MS);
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
