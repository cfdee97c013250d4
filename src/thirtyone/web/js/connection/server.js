/** Implements the connection over HTTP and WebSockets, to the server that the page came from. */
/** @import { Connection } from "./types.js" */

import { tr } from "../words.js";
import { ReconnectingSocket } from "./socket.js";

const PAGE_PATHS = {
  home: "/",
  newSheet: "/s",
  me: "/me",
  table: "/t/",
  sheet: "/s/",
  scoreboard: "/b/",
  evening: "/e/",
  projector: "/p/",
};
const API_PATHS = {
  table: "/api/tables",
  sheet: "/api/sheets",
  scoreboard: "/api/boards",
  evening: "/api/evenings",
  projector: "/api/projectors",
};

/** Posts `body`, or else gets `path`. A refusal becomes an Error. @param {string} path @param {object} [body] */
async function request(path, body) {
  const post = { method: "POST", body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const response = await fetch(path, body ? post : {}).catch(() => null);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  const message = refusal?.message ?? tr("The server cannot be reached. Check that it is running, and try again.");
  throw new Error(message, { cause: response?.status });
}

/** @param {string} path */
const requestJson = async (path) => (await request(path)).json();

/** Yields each line of JSON as it arrives, until the answer ends or breaks off. @param {string} path @param {object} body */
async function* requestLines(path, body) {
  const reader = (await request(path, body)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  try {
    for (;;) {
      const chunk = await reader?.read().catch(() => null);
      if (!chunk || chunk.done) return;
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      yield* lines.map((line) => JSON.parse(line));
    }
  } finally {
    // This stops the server working on an answer that nobody waits for.
    reader?.cancel().catch(() => {});
  }
}

/** @param {Record<string, string>} fields */
const query = (fields) => `?${new URLSearchParams(fields)}`;

/** A checkout whose catalogues have not been compiled has no list, and speaks only English. @param {Error} error */
function englishIfMissing(error) {
  if (error.cause !== 404) throw error;
  return { en: "English" };
}

/** @type {Connection} */
export const serverConnection = {
  currentAddress() {
    const [, letter, id = ""] = location.pathname.toLowerCase().split("/");
    if (letter === "t") return { kind: "table", id };
    if (letter === "b") return { kind: "scoreboard", id };
    if (letter === "e") return { kind: "evening", id };
    if (letter === "p") return { kind: "projector", id };
    if (letter === "s") return id ? { kind: "sheet", id } : { kind: "newSheet" };
    return { kind: letter === "me" ? "me" : "home" };
  },
  pageUrl: (address) => PAGE_PATHS[address.kind] + ("id" in address ? address.id : ""),
  go(address, replace = false, state = undefined) {
    if (!state) return location[replace ? "replace" : "assign"](this.pageUrl(address));
    history.replaceState(state, "", this.pageUrl(address));
    location.reload();
  },
  openChannel({ kind, id }, listener, reader) {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const path = `${API_PATHS[kind]}/${id}/socket${query(reader)}`;
    return new ReconnectingSocket(`${scheme}://${location.host}${path}`, "/static/icon.svg", listener);
  },
  languages: () => requestJson("/static/words/index.json").catch(englishIfMissing),
  words: (code) => requestJson(`/static/words/${code}.json`),
  async call(body, reader) {
    const response = await request(`/api/call${query(reader)}`, body);
    return body.type === "qr_code" ? response.text() : response.json();
  },
  stream: (body, reader) => requestLines(`/api/call${query(reader)}`, body),
  fileUrl: (body, reader) => `/api/file${query({ ...reader, call: JSON.stringify(body) })}`,
  async file(url) {
    const response = await request(url);
    const name = response.headers.get("content-disposition")?.split('"')[1] ?? "";
    const content = await response.blob().catch(() => null);
    if (!content) throw new Error(tr("The download broke off, so nothing was saved. Try again."));
    return new File([content], name, { type: response.headers.get("content-type")?.split(";")[0] ?? "" });
  },
  standalone: null,
  phones: null,
};
