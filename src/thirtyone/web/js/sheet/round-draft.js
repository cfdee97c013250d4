/** Holds the round that the keeper is tapping in. The server says what it costs. */
/** @import { SheetFrame } from "../protocol.js" */
/** @import { SheetEdit } from "../session/sheet.js" */
import { tr, trc } from "../words.js";

const labels = () => ({
  // Translators: The five ways in which a round can end share one row, so each has room for two short words.
  lowest: trc("ending", "Lowest"),
  highest: trc("ending", "Highest"),
  knock: trc("ending", "Failed knock"),
  blitz: trc("ending", "Has 31"),
  three_aces: trc("ending", "Three aces"),
  void: trc("ending", "Dealt again"),
});

/** @typedef {keyof ReturnType<typeof labels>} Ending */

/** @param {Ending} ending */
const kindOf = (ending) => (ending === "lowest" || ending === "highest" || ending === "knock" ? "showdown" : ending);

/** Returns the hand that decides a showdown, which is the one to tap. @param {SheetFrame} sheet */
export const decidingHand = ({ kinds }) => (kinds.showdown?.includes("highest") ? "highest" : "lowest");

/** @param {SheetFrame} sheet @param {Ending} ending */
function isOffered(sheet, ending) {
  if (ending === "knock") return sheet.kinds.showdown?.includes("knocker");
  return kindOf(ending) === "showdown" ? ending === decidingHand(sheet) : ending in sheet.kinds;
}

/** @param {SheetFrame} sheet */
export const endingChoices = (sheet) =>
  /** @type {[Ending, string][]} */ (Object.entries(labels())).filter(([ending]) => isOffered(sheet, ending));

export class RoundDraft {
  /** @param {SheetFrame} sheet */
  constructor(sheet) {
    this.kinds = sheet.kinds;
    /** @type {Ending} */
    this.usualEnding = decidingHand(sheet);
    /** @type {Ending} */
    this.ending = this.usualEnding;
    /** @type {number[]} */
    this.losers = [];
    /** @type {number[]} */
    this.highest = [];
    /** @type {number[]} */
    this.holders = [];
    /** @type {number | null} */
    this.knocker = null;
    /** The next tap names a second holder of 31, where it would otherwise name the lowest hand. */
    this.anotherHolder = false;
  }

  /** @param {string} field */
  hasField(field) {
    return Boolean(this.kinds[kindOf(this.ending)]?.includes(field));
  }

  /**
   * Sets the ending. Whoever is tapped stays tapped, so that it does not matter which comes first.
   * @param {Ending} ending
   */
  choose(ending) {
    const tapped = [this.holders, this.highest].find((seats) => seats.length) ?? this.losers;
    Object.assign(this, { ending, losers: [], highest: [], holders: [], knocker: null, anotherHolder: false });
    if (this.hasField("holders")) this.holders = ending === "three_aces" ? tapped.slice(-1) : tapped;
    else if (this.hasField("highest")) this.highest = tapped;
    else if (this.hasField("losers")) this.losers = tapped;
    if (ending === "knock" && this.losers.length === 1) this.knocker = tapped[0] ?? null;
  }

  /** @param {number} seat */
  tap(seat) {
    const wasMarked = this.labelOf(seat);
    this.losers = this.losers.filter((each) => each !== seat);
    this.highest = this.highest.filter((each) => each !== seat);
    this.holders = this.holders.filter((each) => each !== seat && this.ending !== "three_aces");
    if (this.ending === "knock" && this.knocker === null) {
      this.knocker = seat;
      if (!this.hasField("highest")) this.losers.push(seat);
    } else if (wasMarked) {
      if (this.knocker === seat) this.knocker = null;
    } else if (this.hasField("holders") && (!this.hasField("losers") || !this.holders.length || this.anotherHolder)) {
      this.holders.push(seat);
    } else {
      if (this.ending === "void") this.ending = this.usualEnding;
      (this.hasField("highest") ? this.highest : this.losers).push(seat);
    }
    this.anotherHolder = false;
  }

  /** Returns the mark that the keeper has given a player, or "". @param {number} seat */
  labelOf(seat) {
    if (this.holders.includes(seat)) return labels()[this.ending];
    if (this.highest.includes(seat)) return labels().highest;
    return this.knocker === seat ? tr("Knocked") : this.losers.includes(seat) ? labels().lowest : "";
  }

  /** What has to be tapped first, or "" once it has been. */
  get missingTap() {
    if (this.ending === "knock" && this.knocker === null) return tr("Tap who knocked");
    if (this.hasField("highest")) return this.highest.length ? "" : tr("Tap who was highest");
    if (kindOf(this.ending) === "showdown") return this.losers.length ? "" : tr("Tap who lost");
    if (this.ending === "void" || (this.holders.length && !this.anotherHolder)) return "";
    return this.ending === "blitz" ? tr("Tap who has 31") : tr("Tap who has three aces");
  }

  /** @returns {SheetEdit | null} */
  get change() {
    const { losers, highest, holders, knocker } = this;
    if (this.missingTap) return null;
    return { type: "round", outcome: { kind: kindOf(this.ending), losers, highest, holders, knocker } };
  }
}
