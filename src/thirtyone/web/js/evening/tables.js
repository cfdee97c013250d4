/** Draws a stage's tables: for the organiser, who taps in results, and for those who only look. */
/** @import { EveningFrame, ListedTable } from "../protocol.js" */
/** @import { Child } from "../types.js" */
/** @import { EveningController } from "./controller.js" */
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { button } from "../shared/widgets.js";
import { tr, trc, trn } from "../words.js";
import { nameOf } from "./people.js";

/** @param {number} table It counts from 0. */
export const tableTitle = (table) => tr("Table {number}", { number: table + 1 });

/** @param {ListedTable} table */
function progress({ places, played }) {
  if (places.length) return h("small.done", null, icon("tick"), trc("a table", "Finished"));
  return h(
    "small",
    null,
    played ? trn("{count} round into the game", "{count} rounds into the game", played) : trc("a table", "Playing"),
  );
}

/** @param {number | undefined} place */
const placeMark = (place) =>
  h("b.place", place ? { role: "img", "aria-label": tr("Place {number}", { number: place }) } : null, place || "");

/** @param {number} number @param {Child} state @param {boolean} done @param {Child[]} body */
const tableCard = (number, state, done, ...body) =>
  h(
    "li.table-card",
    { key: number, class: { done } },
    h("header", null, h("h2", null, tableTitle(number)), state),
    body,
  );

/** @param {ListedTable[]} tables */
export function stillPlaying(tables) {
  const count = tables.filter(({ places }) => !places.length).length;
  return count ? trn("One table is still playing.", "{count} tables are still playing.", count) : "";
}

/** @param {EveningFrame} evening @param {ListedTable[]} tables */
export function tablesToRead(evening, tables) {
  const cards = tables.map((table, number) => {
    const lines = table.people.map((id, seat) =>
      h("li", null, table.places.length > 0 && placeMark(table.places[seat]), h("bdi.name", null, nameOf(evening, id))),
    );
    return tableCard(number, progress(table), table.places.length > 0, h("ol", null, lines));
  });
  return h("ul.table-cards", null, cards);
}

/** @param {EveningController} controller @param {ListedTable} stored @param {number} number */
function tableToEdit(controller, stored, number) {
  const { evening, exchanging } = controller;
  const draft = controller.draftFor(number);
  const unstored = controller.unstoredResult(number);
  const places = draft ? stored.people.map((_, seat) => draft.placeOf(seat)) : (unstored ?? stored.places);
  const done = !draft && places.length > 0;
  const lines = stored.people.map((id, seat) => {
    const onclick = () =>
      exchanging ? controller.pickToExchange(id) : controller.editResult(number, (each) => each.tap(seat));
    const chosen = exchanging ? exchanging.includes(id) : Boolean(draft && places[seat]);
    const disabled = done || Boolean(exchanging && stored.played);
    const label = [placeMark(places[seat]), h("bdi.name", null, nameOf(evening, id))];
    return h("li", { key: id }, h("button", { type: "button", onclick, disabled, "aria-pressed": chosen }, label));
  });
  const state = unstored ? h("small", null, tr("Saving…")) : !draft && progress(stored);
  const actions = !exchanging && h("footer", null, tableButtons(controller, stored, number, done));
  const disputed = stored.disputed && h("p.note", null, tr("Its score sheet ended differently."));
  return tableCard(number, state, done, h("div", null, h("ol", null, lines), disputed), actions);
}

/** @param {EveningController} controller @param {ListedTable} table @param {number} number @param {boolean} done */
function tableButtons(controller, table, number, done) {
  const draft = controller.draftFor(number);
  // Translators: This short verb enters a table's result again.
  if (done) return button(tr("Correct"), () => controller.editResult(number, () => {}), "quiet");
  const toggleTie = () => controller.editResult(number, (each) => each.toggleTie());
  // Translators: "Tie" is pressed before the players who share a place are tapped, and "Tie done" after them.
  const tie = button(draft?.tying ? tr("Tie done") : trc("a shared place", "Tie"), toggleTie, "quiet");
  if (draft) {
    const clear =
      table.typed && !draft.groups.length && button(tr("No result"), () => controller.endDraft(number, []), "quiet");
    return [tie, clear, button(tr("Cancel"), () => controller.endDraft(number), "quiet")];
  }
  const openSheet = () => {
    controller.askForSheets(number);
    controller.openDialog(`sheet ${number}`);
  };
  const isLatest = controller.stage === controller.evening.stages.length - 1;
  return [tie, isLatest && button(tr("QR code"), openSheet, "quiet")];
}

/** @param {EveningController} controller @param {ListedTable[]} tables */
export const tablesToEdit = (controller, tables) =>
  h(
    "ul.table-cards",
    { key: controller.stage },
    tables.map((table, number) => tableToEdit(controller, table, number)),
  );
