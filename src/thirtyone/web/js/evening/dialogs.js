/** Draws the dialogs that the organiser opens. */
/** @import { Dialog } from "../types.js" */
/** @import { EveningController } from "./controller.js" */
import { keepOpenText, roomInvitation } from "../screens/invitation.js";
import { confirmDialog, panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { largePrintField } from "../shared/large-print.js";
import { languageField } from "../shared/reader.js";
import { button } from "../shared/widgets.js";
import { tr } from "../words.js";
import { alikeDialog, peopleList, personDialog } from "./people.js";
import { planForm } from "./plan.js";
import { sheetOf } from "./printing.js";
import { tableTitle } from "./tables.js";

/** @param {EveningController} controller */
function menu(controller) {
  const { evening, session } = controller;
  const inviteOrganiser = () => {
    session.key = "";
    session.ask({ type: "key" });
    controller.openDialog("organiser");
  };
  return [
    h("a.button", { href: session.connection.pageUrl({ kind: "home" }) }, tr("Start screen")),
    h("p.note", null, session.isHostedHere ? keepOpenText() : tr("Every result is saved.")),
    evening.stages.length > 0 && button(tr("Rounds, prizes and rules"), () => controller.openDialog("plan")),
    button(tr("Run it on another device too"), inviteOrganiser),
    evening.other_keepers > 0 && button(tr("Stop the other organisers"), () => session.ask({ type: "drop_keepers" })),
    h("h3", null, tr("On this device")),
    languageField(),
    largePrintField(),
    button(tr("Delete this tournament"), () => controller.openDialog("delete"), "danger"),
  ];
}

/** @param {EveningController} controller @param {() => void} openWindow */
function projectorPanel(controller, openWindow) {
  const { evening, session } = controller;
  const { connection } = session;
  const room = /** @type {const} */ ({ kind: "projector", id: evening.board });
  const [label, url] = [tr("Open it in a new window"), connection.pageUrl(room)];
  const advice = tr("Whoever has this link can see the tables and the standings, but not change them.");
  return [
    h("p", null, tr("Who sits where, which tables are still playing, and the standings.")),
    connection.standalone
      ? button(label, openWindow, "primary")
      : h("a.button.primary", { href: url, target: "_blank" }, label),
    h("h3", null, tr("On other devices")),
    roomInvitation(connection, controller.links(room), evening.site && evening.site + url, advice),
  ];
}

/** @param {EveningController} controller @param {() => void} openWindow @returns {Dialog | null} */
export function eveningDialog(controller, openWindow) {
  const { evening, session } = controller;
  const { connection, room } = session;
  const close = () => controller.openDialog("");
  const toPeople = () => controller.openDialog(evening.stages.length ? "people" : "");
  const [kind, number] = controller.dialog.split(" ");
  switch (kind) {
    case "menu":
      return panelDialog("menu", tr("Menu"), close, menu(controller));
    case "people":
      return panelDialog("people", tr("Players"), close, peopleList(controller));
    case "person":
      return personDialog(controller, Number(number), toPeople);
    case "alike":
      return alikeDialog(controller, toPeople);
    case "plan":
      return panelDialog("plan", tr("Rounds, prizes and rules"), close, planForm(controller));
    case "projector":
      return panelDialog("projector", tr("Projector"), close, projectorPanel(controller, openWindow));
    case "sheet": {
      const sheet = sheetOf(controller, Number(number));
      const advice = tr("Whoever scans this first keeps this table's score, and the result comes here by itself.");
      const panel =
        sheet && roomInvitation(connection, controller.links(sheet.room), sheet.served, advice, sheet.grant);
      return panelDialog("sheet", tableTitle(Number(number)), close, panel);
    }
    case "organiser": {
      const served = evening.site && evening.site + connection.pageUrl(room);
      const advice = tr("Whoever uses this link first can change everything in the tournament, and delete it.");
      const panel =
        session.key && roomInvitation(connection, controller.links(room), served, advice, `key=${session.key}`);
      return panelDialog("organiser", tr("Another organiser"), close, panel);
    }
    case "undo": {
      const undo = () => controller.make({ type: "undo_draw" }, close);
      const text = tr("Its seats and QR codes are dropped. Do this only if no table has begun.");
      return confirmDialog("undo", tr("Take the draw back?"), text, tr("Take the draw back"), undo, close);
    }
    case "delete": {
      const text = tr("Its players, results and score sheets are deleted for everyone. It cannot be undone.");
      const remove = () => session.ask({ type: "delete" });
      return confirmDialog("delete", tr("Delete this tournament?"), text, tr("Delete"), remove, close, true);
    }
    default:
      return null;
  }
}
