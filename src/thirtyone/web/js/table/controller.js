/** Holds what the player is in the middle of, and turns each intent into a message. The server judges legality. */
/** @import { BoardIntents, BoardState } from "../board/state.js" */
/** @import { Catalogue, Choice } from "../protocol.js" */
/** @import { TableSession } from "../session/table.js" */
/** @import { View } from "../types.js" */
import { cardName } from "../art/cards.js";
import { animateChange } from "../board/animation.js";
import { canPlay, mayKnockAfter, swapMove, withKnock } from "../board/state.js";
import { ReviewLoader } from "../coach/review.js";
import { LeagueLoader } from "../screens/league.js";
import { speak, toast } from "../shared/notices.js";
import { focusOn, redraw } from "../shared/screen.js";
import { tr } from "../words.js";

/** @param {View} view */
function whyNotNow({ seat, turn, players, knocker, prompt }) {
  if (seat === null) return tr("You are watching this game.");
  if (turn === null) return prompt;
  const name = players[turn] ?? "";
  return knocker === null ? tr("It is {name}'s turn.", { name }) : tr("It is {name}'s last turn.", { name });
}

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
    this.pagesRead = 0;
    /** Names the dialog that the player has opened, or is empty. */
    this.dialog = "";
    /** The last game's winner is on the screen, in place of the lobby. */
    this.showingWinner = false;
    /** Only rules that were set on this device are remembered on it, not those of a table that it inherits. */
    this.choseRules = false;
    /** The last review is kept when it is closed, with its solved puzzles. @type {ReviewLoader | null} */
    this.reviewLoader = null;
    this.leagueLoader = new LeagueLoader(session.connection, session.room);
  }

  /** Gives a text that changes whenever the league may have. */
  get leagueVersion() {
    const { season, game, in_play, members } = this.session.table ?? {};
    return JSON.stringify([season, game, in_play, members?.map(({ name, gone }) => [name, gone])]);
  }

  openLeague() {
    this.dialog = "league";
    this.leagueLoader.choose(null);
  }

  /** Gives what the board should draw, or null before the first view. @returns {BoardState | null} */
  get boardState() {
    const { session, taking, knocking, chosen, pagesRead } = this;
    const { view, me, isHost, sending, objection } = session;
    if (!view) return null;
    const members = view.players.map((_, seat) => session.memberAt(seat));
    const hintsOn = Boolean(session.table?.hints);
    return { view, members, me, isHost, hintsOn, sending, taking, knocking, chosen, pagesRead, objection };
  }

  /** Gives the rules of the game whose cards are on the screen. */
  get rulesOnScreen() {
    const { view, table, unread } = this.session;
    if (unread[0]) return unread[0].view.rules;
    if (this.dialog === "review" && this.reviewLoader?.record) return this.reviewLoader.record.rules;
    return view && (view.winner === null || this.showingWinner) ? view.rules : table?.rules.options;
  }

  /** Asks again for the sentences that the table does not send by itself after a change of language or suits. */
  reword() {
    const { session, reviewLoader } = this;
    session.objection = "";
    if (this.dialog === "hint") session.ask({ type: "hint" });
    else session.hint = null;
    if (!reviewLoader) return;
    reviewLoader.abandoned = true;
    if (this.dialog === "review") this.openReview(reviewLoader.game);
  }

  /** Drops whatever was begun, because the position has changed. */
  reset() {
    const { view } = this.session;
    // A knock that was asked for before a draw is meant for its discard.
    this.knocking &&= Boolean(view?.picked && mayKnockAfter(view));
    this.taking = false;
    this.chosen = null;
    this.pagesRead = 0;
    if (this.dialog === "knock" || this.dialog === "hint") this.dialog = "";
  }

  /** Opens the page that says which move to make, after the lesson has turned one down. */
  showLastLessonPage() {
    this.chosen = null;
    this.pagesRead = (this.session.view?.guide?.pages.length ?? 1) - 1;
  }

  nextLessonPage() {
    this.pagesRead++;
    redraw();
    focusOn("[data-home]");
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
    this.dialog = name;
    redraw();
  }

  closeDialog() {
    this.openDialog("");
  }

  /** Gives the state if the player may act now. Out of turn, it tells them why not. */
  stateIfReady() {
    const state = this.boardState;
    if (!state) return null;
    const { view, sending } = state;
    if (view.turn === view.seat) return sending ? null : state;
    toast(whyNotNow(view));
    return null;
  }

  /** @param {string} move */
  move(move) {
    const state = this.stateIfReady();
    if (!state) return;
    const wanted = state.view.guide?.move;
    if (this.taking) toast(tr("Choose a card to discard, or put the card back."));
    // The lesson will only explain, so there is nothing to confirm first.
    else if (wanted && wanted !== move) this.session.play(move);
    else if (move === "take" && canPlay(state, move)) this.setTaking(true);
    else if (move === "knock" && canPlay(state, move)) this.openDialog("knock");
    else this.session.play(move === "swap all" ? withKnock(this, move) : move);
  }

  toggleKnocking() {
    const view = this.stateIfReady()?.view;
    if (!view) return;
    if (mayKnockAfter(view)) {
      this.knocking = !this.knocking;
      speak(this.knocking ? tr("You will knock after this move.") : tr("You will not knock after this move."));
      redraw();
    } else toast(tr("You cannot knock after a move just now."));
  }

  confirmKnock() {
    this.session.play("knock");
    this.closeDialog();
  }

  askForHint() {
    if (this.session.view?.guide?.lesson || !this.stateIfReady()) return;
    this.session.ask({ type: "hint" });
    this.openDialog("hint");
  }

  /** @param {Choice} choice */
  followHint({ move, discard, knocks }) {
    this.knocking = false;
    this.reset();
    if (move === "knock") this.dialog = "knock";
    else this.session.play(move, discard ? withKnock({ knocking: knocks }, discard) : undefined);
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
    animateChange(() => {
      this.taking = taking;
      this.session.objection = "";
      redraw();
    });
    speak(taking ? tr("Choose a card to discard, or put the card back.") : tr("You put the card back."));
    focusOn(taking ? ".hand .slot:last-child" : "[data-key=take]");
  }

  /** Puts a taken card back, or drops the first card of a swap, and with it any wish to knock. */
  cancel() {
    if (this.session.sending) return;
    if (this.knocking) this.toggleKnocking();
    if (this.taking) this.setTaking(false);
    this.chosen = null;
    redraw();
  }

  tapPile() {
    if (this.taking) this.cancel();
    else if (this.session.view?.picked) toast(tr("Tap the card that you want to discard."));
    else this.move("take");
  }

  /** Acts on a card in the hand or the widow. @param {string} code */
  tapCard(code) {
    const view = this.stateIfReady()?.view;
    if (!view) return;
    if (this.taking) this.session.play("take", withKnock(this, code));
    else if (view.rules.exchange === "pile") this.session.play(withKnock(this, `discard ${code}`));
    else if (view.phase === "opening") toast(view.prompt);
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
    if (view) this.session.play(withKnock(this, swapMove(view, one, other)));
  }
}
