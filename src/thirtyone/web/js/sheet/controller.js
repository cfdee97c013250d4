/** Holds what the keeper is in the middle of. Any change to the sheet begins a new controller. */
/** @import { Catalogue, SheetFrame } from "../protocol.js" */
/** @import { SheetEdit, SheetSession } from "../session/sheet.js" */
import { withPreset } from "../screens/house-rules.js";
import { LeagueLoader } from "../screens/league.js";
import { toast } from "../shared/notices.js";
import { redraw } from "../shared/screen.js";
import { Dispute } from "./dispute.js";
import { RoundDraft } from "./round-draft.js";
import { SetupForm } from "./setup.js";

export class SheetController {
  /** @param {SheetSession} session @param {SheetFrame} sheet @param {Catalogue} catalogue */
  constructor(session, sheet, catalogue) {
    this.session = session;
    this.sheet = sheet;
    this.catalogue = catalogue;
    this.draft = new RoundDraft(sheet);
    this.dispute = new Dispute(sheet);
    /** The draft's knocker when the cards were last opened. Only a change overrides a choice made there. @type {number | null} */
    this.knockerPassedOn = null;
    /** The next game's players and rules, while they are being chosen. @type {SetupForm | null} */
    this.form = null;
    this.dialog = "";
    /** The number of the round that the "undo" dialog is about. */
    this.undoing = 0;
    /** What is being typed about a latecomer, or a corrected name. */
    this.person = { name: "", after: 0, lives: 1 };
    this.leagueLoader = new LeagueLoader(session.connection, session.room);
  }

  openLeague() {
    this.leagueLoader.choose(null);
    this.openDialog("league");
  }

  inviteKeeper() {
    // Each link works once, so the last one may have been used.
    this.session.key = "";
    this.session.ask({ type: "key" });
    this.openDialog("handover");
  }

  /** Redraws, and asks for a preview of whichever change is now on top. */
  update() {
    const { dialog } = this;
    if (dialog === "undo") this.session.askForPreview(this.undo);
    else if (dialog === "cards" || dialog === "verdict") this.session.askForPreview(this.dispute.change);
    else this.session.askForPreview(this.draft.change);
    redraw();
  }

  /** Asks again for the sentences that do not come with the sheet, after a change of language or suits. */
  reword() {
    this.form?.reword();
    this.update();
  }

  /** @param {string} dialog */
  openDialog(dialog) {
    this.dialog = dialog;
    this.update();
  }

  /** Opens a dialog about another change, to which the last preview does not apply. @param {string} dialog */
  switchDialog(dialog) {
    this.session.askForPreview(null);
    this.openDialog(dialog);
  }

  /** Opens the cards in doubt. A knocker who has been named already is still the knocker. */
  checkCards() {
    const { knocker } = this.draft;
    if (knocker !== this.knockerPassedOn) this.dispute.knocker = knocker ?? -1;
    this.knockerPassedOn = knocker;
    this.switchDialog("cards");
  }

  /** @returns {SheetEdit} */
  get undo() {
    return { type: "undo", round: this.undoing };
  }

  /** @param {number} round */
  askToUndo(round) {
    this.undoing = round;
    this.switchDialog("undo");
  }

  /**
   * Makes a change. Null stands for an unfinished round, and the keeper is told what it lacks.
   * @param {SheetEdit | null} change
   */
  make(change) {
    if (change) this.session.make(change);
    else toast(this.draft.missingTap);
    redraw();
  }

  get setup() {
    const { players, dealer } = this.sheet.rematch ?? this.sheet;
    return { players, rules: withPreset(this.sheet.rules), dealer };
  }

  chooseNextGame() {
    this.form = new SetupForm(this.session.connection, this.catalogue, this.setup, this.sheet.rules);
    this.switchDialog("");
    scrollTo(0, 0);
  }
}
