/** A socket that notices when it has died, and comes back by itself. */
import { showOffline } from "./notices.js";

const PING_AFTER = 4000;
const ANSWER_WITHIN = 4000;

/** @template Frame */
export class Connection {
  /**
   * @param {string} path
   * @param {() => object} hello
   * @param {(frame: Frame) => void} receive
   * @param {() => void} [opened] Called after each hello, to send again what may have been lost.
   */
  constructor(path, hello, receive, opened) {
    this.url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
    this.hello = hello;
    this.receive = receive;
    this.opened = opened;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.failures = 0;
    this.watchdog = 0;
    this.retry = 0;
    this.silence = 0;
    this.ended = false;
    this.connect();
    // A phone that wakes, or changes network, keeps a socket that only looks open.
    document.addEventListener("visibilitychange", () => this.probe());
    addEventListener("online", () => this.probe());
    addEventListener("offline", () => this.probe());
  }

  connect() {
    clearTimeout(this.retry);
    const socket = new WebSocket(this.url);
    this.socket = socket;
    this.expectAnswer(2 * ANSWER_WITHIN);
    socket.onopen = () => {
      this.send({ type: "hello", protocol: 1, ...this.hello() });
      this.opened?.();
    };
    socket.onmessage = (event) => {
      const frame = JSON.parse(event.data);
      clearTimeout(this.watchdog);
      this.watchdog = 0;
      // Any frame shows that the socket is alive, so a busy table needs no pings.
      clearTimeout(this.silence);
      this.silence = setTimeout(() => this.socket && this.probe(), PING_AFTER);
      this.ended ||= frame.final === true;
      if (frame.type !== "refused") this.failures = 0;
      showOffline(false);
      if (frame.type !== "pong") this.receive(frame);
    };
    socket.onclose = () => this.lost();
  }

  /** @param {object} message @returns {boolean} Whether it left. */
  send(message) {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  probe() {
    if (this.ended) return;
    if (!this.socket) this.connect();
    else if (this.send({ type: "ping" })) this.expectAnswer(ANSWER_WITHIN);
  }

  /** @param {number} within */
  expectAnswer(within) {
    this.watchdog ||= setTimeout(() => this.lost(), within);
  }

  lost() {
    clearTimeout(this.watchdog);
    this.watchdog = 0;
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = null;
    if (this.ended) return;
    showOffline(true);
    const wait = Math.min(3000, 200 * 2 ** this.failures++) * (0.75 + Math.random() / 2);
    this.retry = setTimeout(() => this.connect(), wait);
  }
}
