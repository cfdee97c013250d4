/** What the player is in the middle of, and what each tap, key or drop does. Legality is the server's to judge. */
/** @import { Choice } from "../types.js" */
/** @import { Session } from "./session.js" */
import { cardName, sorted } from "../art/cards.js";
import { Reviewing } from "../coach/review.js";
import { speak, toast } from "../shared/notices.js";
import { focusOn, redraw } from "../shared/page.js";
import { glide } from "./motion.js";

export class Controls {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    /** The top discard is in the hand, but nobody has been told yet, so it can go back. */
    this.taking = false;
    /** The first card of a swap. @type {string | null} */
    this.chosen = null;
    /** How many of the lesson's pages for this position have been read. */
    this.page = 0;
    /** The name of the dialog that the player has opened. */
    this.dialog = "";
    /** Whether the last game's winner is on the screen. */
    this.finale = false;
    /** Only rules that were set on this device are remembered on it, not those of a table that it inherits. */
    this.choseRules = false;
    /** The last review, which keeps its solved puzzles when it is closed. @type {Reviewing | null} */
    this.reviewing = null;
  }

  /** The position has changed under whatever was begun. */
  reset() {
    this.taking = false;
    this.chosen = null;
    this.page = 0;
    if (this.dialog === "knock" || this.dialog === "hint") this.dialog = "";
  }

  /** The lesson has turned a move down, and its last page says which one to make. */
  tryAgain() {
    this.chosen = null;
    this.page = (this.session.view?.guide?.pages.length ?? 1) - 1;
  }

  /** @param {string} dialog */
  open(dialog) {
    this.dialog = dialog;
    redraw();
  }

  /** A card just picked up stays at the end, so that the others do not move under the finger. */
  get hand() {
    const view = this.session.view;
    const picked = this.taking ? view?.discards.at(-1) : view?.picked;
    const rest = sorted(view?.hand.filter((code) => code !== picked) ?? []);
    return picked ? [...rest, picked] : rest;
  }

  get discarding() {
    return this.taking || Boolean(this.session.view?.picked);
  }

  /** @param {string} move */
  can(move) {
    return !this.taking && Boolean(this.session.view?.legal_moves.includes(move));
  }

  /** Whether the player may act now; if not, they are told why. */
  get ready() {
    const { view, pending } = this.session;
    if (view && view.turn !== view.seat)
      toast(view.seat === null ? "You are watching this game" : `It is ${view.prompt}`);
    return Boolean(view && view.turn === view.seat && !pending);
  }

  /** @param {string} move */
  move(move) {
    if (!this.ready) return;
    const wanted = this.session.view?.guide?.move;
    if (this.taking) toast("Choose a card to discard, or put the card back");
    // The lesson will only explain, so there is nothing to confirm first.
    else if (wanted && wanted !== move) this.session.play(move);
    else if (move === "take" && this.can(move)) this.setTaking(true);
    else if (move === "knock" && this.can(move)) this.open("knock");
    else this.session.play(move);
  }

  knock() {
    this.session.play("knock");
    this.open("");
  }

  askForHint() {
    if (this.session.view?.guide?.lesson || !this.ready) return;
    this.session.ask({ type: "hint" });
    this.open("hint");
  }

  /** @param {Choice} choice */
  follow({ move, discard }) {
    this.reset();
    if (move === "knock") this.dialog = "knock";
    else this.session.play(move, discard ?? undefined);
    redraw();
  }

  /** @param {number} game @param {number} [seat] */
  review(game, seat) {
    const last = this.reviewing;
    if (last?.game !== game || seat !== undefined || last.failure) {
      if (last) last.abandoned = true;
      this.reviewing = new Reviewing(this.session, game, seat);
    }
    this.open("review");
  }

  /** @param {boolean} taking */
  setTaking(taking) {
    glide(() => {
      this.taking = taking;
      this.session.objection = "";
      redraw();
    });
    speak(taking ? "Choose a card to discard, or put the card back." : "You put the card back.");
    focusOn(taking ? ".hand .slot:last-child" : "[data-key=take]");
  }

  cancel() {
    if (this.session.pending) return;
    if (this.taking) this.setTaking(false);
    this.chosen = null;
    redraw();
  }

  tapPile() {
    if (this.taking) this.cancel();
    else if (this.discarding) toast("Tap the card that you want to discard");
    else this.move("take");
  }

  /** A card in the hand or the widow. @param {string} code */
  tapCard(code) {
    const view = this.session.view;
    if (!view || !this.ready) return;
    if (this.taking) this.session.play("take", code);
    else if (view.rules.exchange === "pile") this.session.play(`discard ${code}`);
    else if (view.phase === "opening") toast(view.prompt);
    else if (this.chosen && view.hand.includes(this.chosen) !== view.hand.includes(code)) this.swap(this.chosen, code);
    else {
      this.chosen = this.chosen === code ? null : code;
      speak(this.chosen ? `Chosen: the ${cardName(code)}. Now choose the card to swap it for.` : "Nothing is chosen.");
      redraw();
    }
  }

  /** @param {string} one @param {string} other */
  swapOf(one, other) {
    return this.session.view?.hand.includes(one) ? `swap ${one} ${other}` : `swap ${other} ${one}`;
  }

  /** @param {string} one @param {string} other */
  swap(one, other) {
    if (this.ready) this.session.play(this.swapOf(one, other));
  }

  /** The value that tapping this card would leave. @param {string} code */
  outcome(code) {
    const move = this.discarding ? `discard ${code}` : this.chosen && this.swapOf(this.chosen, code);
    return move ? this.session.view?.outcomes[move]?.value : undefined;
  }
}
