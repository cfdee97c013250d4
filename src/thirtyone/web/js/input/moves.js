/** Turns taps on the board into whole moves, at a table and in a puzzle. */
/** @import { BoardState } from "../board/state.js" */
import { cardName } from "../art/cards.js";
import { resetDroppedCard } from "../board/animation.js";
import { canPlay, mayKnockAfter, maySwapNoMore, swapMove, withKnock } from "../board/state.js";
import { speak, toast } from "../shared/notices.js";
import { focusOn, redraw } from "../shared/screen.js";
import { preferences, setPreferences } from "../shared/storage.js";
import { tr } from "../words.js";

/** Holds the move that the player has begun. A subclass supplies the position, and plays the finished move. */
export class MoveInput {
  // These three are described in BoardState.
  taking = false;
  knocking = false;
  /** @type {string | null} */
  chosen = null;
  /** The name of the open dialog, or "". */
  dialog = "";
  /** The move that waits for the player's yes. @type {{ move: string, discard?: string | undefined } | null} */
  proposal = null;

  /** @abstract @returns {BoardState | null} */
  get boardState() {
    return null;
  }

  /** Returns the state if the player may act now. @abstract @returns {BoardState | null} */
  stateIfReady() {
    return null;
  }

  /** A take comes with its discard. @abstract @param {string} _move @param {string} [_discard] */
  play(_move, _discard) {}

  /** Draws the board again, and animates any card that has moved. @abstract */
  redrawCards() {}

  /** @param {boolean} on */
  setKnocking(on) {
    this.knocking = on;
  }

  /** @param {string} name */
  openDialog(name) {
    this.dialog = name;
    redraw();
  }

  closeDialog() {
    this.openDialog("");
  }

  /** Plays a move, or first asks if it is final or the player confirms each one. @param {string} move @param {string} [discard] */
  propose(move, discard) {
    const view = this.boardState?.view;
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

  /** @param {boolean} taking */
  setTaking(taking) {
    this.taking = taking;
    this.redrawCards();
    speak(taking ? tr("Choose a card to discard, or put the card back.") : tr("You put the card back."));
    focusOn(taking ? ".hand .slot:last-child" : "[data-key=take]", "[data-place=pile]");
  }

  /** Puts a taken card back, or drops the first card of a swap, and turns the knock switch off. */
  cancel() {
    if (this.boardState?.sending) return;
    if (this.knocking) this.toggleKnocking();
    if (this.taking) this.setTaking(false);
    this.chosen = null;
    redraw();
  }

  tapPile() {
    if (this.boardState?.sending) this.stateIfReady();
    else if (this.taking) this.cancel();
    else if (this.boardState?.view.picked) toast(tr("Tap the card that you want to discard."));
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
