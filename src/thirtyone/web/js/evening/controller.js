/** Holds what the organiser is in the middle of, and turns taps into changes. */
/** @import { Catalogue, EveningFrame, Plan } from "../protocol.js" */
/** @import { EveningSession } from "../session/evening.js" */
/** @import { Room } from "../types.js" */
import { withPreset } from "../screens/house-rules.js";
import { toast } from "../shared/notices.js";
import { redraw } from "../shared/screen.js";
import { savedTyped, saveTyped } from "../shared/storage.js";
import { tr } from "../words.js";
import { pastedNames, shortened } from "./typed.js";

/** So many names of any letters fit into one message. */
const NAMES_AT_ONCE = 40;
export const [FEWEST_PEOPLE, MOST_PEOPLE] = [6, 200];

/** The order in which a table's players are being tapped. Each group of seats shares a place. */
class ResultDraft {
  /** @type {number[][]} */
  groups = [];
  /** Further taps join the last group. */
  tying = false;

  /** @param {number} seat */
  placeOf(seat) {
    const at = this.groups.findIndex((group) => group.includes(seat));
    return at < 0 ? 0 : 1 + this.groups.slice(0, at).flat().length;
  }

  /** A second tap takes a seat back, with all after it. @param {number} seat */
  tap(seat) {
    const at = this.groups.findIndex((group) => group.includes(seat));
    if (at >= 0) [this.groups, this.tying] = [this.groups.slice(0, at), false];
    else if (this.tying) this.groups.at(-1)?.push(seat);
    else this.groups.push([seat]);
  }

  toggleTie() {
    this.tying = !this.tying;
    this.groups = [...this.groups.filter((group) => group.length), ...(this.tying ? [[]] : [])];
  }

  /** Returns each seat's place, or null while that is open. The last needs no tap. @param {number} seats */
  places(seats) {
    if (this.groups.flat().length < seats - (this.tying ? 0 : 1)) return null;
    return Array.from({ length: seats }, (_, seat) => this.placeOf(seat) || seats);
  }
}

export class EveningController {
  /** @param {EveningSession} session @param {Catalogue} catalogue */
  constructor(session, catalogue) {
    this.session = session;
    this.catalogue = catalogue;
    this.dialog = "";
    const typed = savedTyped(session.room);
    /** What is in the box for names. @type {string} */
    this.pasted = typed?.pasted ?? "";
    /** The name being typed in place of someone's. */
    this.typedName = "";
    /** An earlier stage that the organiser has turned to. @type {number | null} */
    this.chosenStage = null;
    /** Whether a comma is inside a name, if the organiser has said. @type {boolean | undefined} */
    this.turned = typed?.turned;
    /** The draw waits for the questions about names that look alike. */
    this.wantsDraw = false;
    /** By `draftKey`. @type {Map<string, ResultDraft>} */
    this.drafts = new Map();
    /** While two people are being exchanged, those who have been tapped. @type {number[] | null} */
    this.exchanging = null;
  }

  get evening() {
    return /** @type {EveningFrame} */ (this.session.evening);
  }

  get stage() {
    return Math.min(this.chosenStage ?? Infinity, this.evening.stages.length - 1);
  }

  /** Returns the rooms that a phone shares together, with this one first. @param {Room} first @returns {[Room, ...Room[]]} */
  links(first) {
    const sheets = this.session.sheets?.keys.map(({ sheet }) => ({ kind: /** @type {const} */ ("sheet"), id: sheet }));
    return [first, this.session.room, { kind: "projector", id: this.evening.board }, ...(sheets ?? [])];
  }

  /** @param {string} dialog */
  openDialog(dialog) {
    this.dialog = dialog;
    redraw();
  }

  /** @param {Parameters<EveningSession["make"]>} given */
  make(...given) {
    this.session.make(...given);
    redraw();
  }

  /** @param {string} pasted @param {boolean} [turned] */
  setPasted(pasted, turned) {
    [this.pasted, this.turned] = [pasted, turned];
    saveTyped(this.session.room, { pasted, turned });
    redraw();
  }

