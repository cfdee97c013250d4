/** Keeps hands face down on a device that is passed round. It needs no network to cover one. */
/** @import { View } from "../types.js" */
import { onPageEnd, whilePageLasts } from "../shared/page-life.js";

/** A hand that is shown outside its turn is covered after this long. */
const GLANCE_MS = 10_000;

/** Returns whether more than one of the device's people is still in the game. @param {View} view */
export const isPassedRound = ({ shared, out }) => shared.filter((seat) => !out.includes(seat)).length > 1;

export class Cover {
  /** The seat that has asked for its cards. @type {number | null} */
  asked = null;
  /** @type {View | null} */
  #view = null;
  #timer = 0;
  #due;

  /** @param {() => void} due It is called when the hand that shows has to be covered. */
  constructor(due) {
    this.#due = due;
    const hidden = () => document.hidden && this.#view && isPassedRound(this.#view) && due();
    document.addEventListener("visibilitychange", hidden, whilePageLasts());
    onPageEnd(() => clearTimeout(this.#timer));
  }

  /** @param {View} view */
  follow(view) {
    const before = this.#view;
    this.#view = view;
    if (before?.seat === this.asked && view.seat !== this.asked) this.asked = null;
    const glancing = before && before.seat === view.seat && ![before.turn, view.turn].includes(view.seat);
    // Other people's moves do not make a glance any longer.
    if (!glancing) this.restart();
  }

  /** Sets the time at which the hand is covered: when its turn's timer runs out, or after a glance. */
  restart() {
    clearTimeout(this.#timer);
    const view = this.#view;
    if (!view || view.seat === null || !isPassedRound(view)) return;
    const wait = view.turn === view.seat ? view.seconds_left && 1000 * view.seconds_left : GLANCE_MS;
    if (wait) this.#timer = setTimeout(this.#due, wait);
  }

  /** Returns a view without its hand, unless that has been asked for. @param {View} view @returns {View} */
  over(view) {
    if (!view.shared.length || view.seat === this.asked) return view;
    return { ...view, seat: null, hand: [], picked: null, score: null, legal_moves: [], outcomes: {}, final_moves: {} };
  }
}
