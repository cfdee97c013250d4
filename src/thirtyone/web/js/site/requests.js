/** Numbers the requests to a Python program, on this device or another, and passes each answer to whoever asked. */
/** @import { AnswerKind } from "../../workers/messages.js" */
/** @import { FromGuest } from "../phones/types.js" */
/** @import { Reader } from "../types.js" */
import { onPageEnd } from "../shared/page-life.js";

/** @typedef {(kind: AnswerKind, data: Uint8Array<ArrayBuffer>) => void} AnswerListener */
/** @typedef {FromGuest & { file?: Uint8Array, guest?: object }} Posted */

export class Requests {
  constructor() {
    /** @type {Map<number, AnswerListener>} */
    this.listeners = new Map();
    this.count = 0;
  }

  get connected() {
    return true;
  }

  /** Subclasses deliver it. @param {Posted} _message */
  post(_message) {}

  /**
   * Makes a request, and returns its number. Like a server's, its answer is lost when the page that asked is left.
   * @param {object} request @param {Reader} reader @param {AnswerListener} listener @param {Uint8Array} [file]
   */
  ask(request, reader, listener, file) {
    const number = this.register(listener);
    this.post({ type: "ask", number, request, reader, file });
    if (!this.connected) queueMicrotask(() => this.answer(number, "lost"));
    onPageEnd(() => this.cancel(number));
    return number;
  }

  /** @param {AnswerListener} listener */
  register(listener) {
    this.listeners.set(++this.count, listener);
    return this.count;
  }

  /** Sends a message to the room that a request has opened. @param {number} number @param {unknown} message */
  send(number, message) {
    this.post({ type: "send", number, message });
  }

  /** @param {number} number */
  cancel(number) {
    if (this.listeners.delete(number)) this.post({ type: "cancel", number });
  }

  /** @param {number} number @param {AnswerKind} kind */
  answer(number, kind, data = new Uint8Array()) {
    this.listeners.get(number)?.(kind, data);
    if (kind !== "part" && kind !== "name") this.listeners.delete(number);
  }

  loseAll() {
    for (const number of [...this.listeners.keys()]) this.answer(number, "lost");
  }
}
