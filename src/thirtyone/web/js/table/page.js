/** Runs a table's page: it chooses the screen, and follows each frame with animation and sound. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Catalogue, FrameFromTable, TableFrame } from "../protocol.js" */
/** @import { Room, UnreadShowdown, View } from "../types.js" */
import { animateChange, animateEvents, animateTimer, resetDroppedCard } from "../board/animation.js";
import { drawBoard, reactButton } from "../board/board.js";
import { listenToDrags } from "../board/dragging.js";
import { lessonPage } from "../board/guide.js";
import { isMyTurn, lastDeal, nextHolder, ownSeat } from "../board/state.js";
import { messagePage, waitingPage } from "../screens/brand.js";
import { rememberRules } from "../screens/house-rules.js";
import { unreadDialog } from "../screens/showdown.js";
import { TableSession } from "../session/table.js";
import { h } from "../shared/dom.js";
import { forgetSpoken } from "../shared/notices.js";
import { onPageEnd } from "../shared/page-life.js";
import { onReaderChange, showCardsOf } from "../shared/reader.js";
import { dialogIsOpen, focusOn, redraw, showScreen } from "../shared/screen.js";
import { playSound } from "../shared/sound.js";
import { keepScreenAwake } from "../shared/wake.js";
import { button, reactionLine } from "../shared/widgets.js";
import { tr } from "../words.js";
import {
  announceEvents,
  announceHandOver,
  announceLessonPage,
  announceShowdown,
  announceTurn,
  showTurnInTab,
} from "./announcements.js";
import { TableController } from "./controller.js";
import { tableDialog } from "./dialogs.js";
import { joinPage, seatOffer } from "./joining.js";
import { listenToKeys } from "./keyboard.js";
import { lobbyPage } from "./lobby.js";
import { resultPage } from "./result.js";

/** These dialogs stay open when the next game starts. */
const KEPT_BY_A_NEW_GAME = ["review", "league", "rules", "menu"];
const READ_AT_LENGTH = [...KEPT_BY_A_NEW_GAME, "history", "players"];

/** @param {Connection} connection @param {Catalogue} catalogue @param {Room} room */
export function showTable(connection, catalogue, room) {
  const session = new TableSession(connection, room, (frame, before) => showFrame(controller, frame, before));
  const controller = new TableController(session, catalogue);
  keepScreenAwake();
  onPageEnd(() => showTurnInTab(false));
  listenToKeys(controller);
  listenToDrags(() => controller.boardState, controller);
  onReaderChange(() => controller.reword());
  showScreen(() => currentScreen(controller));
}

/** @param {TableController} controller */
function currentScreen(controller) {
  const { session, boardState } = controller;
  const { table, view, failure, me } = session;
  showCardsOf(controller.rulesOnScreen);
  session.followReader();
  const myTurn = Boolean(view && (isMyTurn(view) || view.shared.includes(view.turn ?? -1)));
  showTurnInTab(myTurn);
  if (failure) return { screen: messagePage(session.connection, failure) };
  const waiting = { screen: waitingPage(session.connection, tr("Finding your table…")) };
  if (session.linkKey) return table && session.offer ? { screen: seatOffer(session, table) } : waiting;
  if (table && !me && !controller.leaving) return { screen: joinPage(controller, table) };
  if (!table || !me || (table.game && view?.game !== table.game)) return waiting;
  const result = controller.results.due;
  // A result comes after its own game's showdowns, and before those of the next.
  const unread = session.unread.find((each) => !result || each.view.game <= result.game);
  const dialog =
    unread && controller.dialog !== "react" ? showdown(controller, unread) : ownDialog(controller, table, myTurn);
  if (unread && (result || view?.winner !== null)) return { ...waiting, dialog };
  if (result) {
    if (result.game === table.game && !document.hidden) controller.results.note("told", result.game);
    return { screen: resultPage(controller, table, result, () => closeResult(controller, result.game)), dialog };
  }
  if (!unread) announceLessonPage(boardState && lessonPage(boardState));
  if (boardState && view?.winner === null) return { screen: drawBoard(boardState, controller), dialog };
  return { screen: lobbyPage(controller, table), dialog };
}

/**
 * Returns the dialog that the player has opened. One that hides the game gets a footer when it is their turn.
 * @param {TableController} controller @param {TableFrame} table @param {boolean} myTurn
 */
function ownDialog(controller, table, myTurn) {
  const dialog = tableDialog(controller, table);
  if (!dialog || !myTurn || !controller.hasCompany || !READ_AT_LENGTH.includes(dialog.key)) return dialog;
  const call = button(tr("Your turn: back to the game"), () => controller.closeDialog(), "primary");
  return { ...dialog, content: [dialog.content, h("footer.turn-call", null, call)] };
}

