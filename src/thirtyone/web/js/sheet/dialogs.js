/** The dialogs that the keeper opens. */
/** @import { Dialog } from "../types.js" */
/** @import { Keeper } from "./keeper.js" */
import { invitation } from "../screens/invitation.js";
import { h } from "../shared/dom.js";
import { avatar, button, confirmation, rulebook, sheet as sheetDialog } from "../shared/widgets.js";
import { cardsDialog, verdictDialog } from "./dispute.js";
import { roundLine } from "./players.js";
import { boardLink } from "./scoreboard.js";

/** The latest first. @param {Keeper} keeper */
function roundList(keeper) {
  const { rounds, game } = keeper.sheet;
  if (!rounds.length) {
    const back = () => keeper.make({ type: "back" });
    return [h("p", null, "No round has been entered yet."), game > 1 && button(`Go back to game ${game - 1}`, back)];
  }
  const lines = rounds.toReversed().map((round) => {
    const label = { "aria-label": `Undo round ${round.number}` };
    const undo = button("Undo", () => keeper.askToUndo(round.number), "small", label);
    return h("li.account", { key: round.number }, roundLine(round), undo);
  });
  return h("ol.rounds", null, lines);
}

/** @param {Keeper} keeper */
function dealerList(keeper) {
  const { players, out, dealer } = keeper.sheet;
  return players.map((name, seat) => {
    const choose = () => (seat === dealer ? keeper.open("") : keeper.make({ type: "dealer", seat }));
    const label = [avatar(name, seat), h("bdi.name", null, name), seat === dealer && h("span.tag", null, "Dealer")];
    return !out.includes(seat) && button(label, choose, "deals");
  });
}

/** @param {Keeper} keeper */
function menu(keeper) {
  const { winner, tally } = keeper.sheet;
  const wins = tally.filter((each) => each.wins).sort((a, b) => b.wins - a.wins);
  return [
    winner === null && button("Change who deals", () => keeper.open("dealer")),
    button("Show the score on other screens", () => keeper.open("scoreboard")),
    button("Keep score on another phone", () => keeper.open("handover")),
    button("New game", () => keeper.chooseNextGame()),
    wins.length > 0 && [h("h3", null, "Games won"), h("p", null, wins.map((w) => `${w.name} ${w.wins}`).join(", "))],
    h(".stack", null, h("a.button", { href: "/" }, "Start screen"), h("p.note", null, "Every round is saved.")),
  ];
}

/** @param {Keeper} keeper @returns {Dialog | null} */
export function openedDialog(keeper) {
  const { sheet, session } = keeper;
  const close = () => keeper.switchTo("");
  switch (keeper.dialog) {
    case "menu":
      return sheetDialog("Menu", close, menu(keeper));
    case "rules":
      return sheetDialog(`Rules: ${sheet.rules.title}`, close, rulebook(sheet.rules.explained));
    case "rounds":
      return sheetDialog("Rounds", close, roundList(keeper));
    case "dealer":
      return sheetDialog("Who deals?", close, dealerList(keeper));
    case "scoreboard":
      return sheetDialog(
        "Scoreboard",
        close,
        h("p", null, "The score in large type, live, for a television or the other phones."),
        invitation(boardLink(sheet), "Whoever has this link can see the score, but not change it."),
        h("a.button", { href: `/b/${sheet.board}`, target: "_blank" }, "Open it on this device"),
      );
    case "handover": {
      const link = sheet.site && `${sheet.site}${session.path}#key=${session.secret}`;
      return sheetDialog("Another keeper", close, invitation(link, "Whoever has this link can change the score."));
    }
    case "undo": {
      // It cannot be confirmed until it can be said what would follow.
      const lines = session.answer?.lines.join(" ");
      const undo = () => lines && keeper.make(keeper.undo);
      const text = h("span", { role: "status" }, lines ?? "Asking the server…");
      return confirmation(`Undo round ${keeper.undoing}?`, text, "Undo", undo, close);
    }
    case "cards":
      return cardsDialog(keeper);
    case "verdict":
      return verdictDialog(keeper);
    default:
      return null;
  }
}
