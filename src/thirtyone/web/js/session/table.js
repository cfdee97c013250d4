/** Keeps what the page knows of its table up to date from the frames, and sends what the player asks for. */
/** @import { Connection } from "../connection/types.js" */
/** @import { AdviceFrame, ClaimFrame, FrameFromTable, Play, RefusedFrame, TableFrame, TableMember, TableRequest, ViewFrame } from "../protocol.js" */
/** @import { Room, UnreadShowdown, View } from "../types.js" */
import { clearToast, toast } from "../shared/notices.js";
import { whilePageLasts } from "../shared/page-life.js";
import { preferences, savedRoom, saveRoom, setPreferences } from "../shared/storage.js";
import { tr } from "../words.js";
import { Cover } from "./cover.js";
import { newMessageId } from "./retry-queue.js";
import { RoomSession } from "./room.js";

const MAX_UNREAD = 3;

/** @extends {RoomSession<TableRequest, FrameFromTable, Play>} */
export class TableSession extends RoomSession {
  /**
   * @param {Connection} connection
   * @param {Room} room
   * @param {(frame: FrameFromTable, before: View | null) => void} changed It is given each frame, and the view before
   * it.
   */
  constructor(connection, room, changed) {
    super(connection, room, (received) => {
      const [before, frame] = [this.view, received.type === "view" ? this.joinPages(received) : received];
      if (frame.type === "view" && frame.more) return;
      this.receive(frame);
      changed(frame, before);
    });
    /** @type {TableFrame | null} */
    this.table = null;
    this.changed = changed;
    /** What the page may show of the game. @type {View | null} */
    this.view = null;
    /** The view as it arrived, before its hand was covered. @type {View | null} */
    this.received = null;
    /** The pages of a very long game's history that have arrived so far. @type {ViewFrame | null} */
    this.pages = null;
    this.cover = new Cover(() => this.look(null));
    /** The device has only just been given its seat, so what ended before is not its news. */
    this.newlySeated = false;
    /** @type {UnreadShowdown[]} */
    this.unread = [];
    /** The hand-back link that the host has asked for. @type {ClaimFrame | null} */
    this.claim = null;
    /** @type {AdviceFrame | null} */
    this.hint = null;
    /** Why the lesson refused the last move, or "". */
    this.objection = "";
    /** Why this device has lost its seat, or "". */
    this.farewell = "";
    document.addEventListener("visibilitychange", () => this.tellVisibility(), whilePageLasts());
  }

  /** Only a server sends notifications, so only a server needs to know. */
  tellVisibility() {
    const { standalone, phones } = this.connection;
    if (!standalone && !phones) this.channel.send({ type: "visibility", hidden: document.hidden });
  }

  get me() {
    return this.member(this.table?.you);
  }

  get hasPlace() {
    return Boolean(this.me);
  }

  get isHost() {
    return Boolean(this.me) && this.table?.host === this.table?.you;
  }

  /** The host may change the rules and the season, which a deputy may not. */
  get ownsTable() {
    return this.isHost && this.table?.absent_host === null;
  }

  get hostName() {
    return this.member(this.table?.host)?.name;
  }

  get seated() {
    return this.table?.members.filter((member) => member.seated && !member.gone) ?? [];
  }

  /** @param {TableMember | undefined} member */
  isMine(member) {
    return Boolean(member && this.me && this.me.id === (member.device_of ?? member.id));
  }

  /** This device's unanswered "That's me". */
  get myAsk() {
    return this.table?.asks.find((ask) => ask.by === this.table?.you);
  }

  /** @param {number | null | undefined} id */
  member(id) {
    return this.table?.members.find((member) => member.id === id);
  }

  /** @param {number} seat */
  memberAt(seat) {
    return this.member(this.table?.seats[seat]);
  }

  /** Returns the members in a view's seats, which may be those of an earlier game. @param {View} view */
  membersOf(view) {
    return view.players.map((_, seat) => this.member(view.members?.[seat]));
  }

  /** Whether no other person is at the table, even on this device. */
  get isAlone() {
    return Boolean(this.table?.members.every(({ bot, gone, id }) => bot || gone || id === this.table?.you));
  }

  greet() {
    super.greet();
    if (document.hidden) this.tellVisibility();
    // The table forgets what a connection has asked for.
    if (this.myAsk) this.askForSeat(this.myAsk.member);
  }

  /** Asks for a member's seat ("That's me"). Null withdraws the request. @param {number | null} member */
  askForSeat(member) {
    this.ask({ type: "ask_for_seat", member });
  }

  /** Shows a seat's hand on a device that is passed round, or with null covers it. @param {number | null} seat */
  look(seat) {
    const { received, view: before } = this;
    if (!received || (seat === null && this.cover.asked === null)) return;
    this.cover.asked = seat;
    if (seat === null || seat === received.seat) this.channel.send({ type: "look", seat });
    else this.ask({ type: "look", seat });
    if (seat !== null && seat === received.seat) this.cover.restart();
    this.view = this.cover.over(received);
    if (this.view.seat !== before?.seat) this.changed(this.view, before);
  }

  /** @param {string} move @param {string} [discard] */
  play(move, discard) {
    if (!this.view) return;
    const { game, position } = this.view;
    const judge = preferences().judgeMoves && !this.view.guide?.lesson;
    if (this.submit({ type: "move", id: newMessageId(), game, position, move, discard, judge })) this.objection = "";
  }

  finishReading() {
    const done = this.unread.shift();
    if (done) this.markRead(done.view.game, done.result.number);
  }

