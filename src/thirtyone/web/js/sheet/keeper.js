/** What the keeper is in the middle of. Any change to the sheet begins a fresh one. */
/** @import { Catalogue } from "../types.js" */
/** @import { SheetSession } from "./session.js" */
/** @import { Sheet } from "./types.js" */
import { toast } from "../shared/notices.js";
import { redraw } from "../shared/page.js";
import { Dispute } from "./dispute.js";
import { Draft } from "./draft.js";
import { SetupForm } from "./setup.js";

export class Keeper {
  /** @param {SheetSession} session @param {Sheet} sheet @param {Catalogue} catalogue */
  constructor(session, sheet, catalogue) {
    this.session = session;
    this.sheet = sheet;
    this.catalogue = catalogue;
    this.draft = new Draft(sheet);
    this.dispute = new Dispute(sheet);
    /** The next game's players and rules, while they are being chosen. @type {SetupForm | null} */
    this.form = null;
    this.dialog = "";
    /** The round that the "undo" dialog is about. */
    this.undoing = 0;
  }

  /** The preview follows whatever is on top. @param {string} [dialog] */
  open(dialog = this.dialog) {
    this.dialog = dialog;
    if (dialog === "undo") this.session.consider(this.undo);
    else if (dialog === "cards" || dialog === "verdict") this.session.consider(this.dispute.change);
    else this.session.consider(this.draft.change);
    redraw();
  }

  /** @param {string} dialog */
  switchTo(dialog) {
    this.session.consider(null);
    this.open(dialog);
  }

  get undo() {
    return { type: "undo", round: this.undoing };
  }

  /** @param {number} round */
  askToUndo(round) {
    this.undoing = round;
    this.switchTo("undo");
  }

  /** @param {object | null} change */
  make(change) {
    if (change) this.session.make(change);
    else toast(`${this.draft.need} first`);
    redraw();
  }

  get setup() {
    const { players, rules, dealer } = this.sheet;
    return { players, rules: rules.options, dealer };
  }

  chooseNextGame() {
    this.form = new SetupForm(this.catalogue, this.setup, this.sheet.rules);
    this.switchTo("");
    scrollTo(0, 0);
  }
}
