/** Starts the worker that runs Python, and passes requests and answers between it and the page. */
/** @import { FromWorker, Stop, ToWorker } from "../../workers/messages.js" */
/** @import { Reader, Room } from "../types.js" */
/** @import { AnswerListener, Posted } from "./requests.js" */
import { linkOf } from "../shared/my-rooms.js";
import { Requests } from "./requests.js";

/** Some browsers hang where they should fail, so Python counts as broken if it takes this long once it is here. */
const START_WITHIN_MS = 90_000;

export class Program extends Requests {
  constructor() {
    super();
    /** From 0 to 1, which means that Python is running. */
    this.progress = 0;
    /** The download is waiting for the network. */
    this.offline = false;
    /** Why no game can be played in this tab, if none can. @type {Stop | null} */
    this.stop = null;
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
    this.tell({ type: "start", touchPoints: navigator.maxTouchPoints });
  }

  /** Calls the listener now, and whenever `progress`, `offline` or `stop` changes. @param {() => void} listener */
  follow(listener) {
    this.changed = listener;
    listener();
  }

  /** @param {FromWorker} message */
  receive(message) {
    if (this.stop) return;
    if (message.type === "answer") return this.answer(message.number, message.kind, message.data);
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
   * Makes a request for another phone, which outlasts this page. Python confines it to the room.
   * @param {Room} room @param {object} request @param {Reader} reader @param {AnswerListener} listener
   */
  askForGuest(room, request, reader, listener) {
    const number = this.register(listener);
    this.post({ type: "ask", number, request, reader, guest: linkOf(room) });
    return number;
  }

  /** @param {Posted} message */
  post(message) {
    const { type, number, guest, file = new Uint8Array() } = message;
    if (type === "cancel") this.tell({ type, number });
    else if (type === "send") this.tell({ type, number, text: JSON.stringify(message.message) });
    else
      this.tell({ type, number, text: JSON.stringify({ request: message.request, ...message.reader, guest }), file });
  }

  /** @param {ToWorker} message */
  tell(message) {
    this.worker.postMessage(message);
  }
}
