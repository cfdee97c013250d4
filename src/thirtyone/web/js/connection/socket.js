/** Keeps a WebSocket open: it pings a silent one, and replaces one that has closed or does not answer. */
/** @import { Ping } from "../protocol.js" */
/** @import { ChannelListener } from "./types.js" */

const PING_AFTER_MS = 4000;
const ANSWER_WITHIN_MS = 4000;

/** @template Request, Frame */
export class ReconnectingSocket {
  /** @param {string} url @param {string} probeUrl It answers while the server is up. @param {ChannelListener<Frame>} listener */
  constructor(url, probeUrl, listener) {
    this.url = url;
    this.probeUrl = probeUrl;
    this.probing = false;
    this.resting = false;
    this.listener = listener;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.failures = 0;
    this.answerTimer = 0;
    this.retryTimer = 0;
    this.pingTimer = 0;
    /** The server has said that trying again will not help. */
    this.refusedForGood = false;
    this.connect();
    // A phone that wakes, or changes network, keeps a socket that only looks open.
    document.addEventListener("visibilitychange", () => this.checkAlive());
    addEventListener("online", () => this.checkAlive());
    addEventListener("offline", () => this.checkAlive());
    // A page in the back/forward cache would keep its socket, and its player would seem to be at the table.
    addEventListener("pagehide", () => this.rest(true));
    addEventListener("pageshow", ({ persisted }) => persisted && this.rest(false));
  }

  /** @param {boolean} resting */
  rest(resting) {
    this.resting = resting;
    if (resting) this.drop();
    else this.checkAlive();
  }

  /** Firefox holds a socket back for up to a minute after it has failed a few times, so HTTP is asked first. */
  async tryAgain() {
    clearTimeout(this.retryTimer);
    if (this.probing) return;
    this.probing = true;
    const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
    const answer = await fetch(this.probeUrl, { method: "HEAD", cache: "no-store", signal }).catch(() => null);
    this.probing = false;
    if (this.resting) return;
    if (answer?.ok) this.connect();
    else this.reconnect();
  }

  connect() {
    const socket = new WebSocket(this.url);
    this.socket = socket;
    this.expectAnswer(2 * ANSWER_WITHIN_MS);
    socket.onopen = () => this.listener.opened();
    socket.onmessage = (event) => {
      const frame = JSON.parse(event.data);
      clearTimeout(this.answerTimer);
      this.answerTimer = 0;
      // Any frame shows that the socket is alive, so a busy table needs no pings.
      clearTimeout(this.pingTimer);
      this.pingTimer = setTimeout(() => this.socket && this.checkAlive(), PING_AFTER_MS);
      this.refusedForGood ||= frame.final === true;
      if (frame.type !== "refused") this.failures = 0;
      if (frame.type !== "pong") this.listener.received(frame);
    };
    socket.onclose = () => this.reconnect();
  }

  /** Returns whether the message was sent. @param {Request | Ping} message */
  send(message) {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  checkAlive() {
    if (this.refusedForGood || this.resting) return;
    if (!this.socket) this.tryAgain();
    else if (this.send({ type: "ping" })) this.expectAnswer(ANSWER_WITHIN_MS);
  }

  /** @param {number} milliseconds */
  expectAnswer(milliseconds) {
    this.answerTimer ||= setTimeout(() => this.reconnect(), milliseconds);
  }

  drop() {
    clearTimeout(this.retryTimer);
    clearTimeout(this.answerTimer);
    this.answerTimer = 0;
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = null;
  }

  /** Drops the socket, and opens another after a wait that grows with each failure. */
  reconnect() {
    this.drop();
    if (this.refusedForGood) return;
    this.listener.lost();
    const wait = Math.min(3000, 200 * 2 ** this.failures++) * (0.75 + Math.random() / 2);
    this.retryTimer = setTimeout(() => this.tryAgain(), wait);
  }
}
