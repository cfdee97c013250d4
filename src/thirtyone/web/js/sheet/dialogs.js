/** Draws the dialogs that the keeper opens. */
/** @import { Dialog } from "../types.js" */
/** @import { SheetController } from "./controller.js" */
import { invitationPanel } from "../screens/invitation.js";
import { h } from "../shared/dom.js";
import { avatar, button, confirmDialog, panelDialog, rulesText } from "../shared/widgets.js";
import { cardsDialog, verdictDialog } from "./dispute.js";
import { scoreboardLink } from "./scoreboard.js";
import { roundLine } from "./standing.js";

/** Lists the rounds, latest first. @param {SheetController} controller */
function roundList(controller) {
  const { rounds, game } = controller.sheet;
  if (!rounds.length) {
    const back = () => controller.make({ type: "back" });
    return [h("p", null, "No round has been entered yet."), game > 1 && button(`Go back to game ${game - 1}`, back)];
  }
  const lines = rounds.toReversed().map((round) => {
    const label = { "aria-label": `Undo round ${round.number}` };
    const undo = button("Undo", () => controller.askToUndo(round.number), "small", label);
    return h("li.round-summary", { key: round.number }, roundLine(round), undo);
  });
  return h("ol.rounds", null, lines);
}

/** @param {SheetController} controller */
function dealerList(controller) {
  const { players, out, dealer } = controller.sheet;
  return players.map((name, seat) => {
    const choose = () => (seat === dealer ? controller.openDialog("") : controller.make({ type: "dealer", seat }));
    const label = [avatar(name, seat), h("bdi.name", null, name), seat === dealer && h("span.tag", null, "Dealer")];
    return !out.includes(seat) && button(label, choose, "dealer-choice");
  });
}

/** @param {SheetController} controller */
function menu(controller) {
  const { winner, tally } = controller.sheet;
  const wins = tally.filter((each) => each.wins).sort((a, b) => b.wins - a.wins);
  return [
    winner === null && button("Change who deals", () => controller.openDialog("dealer")),
    button("Show the score on other screens", () => controller.openDialog("scoreboard")),
    button("Keep score on another phone", () => controller.openDialog("handover")),
    button("New game", () => controller.chooseNextGame()),
    wins.length > 0 && [h("h3", null, "Games won"), h("p", null, wins.map((w) => `${w.name} ${w.wins}`).join(", "))],
    h(
      ".stack",
      null,
      h("a.button", { href: controller.session.connection.pageUrl({ kind: "home" }) }, "Start screen"),
      h("p.note", null, "Every round is saved."),
    ),
  ];
}

/** @param {SheetController} controller @returns {Dialog | null} */
export function sheetPageDialog(controller) {
  const { sheet, session } = controller;
  const { connection } = session;
  const close = () => controller.switchDialog("");
  switch (controller.dialog) {
    case "menu":
      return panelDialog("Menu", close, menu(controller));
    case "rules":
      return panelDialog(`Rules: ${sheet.rules.title}`, close, rulesText(sheet.rules.explained));
    case "rounds":
      return panelDialog("Rounds", close, roundList(controller));
    case "dealer":
      return panelDialog("Who deals?", close, dealerList(controller));
    case "scoreboard":
      return panelDialog(
        "Scoreboard",
        close,
        h("p", null, "The score in large type, live, for a television or the other phones."),
        invitationPanel(
          connection,
          scoreboardLink(connection, sheet),
          "Whoever has this link can see the score, but not change it.",
        ),
        h(
          "a.button",
          { href: connection.pageUrl({ kind: "scoreboard", id: sheet.board }), target: "_blank" },
          "Open it on this device",
        ),
      );
    case "handover": {
      const link = sheet.site && `${sheet.site}${connection.pageUrl(session.room)}#key=${session.secret}`;
      return panelDialog(
        "Another keeper",
        close,
        invitationPanel(connection, link, "Whoever has this link can change the score."),
      );
    }
    case "undo": {
      // It cannot be confirmed until it can be said what would follow.
      const lines = session.currentPreview?.lines.join(" ");
      const undo = () => lines && controller.make(controller.undo);
      const text = h("span", { role: "status" }, lines ?? "Asking the server…");
      return confirmDialog(`Undo round ${controller.undoing}?`, text, "Undo", undo, close);
    }
    case "cards":
      return cardsDialog(controller);
    case "verdict":
      return verdictDialog(controller);
    default:
      return null;
  }
}
