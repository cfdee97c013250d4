/** One WebRTC connection between a guest and the host, from the first signal until it falls silent. */
/** @import { Publish } from "./relays.js" */
import { createTopicStrategy } from "@trystero-p2p/core";

/** Raise this when a page could no longer play with the one before it, as a guest or as a host. */
export const PEER_PROTOCOL = 1;

const BEAT_MS = 1000;
/** Beats are counted in place of time, so that a busy or sleeping device does not blame the other. */
const [SILENT_BEATS, CONNECTING_BEATS] = [4, 12];
/** A phone that sends more than this in one beat, or leaves more characters than this unread, is dropped. */
const [MOST_MESSAGES, MOST_UNSENT] = [300, 50_000_000];
/** Trystero counts a message as large from 16 KB, and a guest has no need of one. */
const MOST_FROM_GUEST = 16_384;

/**
 * @template Incoming
 * @typedef {object} PeerListener
 * @property {(connection: RTCPeerConnection) => void} connected
 * @property {(message: Incoming) => void} received
 * @property {(blocked: boolean) => void} closed If `blocked`, the phones heard of each other but found no path.
 */

/**
 * Each connection has a Trystero room and strategy of its own. Guests then never connect to one another, and nothing
 * that Trystero remembers of a dead connection delays the next.
 * @template Incoming, Outgoing
 */
export class Peer {
  /**
   * @param {"host" | "guest"} role @param {string} key @param {string} attempt @param {Publish} publish
   * @param {PeerListener<Incoming>} listener
   */
  constructor(role, key, attempt, publish, listener) {
    this.role = role;
    this.listener = listener;
    /** @type {Map<string, (topic: string, message: string) => unknown>} */
    this.topics = new Map();
    /** The other phone's id, once it is connected. */
    this.other = "";
    this.answered = false;
    this.closed = false;
    this.beats = 0;
    this.messages = 0;
    this.unsent = 0;
    this.sending = Promise.resolve();
    const joinRoom = createTopicStrategy({
      init: () => this,
      subscribeTopic: (_, topic, handler) => {
        this.topics.set(topic, handler);
        return () => this.topics.delete(topic);
      },
      publishTopic: (_, topic, message) => void publish(topic, message),
    });
    // The password encrypts the phones' addresses. A passive guest says nothing until the host has come.
    const own = role === "guest" ? { passive: true } : { maxReceiveBytes: MOST_FROM_GUEST };
    this.room = joinRoom(
      { appId: "thirtyone", password: key, rtcConfig: { iceServers: ICE_SERVERS }, ...own },
      attempt,
    );
    this.action = this.room.makeAction("message");
    this.action.onMessage = (text, { peerId }) => this.receive(text, peerId);
    this.room.onPeerJoin = (id) => this.meet(id);
    this.room.onPeerLeave = (id) => id === this.other && this.close();
    this.timer = setInterval(() => this.beat(), BEAT_MS);
  }

  /** Takes a message from the relays, if it is for this connection. @type {Publish} */
  signal(topic, message) {
    const handler = this.topics.get(topic);
    this.answered ||= Boolean(handler);
    handler?.(topic, String(message));
  }

  /** @param {string} id */
  meet(id) {
    const connection = this.room.getPeers()[id];
    if (this.other || !connection) return connection?.close();
    [this.other, this.beats] = [id, 0];
    this.listener.connected(connection);
  }

  /** @param {unknown} text An empty one is a beat. @param {string} id */
  receive(text, id) {
    if (id !== this.other || this.closed) return;
    this.beats = 0;
    if (this.role === "host" && ++this.messages > MOST_MESSAGES) return this.close();
    try {
      if (text) this.listener.received(JSON.parse(String(text)));
    } catch (error) {
      // The other phone may send anything.
      console.warn(error);
      this.close();
    }
  }

  /** Messages wait for one another, because a small one could overtake a large one. @param {Outgoing} message */
  send(message) {
    const text = JSON.stringify(message);
    this.unsent += text.length;
    if (this.unsent > MOST_UNSENT) this.close();
    this.sending = this.sending.then(async () => {
      await this.transmit(text);
      this.unsent -= text.length;
    });
  }

  /** @param {string} text */
  async transmit(text) {
    if (!this.closed) await this.action.send(text, { target: this.other }).catch(() => this.close());
  }

  beat() {
    this.messages = 0;
    // A guest waits for the host for as long as it takes.
    if (this.role === "guest" && !this.answered) return;
    if (++this.beats > (this.other ? SILENT_BEATS : CONNECTING_BEATS)) this.close();
    else if (this.other) this.transmit("");
  }

  close() {
    if (this.closed) return;
    this.closed = true;
    clearInterval(this.timer);
    const connections = Object.values(this.room.getPeers());
    // Trystero would keep them for two minutes, in case another room wanted them.
    this.room.leave().finally(() => connections.map((each) => each.close()));
    this.listener.closed(this.answered && !this.other);
  }
}