  get pastedNames() {
    return pastedNames(this.pasted, this.turned).map((name) => shortened(name, this.catalogue.max_name));
  }

  /** The text stays in its box until all of it is stored. @param {() => void} [then] */
  enterPasted(then) {
    const { pastedNames: names, pasted } = this;
    if (this.session.unstored.some(({ type }) => type === "enter")) return;
    if (this.evening.people.length + names.length > MOST_PEOPLE)
      return toast(tr("A tournament can have at most {number} players", { number: MOST_PEOPLE }));
    const enterNext = () => {
      const next = names.splice(0, NAMES_AT_ONCE);
      // Names that have been sent are sent again after a reload, so they must not come back to the box too.
      if (this.pasted === pasted) saveTyped(this.session.room, { pasted: names.join("\n") });
      if (next.length) return this.make({ type: "enter", names: next }, enterNext);
      if (this.pasted === pasted) [this.pasted, this.turned] = ["", undefined];
      then?.();
    };
    enterNext();
  }

  draw() {
    const draw = () => this.make({ type: "draw" }, () => scrollTo(0, 0));
    [this.chosenStage, this.exchanging] = [null, null];
    this.enterPasted(() => {
      this.wantsDraw = this.evening.alike.length > 0;
      if (this.wantsDraw) this.openDialog("alike");
      else draw();
    });
  }

  /** The plan with any change that is still on its way, so that a quick second change builds on the first. */
  get plan() {
    const { plan, rules } = this.evening;
    const latest = this.session.unstored.flatMap((edit) => (edit.type === "plan" ? [edit.plan] : [])).at(-1);
    return latest ?? { ...plan, rules: withPreset(rules) };
  }

  /** @param {Partial<Plan>} change */
  setPlan(change) {
    this.make({ type: "plan", plan: { ...this.plan, ...change } });
  }

  /** Returns a table's people, and its places once this page's changes are stored. @param {number} table @returns {[number[], number[]]} */
  seen(table) {
    const { people = [], places = [] } = this.evening.stages[this.stage]?.tables[table] ?? {};
    return [people, this.unstoredResult(table) ?? places];
  }

  /** @param {number} table */
  unstoredResult(table) {
    const isFor = (/** @type {{ stage: number, table: number }} */ edit) =>
      edit.stage === this.stage && edit.table === table;
    return this.session.unstored.flatMap((edit) => (edit.type === "result" && isFor(edit) ? [edit.places] : [])).at(-1);
  }

  /** A draft is dropped when its table's people or result change. @param {number} table */
  draftKey(table) {
    return JSON.stringify([this.stage, this.seen(table)]);
  }

  /** @param {number} table */
  draftFor(table) {
    return this.drafts.get(this.draftKey(table));
  }

  /** Changes a table's draft, and stores the result once it is whole. @param {number} table @param {(draft: ResultDraft) => void} change */
  editResult(table, change) {
    const draft = this.draftFor(table) ?? new ResultDraft();
    change(draft);
    const places = draft.places(this.seen(table)[0].length);
    this.drafts.set(this.draftKey(table), draft);
    if (places) this.endDraft(table, places);
    redraw();
  }

  /** @param {number} table @param {number[]} [places] Without them, the result stays as it was. */
  endDraft(table, places) {
    this.drafts.delete(this.draftKey(table));
    if (places) this.session.make({ type: "result", stage: this.stage, table, places, seen: this.seen(table) });
    redraw();
  }

  /** @param {number} person */
  pickToExchange(person) {
    const [other] = this.exchanging ?? [];
    this.exchanging = other === undefined ? [person] : other === person ? [] : null;
    if (other !== undefined && other !== person) this.session.make({ type: "exchange", people: [other, person] });
    redraw();
  }

  /** Each key works once, so the last ones may have been used. @param {number | null} table */
  askForSheets(table) {
    this.session.sheets = null;
    this.session.ask({ type: "sheets", table });
  }
}
