/** Starts the worker that runs Python, and passes requests and answers between it and the page. */
/** @import { AnswerKind, FromWorker, Stop, ToWorker } from "../../workers/messages.js" */
/** @import { Reader } from "../types.js" */
import { onPageEnd } from "../shared/page-life.js";

/** Some browsers hang where they should fail, so Python counts as broken if it takes this long once it is here. */
const START_WITHIN_MS = 90_000;

/** @typedef {(kind: AnswerKind, data: Uint8Array<ArrayBuffer>) => void} Listener */

export class Program {
  constructor() {
    /** From 0 to 1, which means that Python is running. */
    this.progress = 0;
    /** The download is waiting for the network. */
    this.offline = false;
    /** Why no game can be played in this tab, if none can. @type {Stop | null} */
    this.stop = null;
    /** @type {Map<number, Listener>} */
    this.listeners = new Map();
    this.requests = 0;
    this.startTimer = 0;
    this.changed = () => {};
    const script = new URL("../../workers/python.js", import.meta.url);
    this.worker = new Worker(script, { type: "module" });
    this.worker.onmessage = (event) => this.receive(event.data);
    // The event is the same for a script that did not arrive and for one that this browser cannot read.
    this.worker.onerror = async () => {
      const response = await fetch(script, { cache: "no-store" }).catch(() => null);
      this.receive({ type: "stop", why: response?.ok ? "unable" : "download" });
    };
    this.post({ type: "start", touchPoints: navigator.maxTouchPoints });
  }

  /** Calls the listener now, and whenever `progress`, `offline` or `stop` changes. @param {() => void} listener */
  follow(listener) {
    this.changed = listener;
    listener();
  }

  /** @param {FromWorker} message */
  receive(message) {
    if (this.stop) return;
    if (message.type === "answer") {
      this.listeners.get(message.number)?.(message.kind, message.data);
      if (message.kind === "end" || message.kind === "refused") this.listeners.delete(message.number);
      return;
    }
    clearTimeout(this.startTimer);
    if (message.type === "stop") {
      this.stop = message.why;
      this.worker.terminate();
    } else {
      [this.progress, this.offline] = [message.share, Boolean(message.offline)];
      const giveUp = () => this.receive({ type: "stop", why: message.downloaded ? "unable" : "download" });
      if (message.share < 1) this.startTimer = setTimeout(giveUp, START_WITHIN_MS);
    }
    this.changed();
  }

  /**
   * Makes a request, and returns its number. Like a server's, its answer is lost when the page that asked is left.
   * @param {object} request @param {Reader} reader @param {Listener} listener @param {Uint8Array} [file]
   */
  ask(request, reader, listener, file = new Uint8Array()) {
    const number = ++this.requests;
    this.listeners.set(number, listener);
    this.post({ type: "ask", number, text: JSON.stringify({ request, ...reader }), file });
    onPageEnd(() => this.cancel(number));
    return number;
  }

  /** Sends a message to the room that a request has opened. @param {number} number @param {unknown} message */
  send(number, message) {
    this.post({ type: "send", number, text: JSON.stringify(message) });
  }

  /** @param {number} number */
  cancel(number) {
    if (this.listeners.delete(number)) this.post({ type: "cancel", number });
  }

  /** @param {ToWorker} message */
  post(message) {
    this.worker.postMessage(message);
  }
}
