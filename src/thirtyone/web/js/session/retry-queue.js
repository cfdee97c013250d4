/** Keeps a move, or a change to a score sheet or a tournament, until it is answered, through lost connections and reloads. */
/** @import { Room } from "../types.js" */
import { randomToken, savedRoom, saveRoom } from "../shared/storage.js";

/** Returns an id by which the room recognises a message that is sent again. */
export const newMessageId = () => randomToken().slice(0, 16);

/**
 * Holds at most one message, because each names the position that it answers, and the next position is not known
 * until then. Sending one twice, or from two tabs, is harmless: the room acts on an id once.
 * @template {{ id: string }} Message
 */
export class RetryQueue {
  /** @param {Room} room @param {(message: Message) => void} send */
  constructor(room, send) {
    this.room = room;
    this.send = send;
    const stored = savedRoom(room).pending;
    this.pending = typeof stored?.id === "string" ? /** @type {Message} */ (stored) : null;
  }

  /** Stores the message and sends it. Returns false, and does neither, while another waits. @param {Message} message */
  add(message) {
    if (this.pending) return false;
    this.pending = message;
    saveRoom(this.room, { pending: message });
    this.send(message);
    return true;
  }

  resend() {
    if (this.pending) this.send(this.pending);
  }

  /** @param {string | null | undefined} id */
  remove(id) {
    if (!this.pending || this.pending.id !== id) return;
    this.pending = null;
    // Another tab may have stored a message of its own since, which still needs an answer.
    if (savedRoom(this.room).pending?.id === id) saveRoom(this.room, { pending: null });
  }
}
