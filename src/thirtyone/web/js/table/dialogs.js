/** The dialogs that a player opens at a table. */
/** @import { Dialog, Table } from "../types.js" */
/** @import { Controls } from "./controls.js" */
import { hintDialog } from "../coach/hint.js";
import { reviewDialog } from "../coach/review.js";
import { invitation } from "../screens/invitation.js";
import { h } from "../shared/dom.js";
import { prefer, preferences } from "../shared/memory.js";
import { redraw } from "../shared/page.js";
import { confirmation, field, points, rulebook, sheet, toggle } from "../shared/widgets.js";
import { companyList, memberDialog } from "./company.js";
import { historyList } from "./history.js";
import { KEYS_HELP } from "./input.js";
import { INVITE, nameForm, settingsForm } from "./lobby.js";

/** @param {"sound" | "fourColours" | "shortcuts"} name @param {string} label @param {string} [help] */
function preference(name, label, help) {
  /** @param {boolean} on */
  const change = (on) => {
    prefer({ [name]: on });
    redraw();
  };
  return field(label, toggle(preferences()[name], change), help);
}

/** @param {Controls} controls @param {Table} table @returns {Dialog | null} */
export function openedDialog(controls, table) {
  const { session, reviewing } = controls;
  const { view } = session;
  const close = () => controls.open("");
  switch (controls.dialog) {
    case "":
      return null;
    case "knock": {
      const title = `Knock with ${points(view?.score?.value ?? 0)}?`;
      return confirmation(
        title,
        "Everyone else gets one last turn, then all hands are shown.",
        "Knock",
        () => controls.knock(),
        close,
      );
    }
    case "hint":
      return view && hintDialog(controls, view);
    case "review":
      return reviewing && reviewDialog(reviewing, (seat) => controls.review(reviewing.game, seat), close);
    case "rules":
      return sheet(`Rules: ${table.rules.title}`, close, rulebook(table.rules.explained));
    case "history":
      return view && sheet("History", close, historyList(view, 300));
    case "name":
      return sheet("Change your name", close, nameForm(session, "Change it", close));
    case "players":
      return sheet(
        "Players",
        close,
        companyList(controls, table),
        h("h3", null, "Invite"),
        invitation(table.invitation, INVITE),
      );
    case "menu":
      return sheet(
        "Menu",
        close,
        h("h3", null, "On this device"),
        preference("sound", "Sound"),
        preference("fourColours", "Four-colour deck", "Blue diamonds and green clubs."),
        preference("shortcuts", "Keyboard shortcuts", KEYS_HELP),
        table.in_play && [
          h("h3", null, session.isHost ? "For the table" : `Set by ${session.hostName}`),
          settingsForm(session, table),
        ],
        h(
          ".stack",
          null,
          h("a.button", { href: "/" }, "Start screen"),
          h("p.note", null, "Your seat is kept, and every move is saved."),
        ),
      );
    default:
      return memberDialog(controls, table);
  }
}
