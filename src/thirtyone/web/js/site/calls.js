/** The part of a connection that is the same whether Python runs on this device or on another phone. */
/** @import { ChannelListener, Connection } from "../connection/types.js" */
/** @import { Reader, Room } from "../types.js" */
/** @import { AnswerListener, Requests } from "./requests.js" */
import { renderSVG } from "uqr";
import { linkOf } from "../shared/my-rooms.js";
import { whilePageLasts } from "../shared/page-life.js";
import { reader as currentReader } from "../shared/reader.js";
import { tr } from "../words.js";

const RETRY_MS = 2000;

/** @param {Uint8Array} data */
const parse = (data) => JSON.parse(new TextDecoder().decode(data));

/** @param {Uint8Array} refusal If it is empty, the connection to the host's phone was lost. */
const failure = (refusal) =>
  new Error(refusal.length ? parse(refusal).message : tr("There is no connection yet. Try again in a moment."));

/** @param {string} name */
export async function builtFile(name) {
  const response = await fetch(new URL(`../../${name}`, import.meta.url)).catch(() => null);
  if (!response?.ok) throw new Error(tr("You are offline. Try again in a moment."));
  return response;
}

/** @param {string} name */
const builtJson = async (name) => (await builtFile(name)).json();

/** Returns a link that only `file` can follow. @param {object} request */
export const fileUrl = (request) => `?${new URLSearchParams({ call: JSON.stringify(request) })}`;

/** @param {string} url */
export const requestIn = (url) => JSON.parse(new URL(url).searchParams.get("call") ?? "");

/** @param {Requests} program @param {object} request @param {Reader} reader @param {Blob} [file] @returns {Promise<File>} */
export async function askForFile(program, request, reader, file) {
  const bytes = file && new Uint8Array(await file.arrayBuffer());
  return new Promise((resolve, reject) => {
    let [name, type] = ["", ""];
    /** @type {AnswerListener} */
    const listener = (kind, data) => {
      if (kind === "name") [name, type] = parse(data);
      else if (kind === "refused" || kind === "lost") reject(failure(data));
      else resolve(new File([data], name, { type }));
    };
    program.ask(request, reader, listener, bytes);
  });
}

/** @param {Parameters<typeof askForFile>} given */
export const askForJson = async (...given) => JSON.parse(await (await askForFile(...given)).text());

/** Yields each part of an answer as it comes. @param {Requests} program @param {Reader} reader @param {object} request */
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

/**
 * @param {Requests} program
 * @returns {Pick<Connection, "languages" | "words" | "call" | "stream" | "fileUrl" | "file">}
 */
export const programCalls = (program) => ({
  languages: () => builtJson("words/index.json"),
  words: (code) => builtJson(`words/${code}.json`),
  async call(request, reader) {
    // The first screen is drawn while Python still loads, or is being looked for.
    if (request.type === "catalogue") return builtJson(`catalogues/${reader.lang}.json`);
    if (request.type === "qr_code") return renderSVG(request.link, { border: 2 });
    return askForJson(program, request, reader);
  },
  stream: (request, reader) => parts(program, reader, request),
  fileUrl,
  file: (url) => askForFile(program, requestIn(url), currentReader()),
});

/** A room's channel, which is opened again until it is refused for good. @template Frame */
export class ProgramChannel {
  /** @param {Requests} program @param {Room} room @param {ChannelListener<Frame>} listener @param {Reader} reader */
  constructor(program, room, listener, reader) {
    this.program = program;
    this.room = room;
    this.listener = listener;
    this.reader = reader;
    this.page = whilePageLasts().signal;
    this.number = 0;
    this.final = false;
    queueMicrotask(() => this.open());
  }

  open() {
    if (this.number || this.final || this.page.aborted || !this.program.connected) return;
    this.number = this.program.ask({ type: "channel", ...linkOf(this.room) }, this.reader, (kind, data) => {
      if (kind !== "part") {
        this.number = 0;
        setTimeout(() => this.open(), RETRY_MS);
      }
      if (!data.length) return;
      const frame = parse(data);
      this.final ||= frame.final === true;
      this.listener.received(frame);
    });
    this.listener.opened();
  }

  /** @param {unknown} message */
  send(message) {
    if (this.number) this.program.send(this.number, message);
    return this.number > 0;
  }
}
