/** Holds what the player is in the middle of, and turns each intent into a message. The server judges legality. */
/** @import { BoardIntents, BoardState } from "../board/state.js" */
/** @import { KnockChart } from "../coach/knock-chart.js" */
/** @import { Catalogue, Choice, Settings } from "../protocol.js" */
/** @import { TableSession } from "../session/table.js" */
/** @import { Options, View } from "../types.js" */
import { lessonPage } from "../board/guide.js";
import { isMyTurn, mayKnockAfter, withKnock } from "../board/state.js";
import { whyNotNow } from "../board/waiting.js";
import { clearRemark, hintFor } from "../coach/hint.js";
import { ReviewLoader } from "../coach/review.js";
import { MoveInput } from "../input/moves.js";
import { withOptions } from "../screens/house-rules.js";
import { shareText } from "../screens/invitation.js";
import { LeagueLoader } from "../screens/league.js";
import { RivalsLoader } from "../screens/rivals.js";
import { isPassedRound } from "../session/cover.js";
import { isLargePrint } from "../shared/large-print.js";
import { speak, toast } from "../shared/notices.js";
import { focusOn, leaveDialogsEntry, redraw } from "../shared/screen.js";
import { hush } from "../shared/speech.js";
import { savedRoom, saveRoom } from "../shared/storage.js";
import { tr } from "../words.js";
import { Banter } from "./banter.js";
import { mayHurry } from "./hurrying.js";
import { Presenter } from "./presenter.js";
import { Reactions } from "./reactions.js";
import { ResultNotes } from "./result.js";
import { CatchingUp, isSlow } from "./slow.js";

/** A move that has had no answer for this long is shown as waiting. */
const OVERDUE_MS = 400;

/** @implements {BoardIntents} */
export class TableController extends MoveInput {
  /** @param {TableSession} session @param {Catalogue} catalogue */
  constructor(session, catalogue) {
    super();
    this.session = session;
    this.catalogue = catalogue;
    this.page = 0;
    /** The move that is being sent has had its time to arrive. */
    this.overdue = true;
    this.overdueTimer = 0;
    this.catchingUp = new CatchingUp(this);
    this.results = new ResultNotes(session);
    this.presenter = new Presenter(this);
    this.scenes = this.presenter.scenes;
    /** The game that the player has left to the bots, to be dealt into the next. */
    this.abandoned = 0;
    this.reactions = new Reactions();
    this.banter = new Banter(session, this.reactions);
    this.rivals = new RivalsLoader(session.connection);
    /** The member who sends a reaction, on a device that is passed round. @type {number | null} */
    this.reactor = null;
    /** The player has asked to leave the table. */
    this.leaving = false;
    /** They have left, and the start screen is on its way. */
    this.left = false;
    /** The name being typed for someone who is to share the device. */
    this.typedName = "";
    /** How many members the table had when that name was sent. */
    this.membersBefore = Infinity;
    /** Only rules that were set on this device are remembered on it, not those of a table that it inherits. */
    this.choseRules = false;
    /** The last review is kept when it is closed. @type {ReviewLoader | null} */
    this.reviewLoader = null;
    /** @type {KnockChart | null} */
    this.knockChart = null;
    this.leagueLoader = new LeagueLoader(session.connection, session.room);
  }

  /** A string that changes whenever the league may have. */
  get leagueVersion() {
    const { season, game, in_play, members } = this.session.table ?? {};
    return JSON.stringify([season, game, in_play, members?.map(({ name, gone }) => [name, gone])]);
  }

  openLeague() {
    this.dialog = "league";
    this.leagueLoader.choose(null);
  }

  /** @returns {BoardState | null} */
  get boardState() {
    const { session, catalogue, taking, knocking, chosen, page, hasCompany, hasFreeSeat, hostNote } = this;
    const [{ table, me, isHost, sending, objection }, view] = [session, this.scenes.shown];
    if (!view || !table) return null;
    const members = session.membersOf(view);
    const people = members.flatMap((member, seat) => (member?.bot ? [] : [seat]));
    const allOut = people.length > 0 && people.every((seat) => view.out.includes(seat));
    return {
      ...{ view, me, isHost, hasFreeSeat, hostNote, sending, taking, knocking, chosen, page, objection },
      members,
      largePrint: isLargePrint(),
      isSlow: isSlow(table),
      isAwaited:
        !isSlow(table) &&
        (hasCompany || table.settings.timer > 0) &&
        Boolean(session.view?.game === view.game && isMyTurn(session.view)),
      mayHurry: mayHurry(session),
      mayDealAgain: allOut && isHost && !hasCompany && table.in_play && table.game === view.game,
      hintsOn: table.hints,
      hint: table.hints ? hintFor(session.hint, view, taking) : null,
      showsKnownCards: table.settings.known_cards,
      levelNames: catalogue.level_names,
      reactions: this.reactions.shown,
      remark: this.banter.atShowdown(view),
      mayReact: view.guide?.lesson ? hasCompany : this.mayReact,
      timedOut: table.timed_out,
      waiting: sending && this.overdue,
    };
  }

