/** Implements the connection to Python in this browser. A page's address is in the query, as any host passes that by. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Address, Reader, Room } from "../types.js" */
/** @import { Program } from "./program.js" */
import { h } from "../shared/dom.js";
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

/** @param {Room} room */
const linkOf = ({ kind, id }) => [kind === "scoreboard" ? "board" : kind, id];

/** Gives a link that only `download` can follow. @param {string} name @param {unknown[]} call */
const fileUrl = (name, ...call) => `?${new URLSearchParams({ file: name, call: JSON.stringify(call) })}`;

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
  /** @param {Reader} reader @param {unknown[]} call @param {Uint8Array} [file] @returns {Promise<Uint8Array<ArrayBuffer>>} */
  const bytes = (reader, call, file) =>
    new Promise((resolve, reject) => {
      program.ask(call, reader, (kind, data) => (kind === "refused" ? reject(failure(data)) : resolve(data)), file);
    });
  /** @param {Reader} reader @param {unknown[]} call */
  const ask = async (reader, ...call) => parse(await bytes(reader, call));
  /** Firefox asks the player about lasting storage, so it waits until there is something to keep. @type {typeof ask} */
  const create = (reader, ...call) => {
    navigator.storage?.persist?.().catch(() => {});
    return ask(reader, ...call);
  };
  return {
    currentAddress,
    pageUrl,
    go: (address, replace = false) => go(pageUrl(address), replace),
    openChannel(room, listener, reader) {
      const { signal } = whilePageLasts();
      let number = 0;
      const open = () => {
        if (signal.aborted) return;
        number = program.ask(["visit", ...linkOf(room)], reader, (kind, data) => {
          const frame = parse(data);
          listener.received(frame);
          if (kind !== "refused") return;
          number = 0;
          if (!frame.final) setTimeout(open, RETRY_MS);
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
    catalogue: ({ lang }) => builtFile(`catalogues/${lang}.json`),
    createTable: (body, reader) => create(reader, "createTable", body),
    createSheet: (body, reader) => create(reader, "createSheet", body),
    rulebook: (body, reader) => ask(reader, "rulebook", body),
    qrCode: () => Promise.reject(new Error("With no server there is no link to draw.")),
    record: (table, game, reader) => ask(reader, "record", table, game),
    recordUrl: (table, game) => fileUrl(`thirtyone-game-${game}.json`, "record", table, game),
    review: (table, game, seat, byName, reader) => parts(program, reader, ["review", table, game, seat, byName]),
    replay: (table, game, round, reader) => ask(reader, "replay", table, game, round),
    league: (room, season, reader) => ask(reader, "league", ...linkOf(room), season),
    leagueUrl: (room, season, part) =>
      fileUrl(`thirtyone-season-${season}-${part}.csv`, "leagueCsv", ...linkOf(room), season, part),
    askAboutMe: (body, reader) => ask(reader, "askAboutMe", body),
    myDataUrl: () => fileUrl("thirtyone-my-data.zip", "saveData", storedPreferences()),
    standalone: {
      starting: () => program.progress < 1,
      mayBeErased,
      loadData: async (file, reader) =>
        parse(await bytes(reader, ["loadData"], new Uint8Array(await file.arrayBuffer()))),
    },
    async download(url) {
      const query = new URL(url).searchParams;
      const href = URL.createObjectURL(new Blob([await bytes(currentReader(), JSON.parse(query.get("call") ?? ""))]));
      h("a", { href, download: query.get("file") }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LASTS_MS);
    },
  };
}

/** @param {Uint8Array} refusal */
const failure = (refusal) => new Error(parse(refusal).message);

/** Yields each part of an answer as it comes. @param {Program} program @param {Reader} reader @param {unknown[]} call */
async function* parts(program, reader, call) {
  let number = 0;
  const stream = new ReadableStream({
    start(queue) {
      number = program.ask(call, reader, (kind, data) => {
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
