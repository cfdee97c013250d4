/** Runs the scorekeeper's pages: it chooses the screen, and announces each change. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Catalogue, Preview, Setup, SheetFrame } from "../protocol.js" */
/** @import { Room } from "../types.js" */
import { icon } from "../art/icons.js";
import { homeArrow, messagePage, waitingPage } from "../screens/brand.js";
import { chosenRules } from "../screens/house-rules.js";
import { roomOfferPage } from "../screens/offer.js";
import { SheetSession } from "../session/sheet.js";
import { loadStyles } from "../shared/dom.js";
import { speak, toastError } from "../shared/notices.js";
import { onReaderChange, reader, showCardsOf } from "../shared/reader.js";
import { focusOn, redraw, showScreen } from "../shared/screen.js";
import { keepNewRoom, preferences, randomToken } from "../shared/storage.js";
import { keepScreenAwake } from "../shared/wake.js";
import { button, iconButton } from "../shared/widgets.js";
import { listOf, tr } from "../words.js";
import { SheetController } from "./controller.js";
import { sheetDialog } from "./dialogs.js";
import { roundEntryPage, sheetWinnerPage } from "./round-entry.js";
import { scoreboardPage } from "./scoreboard.js";
import { SetupForm, setupPage } from "./setup.js";
import { roundText } from "./standing.js";

/** Few games of four last much longer, so the tables finish together. */
const TOURNAMENT_ROUND_LIMIT = 10;

/** @param {Connection} connection @param {Catalogue} catalogue @param {Room | { kind: "newSheet" }} address */
export async function showScorekeeper(connection, catalogue, address) {
  await Promise.all(["sheet", "sheet-dispute", "sheet-scoreboard"].map((name) => loadStyles(name)));
  if (address.kind === "newSheet") showNewSheet(connection, catalogue);
  else showSheet(connection, catalogue, address);
}

/** @param {Connection} connection @param {Catalogue} catalogue */
function showNewSheet(connection, catalogue) {
  const { players, name } = preferences();
  const form = new SetupForm(connection, catalogue, {
    players: players.length ? players : [name],
    rules: chosenRules(),
    dealer: 0,
  });
  let starting = false;
  /** @param {"sheet" | "evening"} kind @param {(secret: string) => Promise<{ id: string }>} create */
  const open = async (kind, create) => {
    if (starting) return;
    starting = true;
    try {
      const secret = randomToken();
      const room = { kind, id: (await create(secret)).id };
      // The room replaces the form, which the back button would otherwise offer again.
      connection.go(room, true, keepNewRoom(room, secret));
    } catch (error) {
      starting = false;
      toastError(error);
    }
  };
  /** @param {Setup} setup */
  const start = (setup) => open("sheet", (secret) => connection.call({ type: "new_sheet", secret, setup }, reader()));
  const startTournament = () => {
    const rules = { ...form.rules.options, round_limit: form.rules.options.round_limit || TOURNAMENT_ROUND_LIMIT };
    open("evening", (secret) => connection.call({ type: "new_evening", secret, rules }, reader()));
  };
  onReaderChange(() => form.reword());
  showScreen(() => {
    document.title = tr("Keep score · Thirty-one");
    const tournament = button([tr("Many tables? Run a tournament"), icon("next")], startTournament, "quiet");
    return { screen: setupPage(form, tr("Keep score"), homeArrow(connection), start, undefined, tournament) };
  });
}

/** @param {Connection} connection @param {Catalogue} catalogue @param {Room} room */
function showSheet(connection, catalogue, room) {
  /** @type {SheetController | null} */
  let controller = null;
  /** @type {Preview | null} */
  let spoken = null;
  const session = new SheetSession(connection, room, (before) => {
    const { sheet, currentPreview } = session;
    const moved = sheet && sheet.position !== before?.position;
    if (moved || (sheet && sheet.keeper !== before?.keeper))
      controller = sheet.keeper ? new SheetController(session, sheet, catalogue) : null;
    else if (sheet && controller) controller.sheet = sheet;
    redraw();
    if (moved && before) announceChange(sheet, before);
    if (currentPreview && currentPreview !== spoken && !controller?.dialog) speak(currentPreview.lines.join(" "));
    spoken = currentPreview;
  });
  keepScreenAwake();
  onReaderChange(() => controller?.reword());
  showScreen(() => {
    const { sheet, failure } = session;
    document.title = room.kind === "scoreboard" ? tr("Scoreboard · Thirty-one") : tr("Keep score · Thirty-one");
    showCardsOf(sheet?.rules.options);
    session.followReader();
    if (failure) return { screen: messagePage(connection, failure) };
    if (!sheet || (session.linkKey && !session.offer))
      return { screen: waitingPage(connection, tr("Finding the score…")) };
    if (session.offer) return { screen: keeperOffer(session, sheet) };
    return controller ? keeperScreen(controller) : { screen: scoreboardPage(session, sheet) };
  });
}

/** @param {SheetSession} session @param {SheetFrame} sheet */
function keeperOffer(session, { players, table }) {
  const effect =
    table === null
      ? tr("This link lets this device change the score too, and delete it. It works once.")
      : tr("This link lets one device keep the score of table {number}.", { number: table });
  const title = tr("Score: {names}", { names: listOf(players) });
  return roomOfferPage(session, title, [effect], tr("Keep the score on this device"));
}

/** @param {SheetController} controller */
function keeperScreen(controller) {
  const { sheet, form } = controller;
  if (!form) {
    return {
      screen: sheet.winner === null ? roundEntryPage(controller) : sheetWinnerPage(controller),
      dialog: sheetDialog(controller),
    };
  }
  const back = iconButton("back", tr("Back to the score"), () => {
    controller.form = null;
    redraw();
  });
  const unfinished = sheet.winner === null && sheet.rounds.length > 0;
  const note = unfinished ? tr("The game in play will count for nobody.") : tr("Wins stay with each name.");
  return { screen: setupPage(form, tr("New game"), back, (setup) => controller.make({ type: "game", setup }), note) };
}

/**
 * Announces what has changed, and moves the keeper's focus to the heading.
 * @param {SheetFrame} sheet
 * @param {SheetFrame} before
 */
function announceChange(sheet, before) {
  const [last, added] = [
    sheet.rounds.at(-1),
    sheet.game === before.game ? sheet.rounds.length - before.rounds.length : 0,
  ];
  const news = last && added > 0 ? roundText(last) : added < 0 ? tr("Undone.") : "";
  const [number, name] = [sheet.rounds.length + 1, sheet.players[sheet.dealer] ?? ""];
  speak([news, sheet.announcement || tr("Round {number}: {name} deals.", { number, name })].join(" "));
  if (sheet.keeper) focusOn("h1");
}
