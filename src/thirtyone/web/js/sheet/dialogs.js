/** Draws the dialogs that the keeper opens. */
/** @import { Dialog } from "../types.js" */
/** @import { SheetController } from "./controller.js" */

import { withCards } from "../art/cards.js";
import { keepOpenText, roomInvitation } from "../screens/invitation.js";
import { deleteDialog, leagueDialog, newSeasonDialog } from "../screens/league.js";
import { rulesDialog } from "../screens/rulebook.js";
import { confirmDialog, panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { largePrintField } from "../shared/large-print.js";
import { languageField, suitsField } from "../shared/reader.js";
import { avatar, button } from "../shared/widgets.js";
import { tr } from "../words.js";
import { cardsDialog, verdictDialog } from "./dispute.js";
import { playersDialog } from "./players.js";
import { scoreboardLink } from "./scoreboard.js";
import { roundLine } from "./standing.js";

/** @param {SheetController} controller */
function roundList(controller) {
  const { rounds, game } = controller.sheet;
  if (!rounds.length) {
    const back = () => controller.make({ type: "back" });
    return [
      h("p", null, tr("No round has been entered yet.")),
      game > 1 && button(tr("Go back to game {number}", { number: game - 1 }), back),
    ];
  }
  const lines = [...rounds].reverse().map((round) => {
    const label = { "aria-label": tr("Undo round {number}", { number: round.number }) };
    const undo = button(tr("Undo"), () => controller.askToUndo(round.number), "small", label);
    return h("li.round-summary", { key: round.number }, roundLine(round), undo);
  });
  return h("ol.rounds", null, lines);
}

/** @param {SheetController} controller */
function dealerList(controller) {
  const { players, out, dealer } = controller.sheet;
  return players.map((name, seat) => {
    const choose = () => (seat === dealer ? controller.openDialog("") : controller.make({ type: "dealer", seat }));
    const label = [avatar(name, seat), h("bdi.name", null, name), seat === dealer && h("span.tag", null, tr("Dealer"))];
    return !out.includes(seat) && button(label, choose, "dealer-choice");
  });
}

/** @param {SheetController} controller */
function menu(controller) {
  const { winner } = controller.sheet;
  // At a tournament, the organiser has the players, the games and the links.
  const own = controller.sheet.table === null;
  return [
    h("a.button", { href: controller.session.connection.pageUrl({ kind: "home" }) }, tr("Start screen")),
    h("p.note", null, controller.session.isHostedHere ? keepOpenText() : tr("Every round is saved.")),
    button(tr("Players"), () => controller.openDialog("players")),
    winner === null && button(tr("Change who deals"), () => controller.openDialog("dealer")),
    own && button(tr("Show the score on other screens"), () => controller.openDialog("scoreboard")),
    button(tr("Keep score on another phone"), () => controller.inviteKeeper()),
    controller.sheet.other_keepers > 0 &&
      button(tr("Stop the other keepers"), () => controller.session.ask({ type: "drop_keepers" })),
    own && button(tr("New game"), () => controller.chooseNextGame()),
    own && button(tr("League"), () => controller.openLeague()),
    h("h3", null, tr("On this device")),
    languageField(),
    largePrintField(),
    suitsField(),
    own && button(tr("Delete this score sheet"), () => controller.openDialog("delete"), "danger"),
  ];
}

/** @param {SheetController} controller @returns {Dialog | null} */
export function sheetDialog(controller) {
  const { sheet, session } = controller;
  const { connection } = session;
  const close = () => controller.switchDialog("");
  const board = /** @type {const} */ ({ kind: "scoreboard", id: sheet.board });
  switch (controller.dialog) {
    case "menu":
      return panelDialog("menu", tr("Menu"), close, menu(controller));
    case "rules":
      return rulesDialog(sheet.rules, close);
    case "league":
      return leagueDialog(controller.leagueLoader, sheet.players.join(), () => controller.openDialog("season"), close);
    case "season":
      return newSeasonDialog(
        () => controller.make({ type: "season" }),
        () => controller.openLeague(),
        sheet.winner !== null,
      );
    case "delete":
      return deleteDialog(tr("Delete this score sheet?"), () => session.ask({ type: "delete" }), close);
    case "rounds":
      return panelDialog("rounds", tr("Rounds"), close, roundList(controller));
    case "dealer":
      return panelDialog("dealer", tr("Who deals?"), close, dealerList(controller));
    case "scoreboard":
      return panelDialog(
        "scoreboard",
        tr("Scoreboard"),
        close,
        h("p", null, tr("The score in large type, live, for a television or the other phones.")),
        roomInvitation(
          connection,
          [board, session.room],
          scoreboardLink(connection, sheet),
          tr("Whoever has this link can see the score, but not change it."),
        ),
        h(
          "a.button",
          {
            href: connection.pageUrl(board),
            target: !connection.standalone && "_blank",
          },
          tr("Open it on this device"),
        ),
      );
    case "handover": {
      const link = sheet.site && sheet.site + connection.pageUrl(session.room);
      return panelDialog(
        "handover",
        // Translators: This heads the link with which a second person can keep the score.
        tr("Another keeper"),
        close,
        session.key &&
          roomInvitation(
            connection,
            [session.room, board],
            link,
            tr("Whoever uses this link first can change the score too, and delete it."),
            `key=${session.key}`,
          ),
      );
    }
    case "undo": {
      // It cannot be confirmed until it can be said what would follow.
      const lines = session.currentPreview?.lines.join(" ");
      const undo = () => lines && controller.make(controller.undo);
      const text = h("span", { role: "status" }, withCards(lines ?? tr("One moment…")));
      return confirmDialog(
        "undo",
        tr("Undo round {number}?", { number: controller.undoing }),
        text,
        tr("Undo"),
        undo,
        close,
      );
    }
    case "cards":
      return cardsDialog(controller);
    case "verdict":
      return verdictDialog(controller);
    default:
      return playersDialog(controller, close);
  }
}
