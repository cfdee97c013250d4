/** The round that the keeper is tapping in. What it costs is for the server to say. */
/** @import { Sheet } from "./types.js" */

const LABELS = {
  lowest: "Lowest",
  knock: "Failed knock",
  blitz: "Has 31",
  three_aces: "Three aces",
  void: "Dealt again",
};

/** @typedef {keyof typeof LABELS} Way */

/** @param {Way} way */
const kindOf = (way) => (way === "lowest" || way === "knock" ? "showdown" : way);

/** How a round can end under a sheet's rules. @param {Sheet} sheet */
export const ways = (sheet) =>
  /** @type {[Way, string][]} */ (Object.entries(LABELS)).filter(([way]) => kindOf(way) in sheet.kinds);

export class Draft {
  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.kinds = sheet.kinds;
    /** @type {Way} */
    this.way = "lowest";
    /** @type {number[]} */
    this.losers = [];
    /** @type {number[]} */
    this.holders = [];
    /** @type {number | null} */
    this.knocker = null;
    /** Whether the next tap names a second holder of 31, where it would otherwise name the lowest hand. */
    this.anotherHolder = false;
  }

  /** @param {string} field */
  has(field) {
    return Boolean(this.kinds[kindOf(this.way)]?.includes(field));
  }

  /** Who is tapped stays tapped, so that it does not matter which comes first. @param {Way} way */
  choose(way) {
    const tapped = this.holders.length ? this.holders : this.losers;
    Object.assign(this, { way, losers: [], holders: [], knocker: null, anotherHolder: false });
    if (this.has("holders")) this.holders = way === "three_aces" ? tapped.slice(-1) : tapped;
    else if (this.has("losers")) this.losers = tapped;
    if (way === "knock" && tapped.length === 1) this.knocker = tapped[0] ?? null;
  }

  /** @param {number} seat */
  tap(seat) {
    const was = this.mark(seat);
    this.losers = this.losers.filter((each) => each !== seat);
    this.holders = this.holders.filter((each) => each !== seat && this.way !== "three_aces");
    if (this.way === "knock" && this.knocker === null) {
      this.knocker = seat;
      this.losers.push(seat);
    } else if (was) {
      if (this.knocker === seat) this.knocker = null;
    } else if (this.has("holders") && (!this.has("losers") || !this.holders.length || this.anotherHolder)) {
      this.holders.push(seat);
    } else {
      if (this.way === "void") this.way = "lowest";
      this.losers.push(seat);
    }
    this.anotherHolder = false;
  }

  /** What the keeper has said of a player. @param {number} seat */
  mark(seat) {
    if (this.holders.includes(seat)) return LABELS[this.way];
    return this.knocker === seat ? "Knocked" : this.losers.includes(seat) ? LABELS.lowest : "";
  }

  /** What has to be tapped first; empty once it has been. */
  get need() {
    if (this.way === "knock") return this.knocker === null ? "Tap who knocked" : "";
    if (this.way === "lowest") return this.losers.length ? "" : "Tap who lost";
    if (this.way === "void" || (this.holders.length && !this.anotherHolder)) return "";
    return this.way === "blitz" ? "Tap who has 31" : "Tap who has three aces";
  }

  get change() {
    const { losers, holders, knocker } = this;
    return this.need ? null : { type: "round", outcome: { kind: kindOf(this.way), losers, holders, knocker } };
  }
}