  /** @param {number} game @param {number} rounds */
  markRead(game, rounds) {
    saveRoom(this.room, { read: [game, rounds] });
    this.channel.send({ type: "read", game, rounds });
  }

  /** Returns a frame with the pages of history that led up to it. @param {ViewFrame} frame @returns {ViewFrame} */
  joinPages(frame) {
    const first = frame.events_from ? this.pages : null;
    const whole = first
      ? { ...wholeView(frame, first), rules: first.rules, players: first.players, events_from: first.events_from }
      : frame;
    this.pages = frame.more ? whole : null;
    return whole;
  }

  /** @param {FrameFromTable} frame */
  receive(frame) {
    if (frame.type === "view") this.receiveView(frame);
    else if (frame.type === "claim") this.claim = frame;
    else if (frame.type === "offer" && frame.member === this.table?.you) this.dropLink();
    else if (frame.type === "advice") this.hint = frame;
    else if (frame.type === "table") this.receiveTable(frame);
    else super.receive(frame);
  }

  /** Returns whether the seat has only just reached this device, by a hand-over or by a personal link. */
  seatIsNew() {
    return Boolean(this.table) || (preferences().linked && !savedRoom(this.room).listing);
  }

  /** @param {TableFrame} table */
  receiveTable(table) {
    const losses = table.losses.map((loss) => loss.text);
    if (table.you !== null) {
      this.farewell = "";
      const untold = losses.join() === (savedRoom(this.room).loss ?? "") ? [] : losses;
      this.tellNews([...new Set([...table.news, ...untold])]);
      saveRoom(this.room, { loss: losses.join() });
    } else if (this.me || (!this.table && (losses.length || savedRoom(this.room).listing))) {
      this.farewell = table.news.join(" ") || losses.join(" ") || tr("This device no longer has a seat at the table.");
      [this.view, this.received, this.unread] = [null, null, []];
      if (this.me) clearToast();
    } else this.tellNews(table.news);
    if (this.accepted && table.you === this.offer?.member) this.dropLink();
    if (table.you !== null && table.you !== this.table?.you) this.newlySeated = table.in_play && this.seatIsNew();
    if (this.me && this.table?.in_play && table.in_play && this.table.hints !== table.hints)
      toast(table.hints ? tr("Hints are now on for everyone.") : tr("Hints are now off for everyone."));
    const seat = table.members.find((member) => member.id === table.you);
    // A device that has been given a seat goes by that seat's name from now on.
    if (seat && this.table && this.table.you !== table.you) setPreferences({ name: seat.name });
    this.table = table;
    const names = table.members.filter((member) => !member.gone).map((member) => member.name);
    const rules = { preset: table.rules.preset, changed: table.rules.changed.length > 0 };
    this.remember(this.me ? { names, rules } : null);
  }

  /** A lesson's refusal is shown by its guide, and not as a toast. @param {RefusedFrame} refusal */
  receiveRefusal(refusal) {
    if (refusal.code === "lesson") {
      this.queue.remove(refusal.id);
      this.objection = refusal.message;
    } else super.receiveRefusal(refusal);
  }

  /** @param {ViewFrame} frame */
  receiveView(frame) {
    const before = frame.events_from ? this.view : null;
    const standIns = this.table?.seats.flatMap((id, seat) => (this.member(id)?.stand_in ? [seat] : [])) ?? [];
    const deadline = frame.seconds_left === null ? null : Date.now() + 1000 * frame.seconds_left;
    this.received = { ...wholeView(frame, before), standIns, deadline, members: this.table?.seats ?? [] };
    this.cover.follow(this.received);
    const view = this.cover.over(this.received);
    if (!view.guide?.lesson || view.position !== this.view?.position) this.objection = "";
    const known = this.view?.game === view.game ? this.view.results.length : 0;
    this.view = view;
    // Whatever was said while the move waited no longer holds.
    if (frame.played === this.queue.pending?.id) clearToast();
    this.queue.remove(frame.played);
    let toRead = frame.results.length > MAX_UNREAD ? frame.results.slice(-1) : frame.results;
    if (!before) {
      const [game, rounds] = savedRoom(this.room).read ?? [0, 0];
      const watching = view.seat === null && !view.shared.length;
      const read = watching || this.newlySeated ? view.results.length : game === view.game ? rounds : 0;
      this.newlySeated = false;
      this.markRead(view.game, read);
      // The whole game comes again in a new language, and what is waiting to be read then keeps its place.
      this.unread = this.unread.flatMap((each) => {
        if (each.view.game !== view.game) return [each];
        const result = view.results[each.result.number - 1];
        return result && (watching || result.number > read) ? [{ result, view }] : [];
      });
      toRead = view.results.slice(Math.max(read, known)).slice(view.winner === null ? -2 : -1);
    }
    this.unread.push(...toRead.map((result) => ({ result, view })));
    // The one on the screen stays until it is read.
    this.unread.splice(1, Math.max(0, this.unread.length - MAX_UNREAD));
  }
}

/**
 * Adds a frame to the view before it. A game's first frame is whole already.
 * @param {ViewFrame} frame
 * @param {ViewFrame | null} before
 * @returns {View}
 */
const wholeView = (frame, before) => ({
  ...frame,
  rules: frame.rules ?? before?.rules ?? {},
  players: frame.players ?? before?.players ?? [],
  events: [...(before?.events ?? []), ...frame.events],
  results: [...(before?.results ?? []), ...frame.results],
  times: [...(before?.times ?? []), ...frame.times],
});