  finishReading() {
    clearRemark();
    this.presenter.finishReading();
  }

  get isDealingAgain() {
    return this.abandoned > 0 && this.abandoned === this.session.table?.game;
  }

  /** Plays the game out, and then starts the next. It is called again with each table frame until that has begun. */
  dealAgain() {
    const { session } = this;
    if (!session.table) return;
    [this.abandoned, session.unread] = [session.table.game, []];
    this.results.note("closed", this.abandoned);
    session.channel.send(session.table.in_play ? { type: "skip" } : { type: "start", after: this.abandoned });
    this.presenter.update();
  }

  /** Whether someone is at the table on another device. */
  get hasCompany() {
    const { session } = this;
    return Boolean(session.table?.members.some((member) => !member.bot && !member.gone && !session.isMine(member)));
  }

  get mayReact() {
    return this.hasCompany || (this.banter.isOn && this.session.seated.some((member) => member.character));
  }

  get hasFreeSeat() {
    return this.session.seated.length < this.catalogue.max_players;
  }

  /** A note on who will act for a host who has just gone, or "". */
  get hostNote() {
    const { table, hostName: host = "" } = this.session;
    const [deputy, count] = [this.session.member(table?.deputy), this.catalogue.host_grace];
    if (!deputy || isSlow(table)) return "";
    return deputy.id === table?.you
      ? tr("{host} is away. After {count} seconds, you can act as host.", { host, count })
      : tr("{host} is away. After {count} seconds, {name} can act as host.", { host, count, name: deputy.name });
  }

  get rulesOnScreen() {
    const { view, table, unread } = this.session;
    if (this.dialog === "review" && this.reviewLoader?.record) return this.reviewLoader.record.rules;
    if (unread[0]) return unread[0].view.rules;
    return view && (view.winner === null || this.results.due) ? view.rules : table?.rules.options;
  }

  /** Asks again for the sentences that the table does not send by itself after a change of language or suits. */
  reword() {
    const { session, reviewLoader } = this;
    session.objection = "";
    if (this.boardState?.hint) session.ask({ type: "hint" });
    else session.hint = null;
    if (!reviewLoader) return;
    reviewLoader.abandoned = true;
    if (this.dialog === "review") this.openReview(reviewLoader.game);
  }

  get place() {
    return `${this.session.view?.game} ${this.session.view?.position}`;
  }

  /** @param {boolean} on */
  setKnocking(on) {
    if (on || this.knocking) saveRoom(this.session.room, { knockAt: on ? this.place : "" });
    this.knocking = on;
  }

  /** Drops whatever was begun, because the position has changed. */
  reset() {
    const { view, room } = this.session;
    // A knock that was asked for before a draw is meant for its discard.
    const wanted = (this.knocking && view?.picked) || savedRoom(room).knockAt === this.place;
    this.setKnocking(Boolean(view && wanted && mayKnockAfter(view)));
    this.taking = false;
    this.chosen = null;
    if (["confirm", "hint"].includes(this.dialog)) this.dialog = "";
  }

  /** Opens the page for a new position, unless the learner has turned back to read. @param {View | null} before */
  followLesson(before) {
    const { earlier = [], pages = [], lesson } = before?.guide ?? {};
    const { guide } = this.session.view ?? {};
    if (!lesson || !guide?.lesson || this.page >= earlier.length + pages.length - 1)
      this.page = guide?.earlier.length ?? 0;
  }

