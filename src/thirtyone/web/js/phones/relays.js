/**
 * Carries the messages that introduce phones, over Nostr relays (NIP-01). Trystero's own Nostr client is not used: it
 * trusts the device's clock, and can take a minute to come back after a change of network.
 */
import { schnorr } from "@noble/secp256k1";
import { hex, sha256 } from "./keys.js";

/** Relays pass on the kinds from 20000 to 29999, and need not store them. */
const KIND = 23131;
const [TICK_MS, CONNECT_MS, ANSWER_MS, RETRY_MS, CHECK_MS] = [500, 6000, 2000, 3000, 15_000];
const MOST_SEEN = 2000;

/** @typedef {(topic: string, message: unknown) => void} Publish */
/**
 * @typedef {object} RelayListener
 * @property {Publish} heard
 * @property {(publish: Publish, isNew: boolean) => void} ready A relay is listening, and `publish` sends only to it.
 */

class Relay {
  /** @param {string} url @param {Relays} all */
  constructor(url, all) {
    this.url = url;
    this.all = all;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.listening = false;
    this.timer = 0;
  }

  /** Subscribes again, to which a relay that is alive answers at once, or else connects. */
  check() {
    if (this.socket?.readyState === WebSocket.OPEN) {
      this.send(["REQ", "links", { kinds: [KIND], "#x": [...this.all.listeners.keys()], limit: 1 }]);
      // A phone that changes network keeps a socket that only looks open.
      if (this.listening) this.timer ||= setTimeout(() => this.connect(), ANSWER_MS);
    } else if (!this.socket) this.connect();
  }

  connect() {
    this.close();
    this.timer = setTimeout(() => this.close(), CONNECT_MS);
    this.socket = new WebSocket(this.url);
    this.socket.onopen = () => this.check();
    this.socket.onclose = () => this.close();
    this.socket.onmessage = ({ data }) => {
      const [type, , event] = parse(data);
      // What a relay has stored comes first, and is out of date.
      if (type === "EVENT" && this.listening) this.all.receive(event);
      if (type !== "EOSE") return;
      const isNew = !this.listening;
      clearTimeout(this.timer);
      [this.listening, this.timer] = [true, 0];
      for (const [tag, { ready }] of this.all.listeners) ready((...what) => this.all.publish(tag, what, [this]), isNew);
    };
  }

  /** @param {unknown[]} message */
  send(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  close() {
    clearTimeout(this.timer);
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    [this.socket, this.listening, this.timer] = [null, false, 0];
  }
}

/** Returns a JSON array, which is empty if the text is anything else. @param {unknown} text */
function parse(text) {
  try {
    return [...JSON.parse(String(text))];
  } catch {
    return [];
  }
}

/** Returns how far the device's clock is behind the site's, or null if the site cannot be reached. */
async function clockError() {
  const options = /** @type {const} */ ({ method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(ANSWER_MS) });
  const response = await fetch(import.meta.url, options).catch(() => null);
  return response && (Date.parse(response.headers.get("date") ?? "") - Date.now() || 0);
}

/** Connected only while some link is followed. */
class Relays {
  constructor() {
    this.relays = RELAY_URLS.map((url) => new Relay(url, this));
    /** By tag, which is all that a relay learns of a link. @type {Map<string, RelayListener>} */
    this.listeners = new Map();
    /** The ids of events, as each comes from every relay. @type {Set<string>} */
    this.seen = new Set();
    this.identity = schnorr.keygen();
    /** Relays refuse an event whose time is wrong. */
    this.clockError = Promise.resolve(0);
    this.ticker = 0;
    this.checked = 0;
    this.probing = false;
    document.addEventListener("visibilitychange", () => document.hidden || this.check());
    addEventListener("online", () => this.check());
  }

  get reachable() {
    return this.relays.some((relay) => relay.listening);
  }

  /** Listens for a link's messages, until `leave`. @param {string} key @param {RelayListener} listener */
  async follow(key, listener) {
    const tag = hex(await sha256(`thirtyone relay ${key}`));
    if (!this.listeners.size) {
      this.clockError = clockError().then(Number);
      this.ticker = setInterval(() => this.tick(), TICK_MS);
    }
    this.listeners.set(tag, listener);
    this.check();
    return {
      /** @type {Publish} */
      publish: (...what) => this.publish(tag, what, this.relays),
      leave: () => {
        if (this.listeners.get(tag) === listener) this.listeners.delete(tag);
        if (this.listeners.size) return;
        clearInterval(this.ticker);
        for (const relay of this.relays) relay.close();
      },
    };
  }

  check() {
    this.checked = performance.now();
    for (const relay of this.listeners.size ? this.relays : []) relay.check();
  }

  async tick() {
    const waited = performance.now() - this.checked;
    if (waited > CHECK_MS) return this.check();
    if (waited < RETRY_MS || this.reachable || this.probing) return;
    // Browsers hold back a socket that has failed a few times, so HTTP finds out when the network is back.
    this.probing = true;
    const error = await clockError();
    this.probing = false;
    if (error === null) return;
    this.clockError = Promise.resolve(error);
    this.check();
  }

  /** @param {string} tag @param {Parameters<Publish>} what @param {Relay[]} relays */
  async publish(tag, what, relays) {
    const [pubkey, tags] = [hex(this.identity.publicKey), [["x", tag]]];
    // Two equal messages in one second would otherwise be one event.
    const content = JSON.stringify([...what, Math.random()]);
    const created_at = Math.floor((Date.now() + (await this.clockError)) / 1000);
    const hash = await sha256(JSON.stringify([0, pubkey, created_at, KIND, tags, content]));
    const [id, sig] = [hex(hash), hex(await schnorr.signAsync(hash, this.identity.secretKey))];
    this.seen.add(id);
    for (const relay of relays) relay.send(["EVENT", { id, pubkey, created_at, kind: KIND, tags, content, sig }]);
  }

  /** @param {{ id: string, tags?: string[][], content: string } | null} event */
  receive(event) {
    if (!event || this.seen.has(event.id)) return;
    if (this.seen.size > MOST_SEEN) this.seen.clear();
    this.seen.add(event.id);
    const [topic, message] = parse(event.content);
    this.listeners.get(event.tags?.[0]?.[1] ?? "")?.heard(topic, message);
  }
}

export const relays = new Relays();
