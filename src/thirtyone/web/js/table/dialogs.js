/** Draws the dialogs that a player opens at a table. */
/** @import { TableFrame } from "../protocol.js" */
/** @import { Dialog } from "../types.js" */
/** @import { TableController } from "./controller.js" */
import { historyList } from "../board/history.js";
import { hintDialog } from "../coach/advice.js";
import { reviewDialog } from "../coach/review.js";
import { invitationPanel } from "../screens/invitation.js";
import { h } from "../shared/dom.js";
import { redraw } from "../shared/screen.js";
import { preferences, setPreferences } from "../shared/storage.js";
import { confirmDialog, field, panelDialog, pointsText, rulesText, toggle } from "../shared/widgets.js";
import { KEYS_HELP } from "./keyboard.js";
import { INVITE_TEXT, nameForm, settingsForm } from "./lobby.js";
import { memberDialog, memberList } from "./members.js";

/** @param {"sound" | "fourColours" | "shortcuts"} name @param {string} label @param {string} [help] */
function preferenceSwitch(name, label, help) {
  /** @param {boolean} on */
  const change = (on) => {
    setPreferences({ [name]: on });
    redraw();
  };
  return field(label, toggle(preferences()[name], change), help);
}

/** @param {TableController} controller @param {TableFrame} table @returns {Dialog | null} */
export function tableDialog(controller, table) {
  const { session, reviewLoader } = controller;
  const { connection, view, hint } = session;
  const close = () => controller.closeDialog();
  switch (controller.dialog) {
    case "":
      return null;
    case "knock": {
      const title = `Knock with ${pointsText(view?.score?.value ?? 0)}?`;
      return confirmDialog(
        title,
        "Everyone else gets one last turn, then all hands are shown.",
        "Knock",
        () => controller.confirmKnock(),
        close,
      );
    }
    case "hint": {
      // The dialog stays shut until the answer for this position has come.
      const best = hint?.advice.choices[0];
      if (!best || hint.game !== view?.game || hint.position !== view.position) return null;
      return hintDialog(hint.advice, view, () => controller.followHint(best), close);
    }
    case "review":
      return (
        reviewLoader && reviewDialog(reviewLoader, (seat) => controller.openReview(reviewLoader.game, seat), close)
      );
    case "rules":
      return panelDialog(`Rules: ${table.rules.title}`, close, rulesText(table.rules.explained));
    case "history":
      return view && panelDialog("History", close, historyList(view, 300));
    case "name":
      return panelDialog("Change your name", close, nameForm(controller, "Change it", close));
    case "players":
      return panelDialog(
        "Players",
        close,
        memberList(controller, table),
        h("h3", null, "Invite"),
        invitationPanel(connection, table.invitation, INVITE_TEXT),
      );
    case "menu":
      return panelDialog(
        "Menu",
        close,
        h("h3", null, "On this device"),
        preferenceSwitch("sound", "Sound"),
        preferenceSwitch("fourColours", "Four-colour deck", "Blue diamonds and green clubs."),
        preferenceSwitch("shortcuts", "Keyboard shortcuts", KEYS_HELP),
        table.in_play && [
          h("h3", null, session.isHost ? "For the table" : `Set by ${session.hostName}`),
          settingsForm(session, table),
        ],
        h(
          ".stack",
          null,
          h("a.button", { href: connection.pageUrl({ kind: "home" }) }, "Start screen"),
          h("p.note", null, "Your seat is kept, and every move is saved."),
        ),
      );
    default:
      return memberDialog(controller, table);
  }
}
