/** Does what the sessions of tables and of score sheets share: the hello, retries and refusals. */
/** @import { Channel, ChannelListener, Connection } from "../connection/types.js" */
/** @import { Hello, ProtocolVersion, RefusedFrame, SetLanguage } from "../protocol.js" */
/** @import { Listing } from "../shared/storage.js" */
/** @import { Reader, Room } from "../types.js" */
import { clearToast, showOffline, toast } from "../shared/notices.js";
import { reader } from "../shared/reader.js";
import { savedRoom, saveRoom } from "../shared/storage.js";
import { RetryQueue } from "./retry-queue.js";

/** @type {ProtocolVersion} */
const PROTOCOL = 1;

/** These refusals can come without an id. The waiting message would meet them again each time that it was sent. */
const ENDS_RETRIES = ["bad_message", "too_large", "no_table"];

/** Reads a value from after the # of the page's URL, which no server is sent. @param {string} name */
export const linkParameter = (name) => new URLSearchParams(location.hash.slice(1)).get(name);

/**
 * @template Request, Frame
 * @template {Request & { id: string }} Change
 */
export class RoomSession {
  /** @param {Connection} connection @param {Room} room @param {(frame: Frame) => void} receive */
  constructor(connection, room, receive) {
    this.connection = connection;
    this.room = room;
    this.secret = savedRoom(room).secret;
    /** Says why the room cannot be used at all, or is empty. */
    this.failure = "";
    /** The room has been told to write for this reader. @type {Reader | null} */
    this.told = null;
    /** @type {ChannelListener<Frame>} */
    const listener = {
      opened: () => this.greet(),
      received: (frame) => {
        showOffline(false);
        receive(frame);
      },
      lost: () => showOffline(true),
    };
    /** @type {Channel<Hello | SetLanguage | Request>} */
    this.channel = connection.openChannel(room, listener, reader());
    /** @type {RetryQueue<Change>} */
    this.queue = new RetryQueue(room, (/** @type {Change} */ change) => this.channel.send(change));
    // A link with a claim or a key differs from this page's only after the #, so the browser would not load it.
    addEventListener("hashchange", () => location.reload());
  }

  /** Says whether a move or change is waiting for its answer. */
  get sending() {
    return this.queue.pending !== null;
  }

  /**
   * Says hello on a channel that has just opened, and sends again what may have been lost.
   * @param {Pick<Hello, "claim" | "options">} [more]
   */
  greet(more) {
    this.told = reader();
    this.channel.send({ type: "hello", protocol: PROTOCOL, secret: this.secret, ...more, ...this.told });
    this.queue.resend();
  }

  /** Has the room send everything again, if the language or the suits have changed since it was last told. */
  followReader() {
    const now = reader();
    if (!this.told || (this.told.lang === now.lang && this.told.suits === now.suits)) return;
    this.told = now;
    this.channel.send({ type: "language", ...now });
  }

  /** Sends a move or change until it is answered. Returns false while another waits. @param {Change} change */
  submit(change) {
    if (!this.sending) clearToast();
    return this.queue.add(change);
  }

  /** Takes a used claim or key out of the address bar, from which it could be copied. */
  clearLinkParameters() {
    if (location.hash) history.replaceState(null, "", this.connection.pageUrl(this.room));
  }

  /** Lists the room on the start screen. Null takes it off. @param {Listing | null} listing */
  listAs(listing) {
    saveRoom(this.room, { listing, label: "", seen: Date.now() });
  }

  /** @param {RefusedFrame} refusal */
  receiveRefusal({ id, final, message, code }) {
    this.queue.remove(id ?? (ENDS_RETRIES.includes(code) ? this.queue.pending?.id : null));
    if (final) this.failure = message;
    else toast(message);
    if (code === "no_table") this.listAs(null);
  }
}
