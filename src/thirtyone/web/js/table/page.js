/** Runs a table's page: it chooses the screen, and follows each frame with animation and sound. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Catalogue, FrameFromTable } from "../protocol.js" */
/** @import { Room, View } from "../types.js" */
import { icon } from "../art/icons.js";
import { animateChange, animateEvents, animateTimer, resetDroppedCard } from "../board/animation.js";
import { drawBoard } from "../board/board.js";
import { listenToDrags } from "../board/dragging.js";
import { lessonPage } from "../board/guide.js";
import { isMyTurn } from "../board/state.js";
import { messagePage, waitingPage } from "../screens/brand.js";
import { rememberRules } from "../screens/house-rules.js";
import { unreadDialog } from "../screens/showdown.js";
import { winnerPage } from "../screens/winner.js";
import { TableSession } from "../session/table.js";
import { h } from "../shared/dom.js";
import { toast } from "../shared/notices.js";
import { onReaderChange, showCardsOf } from "../shared/reader.js";
import { dialogIsOpen, focusOn, redraw, showScreen } from "../shared/screen.js";
import { playSound } from "../shared/sound.js";
import { button } from "../shared/widgets.js";
import { tr } from "../words.js";
import { announceEvents, announceLessonPage, announceShowdown, showTurnInTab } from "./announcements.js";
import { TableController } from "./controller.js";
import { tableDialog } from "./dialogs.js";
import { joinPage } from "./joining.js";
import { listenToKeys } from "./keyboard.js";
import { lobbyPage, recordLink, startButton } from "./lobby.js";

/** @param {Connection} connection @param {Catalogue} catalogue @param {Room} room */
export function showTable(connection, catalogue, room) {
  const options = catalogue.options.map((option) => option.name);
  const session = new TableSession(connection, room, options, (frame, before) => showFrame(controller, frame, before));
  const controller = new TableController(session, catalogue);
  listenToKeys(controller);
  listenToDrags(() => controller.boardState, controller);
  onReaderChange(() => controller.reword());
  showScreen(() => currentScreen(controller));
}

/** @param {TableController} controller */
function currentScreen(controller) {
  const { session, boardState } = controller;
  const { table, view, failure, me } = session;
  const [unread] = session.unread;
  showCardsOf(controller.rulesOnScreen);
  session.followReader();
  showTurnInTab(Boolean(view && isMyTurn(view)));
  if (failure) return { screen: messagePage(session.connection, failure) };
  if (table && !me) return { screen: joinPage(controller, table) };
  if (!table || (table.game && view?.game !== table.game)) return { screen: waitingPage(tr("Finding your table…")) };
  const dialog = unread ? unreadDialog(unread, () => finishReading(controller)) : tableDialog(controller, table);
  if (!unread) announceLessonPage(boardState && lessonPage(boardState));
  if (boardState && view?.winner === null) return { screen: drawBoard(boardState, controller), dialog };
  if (view && unread) return { screen: waitingPage(tr("Finding your table…")), dialog };
  if (view && view.winner !== null && controller.showingWinner)
    return { screen: gameOverPage(controller, view, view.winner), dialog };
  return { screen: lobbyPage(controller, table), dialog };
}

/** @param {TableController} controller @param {View} view @param {number} winner */
function gameOverPage(controller, view, winner) {
  const { session } = controller;
  const toLobby = () => {
    controller.showingWinner = false;
    redraw();
  };
  return winnerPage(
    view.prompt,
    { id: session.memberAt(winner)?.id ?? winner, name: view.players[winner] ?? "" },
    seasonsPlayers(controller),
    () => controller.openLeague(),
    startButton(session),
    button([icon("graph"), tr("Review the game")], () => controller.openReview(view.game)),
    h(".buttons", null, button(tr("Players and rules"), toLobby, "quiet"), recordLink(session, view.game)),
  );
}

/**
 * Lists everyone who has played in this season. Only the league knows of those who have left.
 * @param {TableController} controller
 */
function seasonsPlayers({ session: { table }, leagueLoader, leagueVersion, dialog }) {
  const league = dialog === "league" ? leagueLoader.league : leagueLoader.current(leagueVersion, null);
  const rows = league?.season === table?.season ? league?.standings.filter((row) => row.games) : null;
  if (rows?.length) return rows.map(({ member, name, wins }, at) => ({ id: member ?? at, name, wins }));
  return table?.members.filter((member) => member.wins || table.seats.includes(member.id)) ?? [];
}

/** Gives the round's cut and deal to animate, or nothing once someone has moved. @param {View} view */
function openingEvents(view) {
  const dealt = view.events.findLastIndex((event) => event.kind === "deal");
  const cuts = new Map(view.events.filter((event) => event.kind === "cut").map((event) => [event.seat, event]));
  return view.events.slice(dealt + 1).some((event) => event.seat !== null)
    ? []
    : [...(view.results.length ? [] : cuts.values()), ...view.events.slice(dealt)];
}

/** Closes a showdown, and goes on to the next one, the winner or the new round. @param {TableController} controller */
function finishReading(controller) {
  const { session } = controller;
  const read = session.unread[0]?.view;
  session.finishReading();
  const [next] = session.unread;
  const { view } = session;
  controller.showingWinner = Boolean(view && view.winner !== null);
  redraw();
  if (!next && read && read.winner !== null && read.game !== view?.game)
    toast([read.prompt, tr("The rematch has begun.")].join(" "));
  if (next) announceShowdown(next);
  else if (view && controller.showingWinner) {
    playSound("win");
    focusOn("h1");
  } else if (view) {
    const dealt = view.events.findLastIndex((event) => event.kind === "deal");
    animateEvents(openingEvents(view), view, new Map());
    announceEvents(view.events.slice(dealt), view);
    focusOn("[data-home]");
  }
}

/** @param {TableController} controller @param {FrameFromTable} frame @param {View | null} before */
function showFrame(controller, frame, before) {
  const { session } = controller;
  const { view } = session;
  if (frame.type === "refused" && frame.code === "lesson") controller.showLastLessonPage();
  if (frame.type === "table" && session.isHost && controller.choseRules) rememberRules(frame.rules);
  if (!session.me) controller.dialog = "";
  // A new game's view follows at once, and until then the last screen is better than none.
  if (frame.type === "table" && session.me && frame.game && frame.game !== view?.game) return;
  if (frame.type === "view" && view) showView(controller, view, before);
  else redraw();
  if (!session.sending) resetDroppedCard();
}

/** @param {TableController} controller @param {View} view @param {View | null} before */
function showView(controller, view, before) {
  const { session } = controller;
  const { table } = session;
  const newGame = before?.game !== view.game;
  if (newGame) {
    controller.showingWinner = false;
    controller.dialog = "";
  }
  if (newGame || before.position !== view.position) controller.reset();
  const places = animateChange(redraw);
  const [unread] = session.unread;
  if (view.seconds_left !== null && table) animateTimer(view.seconds_left, table.settings.timer);
  if (unread) {
    if (unread.view === view && (newGame || unread.result.number > before.results.length)) announceShowdown(unread);
    return;
  }
  const newEvents = newGame ? openingEvents(view) : view.events.slice(before.events.length);
  if (newEvents.filter((event) => event.seat !== null).length < 6 || newGame) animateEvents(newEvents, view, places);
  announceEvents(newEvents.slice(-12), view);
  if (view.picked && newEvents.length && !dialogIsOpen()) focusOn(".hand .slot:last-child");
}
