/** Holds what the player is in the middle of, and turns each intent into a message. The server judges legality. */
/** @import { BoardIntents, BoardState } from "../board/state.js" */
/** @import { Catalogue, Choice } from "../protocol.js" */
/** @import { TableSession } from "../session/table.js" */
/** @import { View } from "../types.js" */
import { cardName } from "../art/cards.js";
import { resetDroppedCard } from "../board/animation.js";
import { lessonPage } from "../board/guide.js";
import { canPlay, isMyTurn, mayKnockAfter, maySwapNoMore, swapMove, withKnock } from "../board/state.js";
import { whyNotNow } from "../board/waiting.js";
import { hintFor } from "../coach/hint.js";
import { ReviewLoader } from "../coach/review.js";
import { LeagueLoader } from "../screens/league.js";
import { RivalsLoader } from "../screens/rivals.js";
import { isPassedRound } from "../session/cover.js";
import { isLargePrint } from "../shared/large-print.js";
import { speak, toast } from "../shared/notices.js";
import { focusOn, leaveDialogsEntry, redraw } from "../shared/screen.js";
import { hush } from "../shared/speech.js";
import { preferences, savedRoom, saveRoom, setPreferences } from "../shared/storage.js";
import { tr } from "../words.js";
import { Banter } from "./banter.js";
import { mayHurry } from "./hurrying.js";
import { Presenter } from "./presenter.js";
import { Reactions } from "./reactions.js";
import { ResultNotes } from "./result.js";

/** A move that has had no answer for this long is shown as waiting. */
const OVERDUE_MS = 400;

/** @implements {BoardIntents} */
export class TableController {
  /** @param {TableSession} session @param {Catalogue} catalogue */
  constructor(session, catalogue) {
    this.session = session;
    this.catalogue = catalogue;
    // These four are described in BoardState.
    this.taking = false;
    this.knocking = false;
    /** @type {string | null} */
    this.chosen = null;
    this.page = 0;
    /** The move that is being sent has had its time to arrive. */
    this.overdue = true;
    this.overdueTimer = 0;
    /** The name of the open dialog, or "". */
    this.dialog = "";
    this.results = new ResultNotes(session);
    this.presenter = new Presenter(this);
    this.scenes = this.presenter.scenes;
    /** The move that waits for the player's yes. @type {{ move: string, discard?: string | undefined } | null} */
    this.proposal = null;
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
    /** The last review is kept when it is closed, with its solved puzzles. @type {ReviewLoader | null} */
    this.reviewLoader = null;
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
      ...{ view, me, isHost, hasCompany, hasFreeSeat, hostNote, sending, taking, knocking, chosen, page, objection },
      members,
      largePrint: isLargePrint(),
      isAwaited:
        (hasCompany || table.settings.timer > 0) && Boolean(session.view?.game === view.game && isMyTurn(session.view)),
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
    if (!deputy) return "";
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

  /** Plays a move, or first asks if it is final or the player confirms each one. @param {string} move @param {string} [discard] */
  propose(move, discard) {
    const { view } = this.session;
    const offered = view?.legal_moves.includes(move) && (!discard || `discard ${discard}` in view.outcomes);
    if (!offered || !(view?.final_moves[move] || preferences().confirmMoves)) return this.play(move, discard);
    this.proposal = { move, discard };
    resetDroppedCard();
    this.openDialog("confirm");
  }

  confirmMove() {
    if (this.proposal?.move === "knock") setPreferences({ knocks: preferences().knocks + 1 });
    if (this.proposal) this.play(this.proposal.move, this.proposal.discard);
    this.closeDialog();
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
  openDialog(name) {
    this.reactor = this.session.memberAt(this.session.view?.seat ?? -1)?.id ?? null;
    this.dialog = name;
    redraw();
  }

  closeDialog() {
    this.openDialog("");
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

  /** @param {string} move */
  move(move) {
    const state = this.stateIfReady();
    if (!state) return;
    const wanted = state.view.guide?.move;
    if (this.taking) toast(tr("Choose a card to discard, or put the card back."));
    // The lesson will only explain, so there is nothing to confirm first.
    else if (wanted && wanted !== move) this.play(move);
    else if (move === "take" && canPlay(state, move)) this.setTaking(true);
    else this.propose(move === "swap all" ? withKnock(this, move) : move);
  }

  toggleKnocking() {
    const view = this.stateIfReady()?.view;
    if (!view) return;
    if (mayKnockAfter(view)) {
      this.setKnocking(!this.knocking);
      speak(this.knocking ? tr("You will knock after this move.") : tr("You will not knock after this move."));
      redraw();
    } else toast(tr("You cannot knock after a move just now."));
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
      this.reviewLoader = new ReviewLoader(connection, room.id, game, last.seat, me?.name ?? "", last.attempts);
    }
    this.openDialog("review");
  }

  /** @param {boolean} taking */
  setTaking(taking) {
    this.taking = taking;
    this.session.objection = "";
    this.scenes.redraw();
    speak(taking ? tr("Choose a card to discard, or put the card back.") : tr("You put the card back."));
    focusOn(taking ? ".hand .slot:last-child" : "[data-key=take]", "[data-place=pile]");
  }

  /** Puts a taken card back, or drops the first card of a swap, and turns the knock switch off. */
  cancel() {
    if (this.session.sending) return;
    if (this.knocking) this.toggleKnocking();
    if (this.taking) this.setTaking(false);
    this.chosen = null;
    redraw();
  }

  tapPile() {
    if (this.session.sending) this.stateIfReady();
    else if (this.taking) this.cancel();
    else if (this.session.view?.picked) toast(tr("Tap the card that you want to discard."));
    else this.move("take");
  }

  /** @param {string} code */
  tapCard(code) {
    const view = this.stateIfReady()?.view;
    if (!view) return;
    if (this.taking) this.propose("take", withKnock(this, code));
    else if (view.rules.exchange === "pile") this.propose(withKnock(this, `discard ${code}`));
    else if (view.phase === "opening") toast(view.prompt);
    else if (maySwapNoMore(view)) toast(tr("You may swap no more."));
    else if (this.chosen && view.hand.includes(this.chosen) !== view.hand.includes(code)) this.swap(this.chosen, code);
    else {
      this.chosen = this.chosen === code ? null : code;
      speak(
        this.chosen
          ? tr("Chosen: the {card}. Now choose the card to swap it for.", { card: cardName(code) })
          : tr("Nothing is chosen."),
      );
      redraw();
    }
  }

  /** @param {string} one @param {string} other */
  swap(one, other) {
    const view = this.stateIfReady()?.view;
    if (view) this.propose(withKnock(this, swapMove(view, one, other)));
  }
}
