/** Draws the dialogs that a player opens at a table. */
/** @import { TableFrame } from "../protocol.js" */
/** @import { TableSession } from "../session/table.js" */
/** @import { Dialog, View } from "../types.js" */
/** @import { TableController } from "./controller.js" */
import { historyList } from "../board/history.js";
import { hintDialog } from "../coach/advice.js";
import { chartTitle } from "../coach/hint.js";
import { reviewDialog } from "../coach/review.js";
import { moveDialog } from "../input/confirming.js";
import { keysHelp } from "../input/keyboard.js";
import { keepOpenText } from "../screens/invitation.js";
import { deleteDialog, leagueDialog, newSeasonDialog } from "../screens/league.js";
import { rulesDialog } from "../screens/rulebook.js";
import { panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { isLargePrint, largePrintField } from "../shared/large-print.js";
import { toast } from "../shared/notices.js";
import { notificationSwitch } from "../shared/notifications.js";
import { languageField, suitsField } from "../shared/reader.js";
import { redraw } from "../shared/screen.js";
import { canSpeakAloud } from "../shared/speech.js";
import { preferences, setPreferences } from "../shared/storage.js";
import { button, field, toggle } from "../shared/widgets.js";
import { tr } from "../words.js";
import { aboutCharacter, chooseCharacters } from "./characters.js";
import { approvalDialog, nameForm, shareDialog, waitingForSeat } from "./joining.js";
import { absentDialog, recordLink, tableInvitation } from "./lobby.js";
import { memberDialog, memberList } from "./members.js";
import { reactionButtons } from "./reactions.js";
import { maySetUp, settingsForm } from "./settings.js";

/** @param {"sound" | "speech" | "confirmMoves" | "judgeMoves" | "fourColours" | "shortcuts" | "reactions" | "banter"} name @param {string} label @param {string} [help] */
function preferenceSwitch(name, label, help) {
  /** @param {boolean} on */
  const change = (on) => {
    setPreferences({ [name]: on });
    redraw();
  };
  return field(label, toggle(preferences()[name], change), help);
}

/** In large print the top bar has no room for these. @param {TableController} controller */
const barButtons = (controller) =>
  Object.entries({ history: tr("History"), players: tr("Players"), rules: tr("Rules") }).map(([name, label]) =>
    button(label, () => controller.openDialog(name)),
  );

/** @param {TableController} controller @param {View} view @param {TableFrame} table */
function coaching(controller, view, { hints }) {
  const openChart = async () => {
    const code = await import("../coach/knock-chart.js").catch(() =>
      toast(tr("You are offline. Try again in a moment.")),
    );
    if (!code || controller.dialog !== "menu") return;
    const players = view.players.length - view.out.length;
    const lap = Math.floor(view.turns / players) + 1;
    controller.knockChart = new code.KnockChart(controller.session.connection, view.rules, players, lap);
    controller.openDialog("knock-chart");
  };
  return [
    button(chartTitle(view.rules), openChart),
    hints &&
      view.seat !== null &&
      !view.shared.length &&
      preferenceSwitch(
        "judgeMoves",
        tr("Judge each move"),
        tr("The coach says if it was a mistake. This counts as a hint."),
      ),
  ];
}

/** @param {TableSession} session */
function settingsHeading(session) {
  const name = session.member(session.table?.absent_host ?? session.table?.host)?.name;
  // Translators: These head the settings that only the host can change.
  return maySetUp(session) || !name ? tr("For the table") : tr("Set by {name}", { name });
}

/** @param {TableController} controller @param {TableFrame} table @returns {Dialog | null} */
export function tableDialog(controller, table) {
  const { session, reviewLoader } = controller;
  const { connection, view, hint } = session;
  const close = () => controller.closeDialog();
  const approval = approvalDialog(session);
  if (approval) return approval;
  if (session.myAsk) {
    const cancel = () => session.askForSeat(null);
    return panelDialog("asking", tr("That's me"), cancel, waitingForSeat(session, session.myAsk));
  }
  if (controller.dialog.startsWith("about ")) {
    const mute = preferences().reactions && preferenceSwitch("banter", tr("Let the characters talk"));
    return aboutCharacter(controller, table, controller.dialog.slice("about ".length), mute);
  }
  switch (controller.dialog) {
    case "":
      return null;
    case "absent":
      return absentDialog(session, close);
    case "cast":
      return chooseCharacters(controller, table);
    case "share":
      return shareDialog(controller, close);
    case "react":
      return panelDialog(
        "react",
        tr("React"),
        close,
        reactionButtons(controller),
        preferenceSwitch("reactions", tr("Show reactions")),
      );
    case "league": {
      const askNewSeason = session.ownsTable ? () => controller.openDialog("season") : null;
      return leagueDialog(controller.leagueLoader, controller.leagueVersion, askNewSeason, close);
    }
    case "season": {
      const start = () => {
        session.ask({ type: "season", after: table.season });
        controller.openLeague();
      };
      return newSeasonDialog(start, () => controller.openLeague());
    }
    case "delete":
      return deleteDialog(tr("Delete this table?"), () => session.ask({ type: "delete" }), close);
    case "confirm":
      return view && controller.proposal && moveDialog(controller, view, controller.proposal);
    case "hint": {
      const best = hint?.advice.choices[0];
      if (!best || hint.game !== view?.game || hint.position !== view.position) return null;
      return hintDialog(hint.advice, view, () => controller.followHint(best), close);
    }
    case "review":
      return (
        reviewLoader && reviewDialog(reviewLoader, (seat) => controller.openReview(reviewLoader.game, seat), close)
      );
    case "missed":
      return view && controller.catchingUp.dialog(view, table, close);
    case "knock-chart":
      return controller.knockChart?.dialog(close) ?? null;
    case "rules":
      return rulesDialog(table.rules, close);
    case "history": {
      // The board may be behind the game, and the history must not run ahead of it.
      const shown = controller.scenes.shown ?? view;
      const list = shown && historyList({ view: shown, timedOut: table.timed_out }, 300);
      return list && panelDialog("history", tr("History"), close, list);
    }
    case "name": {
      // Translators: This button saves the player's new name.
      const form = nameForm(controller, tr("Change it"), close);
      return panelDialog("name", tr("Change your name"), close, form);
    }
    case "players":
      return panelDialog(
        "players",
        tr("Players"),
        close,
        memberList(controller, table),
        button(tr("League"), () => controller.openLeague()),
        h("h3", null, tr("Invite")),
        tableInvitation(session, table),
      );
    case "menu":
      return panelDialog(
        "menu",
        tr("Menu"),
        close,
        h("a.button", { href: connection.pageUrl({ kind: "home" }) }, tr("Start screen")),
        h("p.note", null, session.isHostedHere ? keepOpenText() : tr("Your seat is kept, and every move is saved.")),
        controller.scenes.shown && isLargePrint() && barButtons(controller),
        controller.results.due && recordLink(session, controller.results.due.game),
        table.in_play && view && coaching(controller, view, table),
        h("h3", null, tr("On this device")),
        languageField(),
        largePrintField(),
        notificationSwitch(),
        preferenceSwitch("sound", tr("Sound")),
        canSpeakAloud() &&
          preferenceSwitch("speech", tr("Speak the moves"), tr("Your own cards are spoken only when you play alone.")),
        preferenceSwitch("confirmMoves", tr("Confirm each move")),
        preferenceSwitch("reactions", tr("Show reactions")),
        preferenceSwitch("fourColours", tr("Four-colour deck"), tr("Blue diamonds and green clubs.")),
        suitsField(),
        matchMedia("(any-pointer: fine)").matches &&
          preferenceSwitch("shortcuts", tr("Keyboard shortcuts"), keysHelp(table.rules.options)),
        table.in_play && [h("h3", null, settingsHeading(session)), settingsForm(controller, table)],
        table.full_host && button(tr("Delete this table"), () => controller.openDialog("delete"), "danger"),
      );
    default:
      return memberDialog(controller, table);
  }
}
