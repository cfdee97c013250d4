/** Keeps what the page knows of its tournament up to date from the frames, and sends the organiser's changes. */
/** @import { Connection } from "../connection/types.js" */
/** @import { EveningFrame, EveningRequest, FrameFromEvening, SheetsFrame } from "../protocol.js" */
/** @import { Room } from "../types.js" */
/** @import { WithoutId } from "./sheet.js" */
import { savedRoom, saveRoom } from "../shared/storage.js";
import { newMessageId } from "./retry-queue.js";
import { RoomSession } from "./room.js";

/** @typedef {Extract<EveningRequest, { position: number }>} EveningChange */
/** @typedef {WithoutId<EveningChange>} EveningEdit */

/** @extends {RoomSession<EveningRequest, FrameFromEvening, EveningChange>} */
export class EveningSession extends RoomSession {
  /** @param {Connection} connection @param {Room} room @param {(frame: FrameFromEvening) => void} changed */
  constructor(connection, room, changed) {
    super(connection, room, (frame) => {
      this.receive(frame);
      changed(frame);
    });
    /** @type {EveningFrame | null} */
    this.evening = null;
    /** The keys to the tables' sheets that were last asked for. @type {SheetsFrame | null} */
    this.sheets = null;
    /** Changes that wait for the one before. They last through a reload. */
    this.waiting = /** @type {EveningChange[]} */ (savedRoom(room).waiting ?? []);
    /** What to do once a change is stored, by its id. @type {Map<string, () => void>} */
    this.whenStored = new Map();
  }

  get hasPlace() {
    return Boolean(this.evening?.keeper);
  }

  /** The changes that have been made and are not stored yet. @returns {EveningEdit[]} */
  get unstored() {
    return [...(this.queue.pending ? [this.queue.pending] : []), ...this.waiting];
  }

  /** @param {EveningEdit} edit @param {() => void} [stored] */
  make(edit, stored = () => {}) {
    // A second tap must not draw, or take back, a second time.
    if (this.unstored.some(({ type }) => type === edit.type && (type === "draw" || type === "undo_draw"))) return;
    const id = newMessageId();
    this.whenStored.set(id, stored);
    this.waiting.push({ ...edit, id, position: this.evening?.position ?? 0 });
    saveRoom(this.room, { waiting: this.waiting });
    this.sendNext();
  }

  sendNext() {
    const next = !this.sending && this.evening && this.waiting.shift();
    if (!next) return;
    // A result says what it was entered against. The rest follow on from this page's own changes.
    this.queue.add(next.type === "result" ? next : { ...next, position: this.evening?.position ?? 0 });
    saveRoom(this.room, { waiting: this.waiting });
  }

  /** @param {FrameFromEvening} frame */
  receive(frame) {
    if (frame.type === "evening") this.receiveEvening(frame);
    else if (frame.type === "sheets") this.sheets = frame;
    else super.receive(frame);
    this.sendNext();
  }

  /** @param {EveningFrame} evening */
  receiveEvening(evening) {
    const stored = this.whenStored.get(evening.made ?? "");
    this.whenStored.delete(evening.made ?? "");
    this.queue.remove(evening.made);
    if (evening.stages.length !== this.evening?.stages.length) this.sheets = null;
    this.evening = evening;
    stored?.();
    this.remember({ title: evening.title, keeper: evening.keeper });
    if (evening.keeper) this.dropLink();
    this.tellNews(evening.news);
  }
}
