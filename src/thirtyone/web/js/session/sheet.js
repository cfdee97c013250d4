/** Keeps what the page knows of its score sheet up to date from the frames, and sends the keeper's changes. */
/** @import { Connection } from "../connection/types.js" */
/** @import { FrameFromSheet, Preview, RefusedFrame, SheetFrame, SheetRequest } from "../protocol.js" */
/** @import { Room } from "../types.js" */
import { newMessageId } from "./retry-queue.js";
import { RoomSession } from "./room.js";

/** @typedef {Extract<SheetRequest, { position: number }>} SheetChange */
/** @template Change @typedef {Change extends unknown ? Omit<Change, "id" | "position"> : never} WithoutId */
/** A change before the session has given it an id and a position. @typedef {WithoutId<SheetChange>} SheetEdit */

/** @extends {RoomSession<SheetRequest, FrameFromSheet, SheetChange>} */
export class SheetSession extends RoomSession {
  /**
   * @param {Connection} connection @param {Room} room
   * @param {(before: SheetFrame | null) => void} changed It is called after each frame, with the sheet before it.
   */
  constructor(connection, room, changed) {
    super(connection, room, (frame) => {
      const before = this.sheet;
      this.receive(frame);
      changed(before);
    });
    /** @type {SheetFrame | null} */
    this.sheet = null;
    /** The change whose effect the keeper is looking at. @type {SheetChange | null} */
    this.previewed = null;
    /** What that change would do or, until the answer comes, what the one before would. @type {Preview | null} */
    this.preview = null;
  }

  get hasPlace() {
    return Boolean(this.sheet?.keeper);
  }

  /** The preview, only if it is of the latest change. */
  get currentPreview() {
    return this.preview?.id === this.previewed?.id ? this.preview : null;
  }

  greet() {
    super.greet();
    if (this.previewed && !this.sending) this.channel.send(this.previewed);
  }

  /** @param {SheetEdit} edit @returns {SheetChange} */
  withId(edit) {
    return { ...edit, id: newMessageId(), position: this.sheet?.position ?? 0 };
  }

  /** @param {SheetEdit} edit */
  make(edit) {
    this.submit(this.withId(edit));
  }

  /** Asks what a change would do. Null drops the preview. @param {SheetEdit | null} edit */
  askForPreview(edit) {
    this.previewed = edit && this.withId({ ...edit, preview: true });
    if (!this.previewed || !this.channel.send(this.previewed)) this.preview = null;
  }

  /** @param {FrameFromSheet} frame */
  receive(frame) {
    if (frame.type === "sheet") this.receiveSheet(frame);
    else if (frame.type === "preview" && frame.id === this.previewed?.id) this.preview = frame;
    else super.receive(frame);
  }

  /** @param {SheetFrame} sheet */
  receiveSheet(sheet) {
    this.queue.remove(sheet.made);
    if (sheet.position !== this.sheet?.position) this.askForPreview(null);
    this.sheet = sheet;
    this.remember({ names: sheet.players, keeper: sheet.keeper });
    if (sheet.keeper) this.dropLink();
    this.tellNews(sheet.news);
  }

  /** @param {RefusedFrame} refusal */
  receiveRefusal(refusal) {
    const { id } = refusal;
    if (id && id === this.previewed?.id) this.askForPreview(null);
    // It answers a preview that nobody is waiting for any more.
    else if (id && id !== this.queue.pending?.id) return;
    super.receiveRefusal(refusal);
  }
}