  /** Turns a page. From the last one, forward lets the bots move. @param {1 | -1} step */
  turnLessonPage(step) {
    const state = this.boardState;
    if (!state || this.taking) return;
    if (step > 0 && !lessonPage(state)?.more) this.session.ask({ type: "go_on", position: state.view.position });
    else this.page = Math.max(0, this.page + step);
    this.session.objection = "";
    this.chosen = null;
    redraw();
    if (step > 0) focusOn("[data-home]");
  }

  /** @param {number | null} seat */
  look(seat) {
    this.session.look(seat);
  }

  /** Sends a move, and shows it as waiting if no answer comes soon. @param {string} move @param {string} [discard] */
  play(move, discard) {
    hush();
    this.overdue = false;
    clearTimeout(this.overdueTimer);
    this.overdueTimer = setTimeout(() => {
      this.overdue = true;
      const { session } = this;
      if (!session.sending) return;
      // Whoever has moved may pass the device on before the move has been sent.
      if (session.view && isPassedRound(session.view)) session.look(null);
      redraw();
      speak(tr("Your move is waiting to be sent…"));
    }, OVERDUE_MS);
    this.session.play(move, discard);
  }

  /** Puts the start screen in the table's place in the history, so that Back does not offer to join it again. */
  async goHome() {
    if (this.left) return;
    this.left = true;
    await leaveDialogsEntry();
    this.session.connection.go({ kind: "home" }, true);
  }

  /** Like `setRules`, this shows a change at once, so that a quick second one builds on it. @param {Partial<Settings>} change */
  setSettings(change) {
    const { session } = this;
    if (!session.table) return;
    session.table = { ...session.table, settings: { ...session.table.settings, ...change } };
    session.ask({ type: "settings", settings: session.table.settings });
    redraw();
  }

  /** @param {Options} rules */
  setRules(rules) {
    const { session } = this;
    if (!session.table) return;
    session.table = { ...session.table, rules: withOptions(session.table.rules, rules) };
    session.ask({ type: "rules", rules });
    redraw();
  }

  skipLesson() {
    this.session.ask({ type: "end_lesson" });
  }

  skipToResult() {
    this.session.ask({ type: "skip" });
  }

  /** @param {number} member @param {boolean} on */
  setStandIn(member, on) {
    this.session.ask({ type: "stand_in", member, on });
  }

  /** @param {string} name */
  nudge(name) {
    const { connection, room, table } = this.session;
    const link = table?.invitation ?? location.origin + connection.pageUrl(room);
    // Translators: This is a message from one player to another, which goes through a chat app.
    const text = tr("{name}, it is your turn at Thirty-one.", { name });
    shareText(`${text} ${link}`);
  }

  /** @param {string} name */
  openDialog(name) {
    this.reactor = this.session.memberAt(this.session.view?.seat ?? -1)?.id ?? null;
    super.openDialog(name);
  }

  /** Returns the state if the player may act now. Otherwise it shows why not, and returns null. */
  stateIfReady() {
    // A move must not be made on cards that the board has yet to show.
    const state = this.scenes.skip() ? null : this.boardState;
    if (!state || state.view.showdown) return null;
    const reason = whyNotNow(state);
    if (reason) toast(reason);
    return reason || state.sending ? null : state;
  }

  askForHint() {
    if (this.session.view?.guide?.lesson || !this.stateIfReady()) return;
    // Beside a hint, the button asks why.
    if (this.boardState?.hint) this.openDialog("hint");
    else this.session.ask({ type: "hint" });
  }

  /** @param {Choice} choice */
  followHint({ move, discard, knocks }) {
    this.setKnocking(false);
    this.reset();
    if (this.session.view?.final_moves[move]) this.propose(move);
    else this.play(move, discard ? withKnock({ knocking: knocks }, discard) : undefined);
    redraw();
  }

  /** @param {number} game @param {number} [seat] It defaults to the player's own. */
  openReview(game, seat) {
    const last = this.reviewLoader;
    const { connection, room, view, me } = this.session;
    if (last?.game !== game || seat !== undefined || last.failure) {
      if (last) last.abandoned = true;
      const knownSeat = seat ?? (view?.game === game ? view.seat : null);
      this.reviewLoader = new ReviewLoader(connection, room.id, game, knownSeat, me?.name ?? "");
    } else if (last.abandoned) {
      this.reviewLoader = new ReviewLoader(connection, room.id, game, last.seat, me?.name ?? "");
    }
    this.openDialog("review");
  }

  redrawCards() {
    this.session.objection = "";
    this.scenes.redraw();
  }
}
