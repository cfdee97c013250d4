/** Runs a table's page: it follows each frame, and chooses the screen. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Catalogue, FrameFromTable, TableFrame } from "../protocol.js" */
/** @import { Room, View } from "../types.js" */
import { resetDroppedCard } from "../board/animation.js";
import { drawBoard } from "../board/board.js";
import { listenToDrags } from "../board/dragging.js";
import { lessonPage } from "../board/guide.js";
import { isMyTurn } from "../board/state.js";
import { scrollToHint, showRemark } from "../coach/hint.js";
import { listenToKeys } from "../input/keyboard.js";
import { messagePage, waitingPage } from "../screens/brand.js";
import { rememberRules } from "../screens/house-rules.js";
import { TableSession } from "../session/table.js";
import { h } from "../shared/dom.js";
import { speak } from "../shared/notices.js";
import { followTurn } from "../shared/notifications.js";
import { onPageEnd } from "../shared/page-life.js";
import { onReaderChange, showCardsOf } from "../shared/reader.js";
import { dialogIsOpen, focusOn, isCovered, showScreen, uncoverScreen } from "../shared/screen.js";
import { hush } from "../shared/speech.js";
import { keepScreenAwake } from "../shared/wake.js";
import { button } from "../shared/widgets.js";
import { tr } from "../words.js";
import { announceLessonPage, showTurnInTab } from "./announcements.js";
import { TableController } from "./controller.js";
import { tableDialog } from "./dialogs.js";
import { listenToHurry } from "./hurrying.js";
import { joinPage, seatOffer } from "./joining.js";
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
  onPageEnd(() => {
    controller.scenes.stop();
    showTurnInTab(false);
    hush();
  });
  listenToHurry(controller);
  listenToKeys(controller, () => dialogIsOpen() || isCovered());
  listenToDrags(() => (isCovered() ? null : controller.boardState), controller);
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
  followTurn(myTurn);
  if (failure) return { screen: messagePage(session.connection, failure) };
  const waiting = { screen: waitingPage(session.connection, tr("Finding your table…")) };
  if (session.linkKey) return table && session.offer ? { screen: seatOffer(session, table) } : waiting;
  if (table && !me && !controller.leaving) return { screen: joinPage(controller, table) };
  if (!table || !me || (table.game && view?.game !== table.game)) return waiting;
  if (controller.isDealingAgain) return { screen: waitingPage(session.connection, tr("Shuffling…")) };
  const [result, dialog] = [controller.results.due, ownDialog(controller, table, myTurn)];
  if (boardState) {
    announceLessonPage(lessonPage(boardState));
    return { screen: drawBoard(boardState, controller), dialog };
  }
  if (!result) return { screen: lobbyPage(controller, table), dialog };
  if (result.game === table.game && !document.hidden) controller.results.note("told", result.game);
  return { screen: resultPage(controller, table, result, () => closeResult(controller, result.game)), dialog };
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

/** @param {TableController} controller @param {number} game */
function closeResult(controller, game) {
  controller.results.note("closed", game);
  controller.presenter.update();
  focusOn("[data-home]");
}

/** @param {TableController} controller @param {FrameFromTable} frame @param {View | null} before */
function showFrame(controller, frame, before) {
  const { session } = controller;
  const { view } = session;
  if (frame.type === "refused") {
    [controller.leaving, controller.abandoned] = [false, 0];
    if (frame.code === "lesson") controller.chosen = null;
  }
  if (frame.type === "advice" && controller.boardState?.hint) speak(frame.advice.summary);
  if (frame.type === "remark") showRemark(frame);
  if (frame.type === "table") followTable(controller, frame);
  if (controller.abandoned) session.unread = session.unread.filter((each) => each.view.game !== controller.abandoned);
  if (!session.me) controller.dialog = "";
  // A new game's view follows at once, and until then the last screen is better than none.
  if (frame.type === "table" && session.me && frame.game && frame.game !== view?.game) return;
  if (frame.type === "view" && view) showView(controller, view, before, frame.events_from === 0);
  else controller.presenter.update();
  if (frame.type === "advice") scrollToHint();
  if (!session.sending) resetDroppedCard();
}

/** @param {TableController} controller @param {TableFrame} table */
function followTable(controller, table) {
  const { session } = controller;
  controller.reactions.receive(table);
  controller.banter.receive(table);
  if (controller.dialog === "share" && table.members.length > controller.membersBefore) {
    Object.assign(controller, { dialog: "", typedName: "", membersBefore: Infinity });
  }
  if (session.newlySeated) controller.results.skipTo(table.game);
  if (table.in_play && session.me) controller.results.watched = table.game;
  if (controller.isDealingAgain) controller.dealAgain();
  if (session.isHost && controller.choseRules) rememberRules(table.rules);
  if (!session.me && controller.leaving) controller.goHome();
  if (session.claim && !session.member(session.claim.member)?.has_claim) {
    session.claim = null;
    if (controller.dialog.startsWith("hand-back")) controller.dialog = "";
  }
}

/** @param {TableController} controller @param {View} view @param {View | null} before @param {boolean} isWhole */
function showView(controller, view, before, isWhole) {
  const newGame = before?.game !== view.game;
  // A puzzle must not hide a game that is going on.
  if (newGame || before.position !== view.position) uncoverScreen();
  if (newGame && !KEPT_BY_A_NEW_GAME.includes(controller.dialog)) controller.dialog = "";
  if (newGame || before.position !== view.position || before.seat !== view.seat) controller.reset();
  if (newGame || before.position !== view.position || before.guide?.lesson !== view.guide?.lesson)
    controller.followLesson(newGame ? null : before);
  if (controller.catchingUp.follow(view, isWhole && !newGame)) controller.dialog = "missed";
  controller.presenter.receive(view, before);
}
