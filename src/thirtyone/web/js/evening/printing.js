/** Shows the seating cards and the results as they will be printed. */
/** @import { Child } from "../types.js" */
/** @import { EveningController } from "./controller.js" */
import { icon } from "../art/icons.js";
import { linkToRoom, qrCode, roomInvitation } from "../screens/invitation.js";
import { h } from "../shared/dom.js";
import { reader } from "../shared/reader.js";
import { coverScreen, uncoverScreen } from "../shared/screen.js";
import { button, iconButton } from "../shared/widgets.js";
import { tr } from "../words.js";
import { nameOf } from "./people.js";
import { eveningTitle, scoringNote, standingsTable } from "./standings.js";
import { tableTitle } from "./tables.js";

/** Returns a table's sheet with its link on a server, once its key is here. @param {EveningController} controller @param {number} table */
export function sheetOf({ session, evening }, table) {
  const found = session.sheets?.keys.find((each) => each.table === table);
  if (!found) return null;
  const room = /** @type {const} */ ({ kind: "sheet", id: found.sheet });
  return { room, served: evening.site && evening.site + session.connection.pageUrl(room), grant: `key=${found.key}` };
}

/** @param {EveningController} controller @param {string} title @param {"seating" | "standings"} part @param {Child} more @param {Child} paper */
function printPage({ session }, title, part, more, paper) {
  const href = session.connection.fileUrl(
    { type: "evening_csv", kind: "evening", link: session.room.id, part },
    reader(),
  );
  return h(
    "main.page.printing",
    { key: "printing" },
    h("header.bar", null, iconButton("back", tr("Back"), uncoverScreen), h("h1", { tabindex: -1 }, title)),
    h(
      ".tools",
      null,
      button(tr("Print"), () => print(), "primary"),
      h("a.button", { href, download: true }, icon("download"), tr("As CSV")),
      more,
    ),
    h(".paper", null, paper),
  );
}

/** @param {EveningController} controller */
function seatingPage(controller) {
  const { evening, session, stage: shown } = controller;
  const { connection } = session;
  const { title = "", tables = [] } = evening.stages[shown] ?? {};
  const isLatest = shown === evening.stages.length - 1;
  // One table's key may have been shown already, and used.
  const sheets = tables.map((_, number) =>
    isLatest && session.sheets?.keys.length === tables.length ? sheetOf(controller, number) : null,
  );
  const links = sheets.map((sheet) => sheet && linkToRoom(connection, sheet.room, sheet.served, sheet.grant));
  const cards = tables.map(({ people }, number) => {
    const link = links[number];
    const lines = people.map((id) => h("li", null, h("bdi", null, nameOf(evening, id)), h("span.box")));
    return h(
      "li",
      null,
      h("h2", null, tableTitle(number)),
      h("p", null, h("bdi", null, eveningTitle(evening)), ` · ${title}`),
      h("ol", null, lines),
      link && h("footer", null, qrCode(connection, link), tr("One of you scans this to keep the score.")),
    );
  });
  const [first] = sheets;
  const offer = first
    ? !links[0] && roomInvitation(connection, controller.links(first.room), first.served, "")
    : isLatest && button(tr("Add QR codes for score sheets"), () => controller.askForSheets(null));
  return printPage(controller, tr("Seating cards"), "seating", offer, h("ul.seating-cards", null, cards));
}

/** @param {EveningController} controller */
function resultsPage(controller) {
  const { evening } = controller;
  const paper = [
    h("h2", null, eveningTitle(evening), !evening.over && ` · ${tr("Not final")}`),
    standingsTable(evening, true),
    scoringNote(evening),
  ];
  return printPage(controller, tr("Results"), "standings", null, paper);
}

/** @param {EveningController} controller @param {"seating" | "standings"} part */
export function showForPrint(controller, part) {
  controller.dialog = "";
  coverScreen(
    () => ({ screen: part === "seating" ? seatingPage(controller) : resultsPage(controller) }),
    () => {},
  );
  scrollTo(0, 0);
}
