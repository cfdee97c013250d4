/** Draws the keeper's pages: the one on which rounds are entered, and the end of a game. */
/** @import { SheetController } from "./controller.js" */
import { withCards } from "../art/cards.js";
import { winnerPage } from "../screens/winner.js";
import { h } from "../shared/dom.js";
import { DOUBLE_TAP_MS } from "../shared/taps.js";
import { button, iconButton } from "../shared/widgets.js";
import { tr } from "../words.js";
import { endingChoices } from "./round-draft.js";
import { firstDealerText, playerTile, playerTiles, roundLine, roundTitle } from "./standing.js";

let lastTap = { seat: -1, at: 0 };

/** @param {SheetController} controller @param {number} seat */
function playerButton(controller, seat) {
  const { sheet, draft, session } = controller;
  const [mark, charge] = [draft.labelOf(seat), controller.dialog ? 0 : session.preview?.result?.charges[seat]];
  /** A double tap would pick a player and drop them again. @param {MouseEvent} event */
  const onclick = ({ detail, timeStamp: at }) => {
    if (session.sending || (detail && seat === lastTap.seat && at - lastTap.at < DOUBLE_TAP_MS)) return;
    lastTap = { seat, at };
    draft.tap(seat);
    controller.update();
  };
  const holds = draft.holders.includes(seat) || draft.highest.includes(seat);
  const classes = { pays: !holds && (charge || mark), holds };
  return h(
    "button.tile",
    { type: "button", onclick, disabled: sheet.out.includes(seat), "aria-pressed": Boolean(mark), class: classes },
    playerTile(sheet, seat),
    (mark || Boolean(charge)) && h("span.mark", null, mark, charge ? ` −${charge}` : ""),
  );
}

/** @param {SheetController} controller */
function endingChooser(controller) {
  const { sheet, draft } = controller;
  const choices = endingChoices(sheet).map(([ending, label]) => {
    const onchange = () => {
      draft.choose(ending);
      controller.update();
    };
    const radio = h("input", { type: "radio", name: "ending", checked: ending === draft.ending, onchange });
    return h("label", { key: ending, class: { chosen: ending === draft.ending } }, radio, label);
  });
  return h("fieldset.endings", null, h("legend.visually-hidden", null, tr("How the round ended")), choices);
}

/**
 * Describes the last round, or who has left since, with the button that undoes it.
 * @param {SheetController} controller
 */
function latestChange(controller) {
  const { rounds, players, just_left: seat } = controller.sheet;
  const last = rounds.at(-1);
  if (seat === null)
    return last && [roundLine(last), button(tr("Undo"), () => controller.askToUndo(last.number), "small")];
  const back = () => controller.make({ type: "depart", seat, back: true });
  return [
    h("p", null, tr("{name} has left the game.", { name: players[seat] ?? "" })),
    button(tr("Undo"), back, "small"),
  ];
}

/**
 * Describes what the round being entered would do, or else what the last one did.
 * @param {SheetController} controller
 */
function roundSummary(controller) {
  const { sheet, draft, session } = controller;
  if (draft.change) {
    const another = () => {
      draft.anotherHolder = true;
      controller.update();
    };
    const lines = controller.dialog ? [] : (session.preview?.lines ?? []);
    return [
      h("p.proposed", null, withCards(lines.join(" "))),
      // Translators: This button adds a second player who has 31.
      draft.hasField("holders") && draft.hasField("losers") && button(tr("Another 31"), another, "small"),
    ];
  }
  const latest = latestChange(controller);
  if (latest) return latest;
  return [
    h("p", null, firstDealerText(sheet)),
    // Translators: This short verb changes who deals.
    button(tr("Change"), () => controller.openDialog("dealer"), "small", { "aria-label": tr("Change who deals") }),
  ];
}

/** @param {SheetController} controller */
function promptText({ draft, session, dialog }) {
  if (session.sending) return tr("Saving…");
  const question = dialog ? "" : session.preview?.question;
  return (
    draft.missingTap ||
    question ||
    (draft.losers.length || draft.highest.length ? tr("Confirm, or tap anyone who tied") : tr("Confirm the round"))
  );
}

/** @param {SheetController} controller */
export function roundEntryPage(controller) {
  const { sheet, draft, session } = controller;
  const ready = draft.change && !session.preview?.question;
  return h(
    "main.round-entry",
    { key: "round-entry" },
    h(
      "header.bar",
      null,
      iconButton("menu", tr("Menu"), () => controller.openDialog("menu")),
      sheet.table === null && iconButton("screen", tr("Scoreboard"), () => controller.openDialog("scoreboard")),
      h("h1", { tabindex: -1 }, roundTitle(sheet)),
      iconButton("history", tr("Rounds"), () => controller.openDialog("rounds")),
      iconButton("help", tr("Rules"), () => controller.openDialog("rules")),
    ),
    h("p.entry-prompt", { role: "status" }, promptText(controller)),
    playerTiles(sheet, (seat) => playerButton(controller, seat)),
    h(
      ".entry",
      null,
      endingChooser(controller),
      h(".round-summary", null, roundSummary(controller)),
      h(
        ".buttons",
        null,
        button(tr("Check the cards"), () => controller.checkCards()),
        button(tr("Confirm"), () => controller.make(draft.change), "primary", { "aria-disabled": !ready }),
      ),
    ),
  );
}

/** @param {SheetController} controller */
export function sheetWinnerPage(controller) {
  const { sheet } = controller;
  const own = sheet.table === null;
  return winnerPage(
    { heading: sheet.announcement, menu: () => controller.openDialog("menu") },
    sheet.tally.map((entry, id) => ({ id, ...entry, place: sheet.places[id] })),
    own ? () => controller.openLeague() : null,
    h(".round-summary", null, latestChange(controller)),
    own
      ? button(tr("Rematch"), () => controller.make({ type: "game", setup: controller.setup }), "primary")
      : h("p.waiting", null, tr("This has gone to the organiser, who has the last word.")),
    h(
      ".buttons",
      null,
      own && button(tr("Players and rules"), () => controller.chooseNextGame(), "quiet"),
      button(tr("Rounds"), () => controller.openDialog("rounds"), "quiet"),
    ),
  );
}
