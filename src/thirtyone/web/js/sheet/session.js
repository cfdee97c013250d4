/** What the page knows of its score sheet, and the changes that it has asked for. */
/** @import { Refusal } from "../types.js" */
/** @import { Frame, Preview, Sheet } from "./types.js" */
import { Connection } from "../shared/connection.js";
import { randomToken, seatAt } from "../shared/memory.js";
import { clearToast, toast } from "../shared/notices.js";

export class SheetSession {
  /**
   * @param {string} kind "s" for the keeper's link, "b" for the scoreboard's. @param {string} id
   * @param {(before: Sheet | null) => void} changed Told after each frame of the sheet that it found.
   */
  constructor(kind, id, changed) {
    this.path = `/${kind}/${id}`;
    /** @type {Sheet | null} */
    this.sheet = null;
    /** The change that the server has not yet answered. @type {{ id: string } | null} */
    this.pending = seatAt(this.path).pending ?? null;
    /** The change whose effect is being looked at. @type {{ id: string } | null} */
    this.considered = null;
    /** What it would do. Until the answer comes, what the one before it would. @type {Preview | null} */
    this.preview = null;
    /** Why the sheet cannot be used at all. */
    this.failure = "";
    // Kept only once it has proved right, so that a mistyped link cannot take a keeper's place away.
    const key = new URLSearchParams(location.hash.slice(1)).get("key") ?? "";
    this.secret = /^\w{22,128}$/.test(key) ? key : seatAt(this.path).secret;
    /** @type {Connection<Frame>} */
    this.connection = new Connection(
      `/api/${kind === "s" ? "sheets" : "boards"}/${id}/socket`,
      () => ({ secret: this.secret }),
      (frame) => {
        const before = this.sheet;
        if (frame.type === "sheet") this.receiveSheet(frame);
        else if (frame.type === "refused") this.receiveRefusal(frame);
        else if (frame.id === this.considered?.id) this.preview = frame;
        changed(before);
      },
      () => {
        const unanswered = this.pending ?? this.considered;
        if (unanswered) this.connection.send(unanswered);
      },
    );
  }

  /** The preview, if it is of the latest change. */
  get answer() {
    return this.preview?.id === this.considered?.id ? this.preview : null;
  }

  /** @param {object} change */
  stamped(change) {
    return { ...change, id: randomToken().slice(0, 16), position: this.sheet?.position };
  }

  /** It is sent again after a lost connection; its id makes that harmless. @param {object} change */
  make(change) {
    if (this.pending) return;
    const stamped = this.stamped(change);
    this.waitFor(stamped);
    clearToast();
    this.connection.send(stamped);
  }

  /** Stored, because a keeper who sees "Offline" is likely to reload. @param {{ id: string } | null} pending */
  waitFor(pending) {
    this.pending = pending;
    seatAt(this.path, { pending });
  }

  /** Ask what a change would do. @param {object | null} change */
  consider(change) {
    this.considered = change && this.stamped({ ...change, preview: true });
    if (!this.considered || !this.connection.send(this.considered)) this.preview = null;
  }

  /** @param {Sheet} sheet */
  receiveSheet(sheet) {
    if (sheet.made === this.pending?.id) this.waitFor(null);
    if (sheet.position !== this.sheet?.position) this.consider(null);
    this.sheet = sheet;
    if (location.hash) history.replaceState(null, "", this.path);
    const label = `${sheet.keeper ? "Score" : "Scoreboard"}: ${sheet.players.join(", ")}`;
    seatAt(this.path, { label, seen: Date.now(), ...(sheet.keeper && { secret: this.secret }) });
  }

  /** @param {Refusal} refusal */
  receiveRefusal({ id, final, message, code }) {
    if (id === this.pending?.id) this.waitFor(null);
    else if (id === this.considered?.id) this.consider(null);
    // A preview that nobody is waiting for any more.
    else if (id) return;
    if (final) this.failure = `${message}.`;
    else toast(message);
    if (code === "no_table") seatAt(this.path, { label: "" });
  }
}
