/** What the page knows of its table, kept up to date from the server's frames. */
/** @import { Catalogue, Claim, Frame, Hint, Refusal, Showdown, Table, Told, View } from "../types.js" */
import { Connection } from "../shared/connection.js";
import { randomToken, seatAt } from "../shared/memory.js";
import { clearToast, toast } from "../shared/notices.js";

/** A showdown to read, with the game as it then was. @typedef {{ result: Showdown, view: View, lastMove: string }} Unread */
/** @typedef {{ type: "move", id: string, game: number, position: number, move: string, discard?: string }} Pending */

const MOST_UNREAD = 3;

export class Session {
  /**
   * @param {string} id @param {Catalogue} catalogue
   * @param {(frame: Frame, before: View | null) => void} changed Told of each frame, and the view it found.
   */
  constructor(id, catalogue, changed) {
    this.id = id;
    this.path = `/t/${id}`;
    this.catalogue = catalogue;
    /** @type {Table | null} */
    this.table = null;
    /** With all of the game's events and results. @type {View | null} */
    this.view = null;
    /** @type {Unread[]} */
    this.unread = [];
    /** The move that the server has not yet answered. @type {Pending | null} */
    this.pending = null;
    /** @type {Claim | null} */
    this.claim = null;
    /** @type {Hint | null} */
    this.hint = null;
    /** Why the lesson did not take the last move. */
    this.objection = "";
    /** Why the table cannot be used at all. */
    this.failure = "";
    let claim = new URLSearchParams(location.hash.slice(1)).get("claim");
    /** @type {Connection<Frame>} */
    this.connection = new Connection(
      `/api/tables/${id}/socket`,
      () => ({ secret: seatAt(this.path).secret, claim }),
      (frame) => {
        if (claim && frame.type === "table") history.replaceState(null, "", this.path);
        if (frame.type === "table") claim = null;
        const before = this.view;
        this.receive(frame);
        changed(frame, before);
      },
      () => this.pending && this.connection.send(this.pending),
    );
  }

  get me() {
    return this.member(this.table?.you);
  }

  get isHost() {
    return Boolean(this.me) && this.table?.host === this.table?.you;
  }

  get hostName() {
    return this.member(this.table?.host)?.name ?? "the host";
  }

  /** @param {number | null | undefined} id */
  member(id) {
    return this.table?.members.find((member) => member.id === id);
  }

  /** @param {number} seat */
  memberAt(seat) {
    return this.member(this.table?.seats[seat]);
  }

  /** @param {object} message */
  ask(message) {
    if (!this.connection.send(message)) toast("You are offline. Try again in a moment");
  }

  /** It is sent again after a lost connection; its id makes that harmless. @param {string} move @param {string} [discard] */
  play(move, discard) {
    if (!this.view || this.pending) return;
    const { game, position } = this.view;
    this.pending = { type: "move", id: randomToken().slice(0, 16), game, position, move, discard };
    this.objection = "";
    clearToast();
    this.connection.send(this.pending);
  }

  finishReading() {
    const done = this.unread.shift();
    if (done) this.markRead(done.view.game, done.result.number);
  }

  /** @param {number} game @param {number} rounds */
  markRead(game, rounds) {
    seatAt(this.path, { read: [game, rounds] });
    this.connection.send({ type: "read", game, rounds });
  }

  /** @param {Frame} frame */
  receive(frame) {
    if (frame.type === "view") this.receiveView(frame);
    else if (frame.type === "refused") this.receiveRefusal(frame);
    else if (frame.type === "claim") this.claim = frame;
    else if (frame.type === "advice") this.hint = frame;
    else if (frame.type === "table") this.receiveTable(frame);
  }

  /** @param {Table} table */
  receiveTable(table) {
    if (this.me && table.you === null) {
      toast("This device no longer has a seat at the table");
      this.view = null;
      this.unread = [];
    }
    if (this.me && this.table?.in_play && table.in_play && this.table.hints !== table.hints)
      toast(`Hints are now ${table.hints ? "on" : "off"} for everyone`);
    this.table = table;
    const names = table.members.filter((member) => !member.gone).map((member) => member.name);
    seatAt(this.path, { label: this.me ? `${names.join(", ")} · ${table.rules.title}` : "", seen: Date.now() });
  }

  /** @param {Refusal} refusal */
  receiveRefusal({ id, final, message, code }) {
    if (id === this.pending?.id) this.pending = null;
    if (final) this.failure = `${message}.`;
    else if (code === "lesson") this.objection = message;
    else toast(message);
    if (code === "no_table") seatAt(this.path, { label: "" });
  }

  /** @param {View} frame */
  receiveView(frame) {
    const before = frame.events_from ? this.view : null;
    const view = before
      ? {
          ...frame,
          rules: before.rules,
          players: before.players,
          events: before.events.concat(frame.events),
          results: before.results.concat(frame.results),
        }
      : frame;
    if (!view.guide?.lesson || view.position !== this.view?.position) this.objection = "";
    this.view = view;
    if (frame.played === this.pending?.id) this.pending = null;
    let fresh = frame.results.length > MOST_UNREAD ? frame.results.slice(-1) : frame.results;
    if (!before) {
      const [game, rounds] = seatAt(this.path).read ?? [0, 0];
      const read = view.seat === null ? view.results.length : game === view.game ? rounds : 0;
      this.markRead(view.game, read);
      this.unread = this.unread.filter((each) => each.view.game !== view.game);
      fresh = view.results.slice(read).slice(-2);
    }
    this.unread.push(...fresh.map((result) => ({ result, view, lastMove: lastMove(view.events, result.number) })));
    // The one on the screen stays until it is read.
    this.unread.splice(1, Math.max(0, this.unread.length - MOST_UNREAD));
  }
}

/** The sentence for what brought a round to its end. @param {Told[]} events @param {number} round */
function lastMove(events, round) {
  const ends = events.flatMap((event, at) => (event.kind === "round_end" ? [at] : []));
  const event = events[(ends[round - 1] ?? 0) - 1];
  return event?.kind === "deal" ? "Straight from the deal." : (event?.text ?? "");
}