/** @param {TableController} controller @param {UnreadShowdown} unread */
function showdown(controller, unread) {
  const [latest] = controller.reactions.shown;
  const company = {
    said: latest && reactionLine(latest.name, latest.sent),
    react: controller.hasCompany && reactButton(controller),
  };
  return unreadDialog(unread, () => finishReading(controller), company);
}

/** @param {TableController} controller @param {number} game */
function closeResult(controller, game) {
  controller.results.note("closed", game);
  redraw();
  focusOn("[data-home]");
}

/** Returns the round's cut and deal to animate, or nothing once someone has moved. @param {View} view */
function openingEvents(view) {
  const dealt = lastDeal(view.events);
  const cuts = new Map(view.events.filter((event) => event.kind === "cut").map((event) => [event.seat, event]));
  return view.events.slice(dealt + 1).some((event) => event.seat !== null)
    ? []
    : [...(view.results.length ? [] : cuts.values()), ...view.events.slice(dealt)];
}

/** Closes a showdown, and goes on to the next one, the winner or the new round. @param {TableController} controller */
function finishReading(controller) {
  const { session } = controller;
  session.finishReading();
  const [next] = session.unread;
  const { view } = session;
  redraw();
  if (next) announceShowdown(next);
  else if (controller.results.due) {
    playSound("win");
    focusOn("h1");
  } else if (view) {
    const dealt = lastDeal(view.events);
    animateEvents(openingEvents(view), view, new Map());
    announceEvents(view.events.slice(dealt), view);
    focusOn("[data-home]");
  }
}

/** @param {TableController} controller @param {FrameFromTable} frame @param {View | null} before */
function showFrame(controller, frame, before) {
  const { session } = controller;
  const { view } = session;
  if (frame.type === "refused") {
    controller.leaving = false;
    if (frame.code === "lesson") controller.chosen = null;
  }
  if (frame.type === "table") followTable(controller, frame);
  if (!session.me) controller.dialog = "";
  // A new game's view follows at once, and until then the last screen is better than none.
  if (frame.type === "table" && session.me && frame.game && frame.game !== view?.game) return;
  if (frame.type === "view" && view) showView(controller, view, before);
  else redraw();
  if (!session.sending) resetDroppedCard();
}

/** @param {TableController} controller @param {TableFrame} table */
function followTable(controller, table) {
  const { session } = controller;
  controller.reactions.receive(table);
  if (controller.dialog === "share" && table.members.length > controller.membersBefore) {
    Object.assign(controller, { dialog: "", typedName: "", membersBefore: Infinity });
  }
  if (session.newlySeated) controller.results.skipTo(table.game);
  if (table.in_play && session.me) controller.results.watched = table.game;
  if (session.isHost && controller.choseRules) rememberRules(table.rules);
  if (!session.me && controller.leaving) controller.goHome();
  if (session.claim && !session.member(session.claim.member)?.has_claim) {
    session.claim = null;
    if (controller.dialog.startsWith("hand-back")) controller.dialog = "";
  }
}

/** @param {TableController} controller @param {View} view @param {View | null} before */
function showView(controller, view, before) {
  const { session } = controller;
  const { table } = session;
  const newGame = before?.game !== view.game;
  if (newGame && !KEPT_BY_A_NEW_GAME.includes(controller.dialog)) controller.dialog = "";
  if (newGame || before.position !== view.position || before.seat !== view.seat) controller.reset();
  if (newGame || before.position !== view.position || before.guide?.lesson !== view.guide?.lesson)
    controller.followLesson(newGame ? null : before);
  if (view.shared.length && view.seat !== before?.seat) forgetSpoken();
  const places = animateChange(redraw);
  const [unread] = session.unread;
  if (view.seconds_left !== null && table) animateTimer(view.seconds_left, table.settings.timer);
  if (unread) {
    if (unread.view === view && (newGame || unread.result.number > before.results.length)) announceShowdown(unread);
    return;
  }
  if (controller.results.due) return;
  if (!newGame && view.shared.length && before.seat === null && before.position === view.position) announceTurn(view);
  const newEvents = newGame ? openingEvents(view) : view.events.slice(before.events.length);
  if (newEvents.filter((event) => event.seat !== null).length < 6 || newGame) animateEvents(newEvents, view, places);
  announceEvents(newEvents.slice(-12), view);
  const next = controller.boardState && nextHolder(controller.boardState);
  if (next && (before?.seat !== null || (newEvents.length && view.turn === ownSeat(view)))) announceHandOver(next.name);
  if (view.picked && newEvents.length && !dialogIsOpen()) focusOn(".hand .slot:last-child");
}
