/** A table's page: which screen to show, and what follows from each frame. */
/** @import { Catalogue, Frame, Told, View } from "../types.js" */
import { messagePage, waitingPage } from "../screens/brand.js";
import { rememberRules } from "../screens/house-rules.js";
import { toast } from "../shared/notices.js";
import { dialogIsOpen, focusOn, redraw, show } from "../shared/page.js";
import { sound } from "../shared/sound.js";
import { announce, announceShowdown, markTab } from "./attention.js";
import { board } from "./board.js";
import { Controls } from "./controls.js";
import { openedDialog } from "./dialogs.js";
import { finale } from "./finale.js";
import { readAloud } from "./guide.js";
import { listenToDrags, listenToKeys } from "./input.js";
import { joinPage, lobby } from "./lobby.js";
import { animate, glide, letGo, runTimer } from "./motion.js";
import { Session } from "./session.js";
import { showdown } from "./showdown.js";

/** @param {string} id @param {Catalogue} catalogue */
export function openTable(id, catalogue) {
  const session = new Session(id, catalogue, (frame, before) => react(controls, frame, before));
  const controls = new Controls(session);
  listenToKeys(controls);
  listenToDrags(controls);
  // A link that hands a seat back differs from this page's only after the #, so the browser would not load it.
  addEventListener("hashchange", () => location.reload());
  show(() => page(controls));
}

/** @param {Controls} controls */
function page(controls) {
  const { session } = controls;
  const { table, view, failure, me } = session;
  const [unread] = session.unread;
  markTab(Boolean(view && view.seat !== null && view.turn === view.seat));
  if (failure) return { screen: messagePage(failure) };
  if (table && !me) return { screen: joinPage(session, table) };
  if (!table || (table.game && view?.game !== table.game)) return { screen: waitingPage() };
  const dialog = unread ? showdown(unread, () => finishReading(controls)) : openedDialog(controls, table);
  if (!unread) readAloud(controls);
  if (view?.winner === null) return { screen: board(controls, view), dialog };
  if (view && unread) return { screen: waitingPage(), dialog };
  return { screen: view && controls.finale ? finale(controls, view, view.winner) : lobby(controls, table), dialog };
}

/** The events of the round in play, while it has hardly begun; a player who comes later has no use for its deal. @param {View} view */
function opening(view) {
  const dealt = view.events.findLastIndex((event) => event.kind === "deal");
  const cuts = new Map(view.events.filter((event) => event.kind === "cut").map((event) => [event.seat, event]));
  return view.events.length - dealt > 1
    ? []
    : [...(view.results.length ? [] : cuts.values()), ...view.events.slice(dealt)];
}

/** @param {Controls} controls */
function finishReading(controls) {
  const { session } = controls;
  const read = session.unread[0]?.view;
  session.finishReading();
  const [next] = session.unread;
  const { view } = session;
  controls.finale = Boolean(view && view.winner !== null);
  redraw();
  if (!next && read && read.winner !== null && read.game !== view?.game) toast(`${read.prompt} The rematch has begun`);
  if (next) announceShowdown(next);
  else if (view && controls.finale) {
    sound("win");
    focusOn("h1");
  } else if (view) {
    const dealt = view.events.findLastIndex((event) => event.kind === "deal");
    animate(opening(view), view, new Map());
    announce(view.events.slice(dealt), view);
    focusOn("[data-home]");
  }
}

/** @param {Controls} controls @param {Frame} frame @param {View | null} before */
function react(controls, frame, before) {
  const { session } = controls;
  const { view } = session;
  if (frame.type === "refused" && frame.code === "lesson") controls.tryAgain();
  if (frame.type === "table" && session.isHost && controls.choseRules) rememberRules(frame.rules);
  if (!session.me) controls.dialog = "";
  // A new game's view follows at once, and until then the last screen is better than none.
  if (frame.type === "table" && session.me && frame.game && frame.game !== view?.game) return;
  if (frame.type === "view" && view) showView(controls, view, before);
  else redraw();
  if (!session.pending) letGo();
}

/** @param {Controls} controls @param {View} view @param {View | null} before */
function showView(controls, view, before) {
  const { session } = controls;
  const { table } = session;
  const newGame = before?.game !== view.game;
  if (newGame) Object.assign(controls, { finale: false, dialog: "" });
  if (newGame || before.position !== view.position) controls.reset();
  const places = glide(redraw);
  const [unread] = session.unread;
  if (view.seconds_left !== null && table) runTimer(view.seconds_left, table.settings.timer);
  if (unread) {
    if (unread.view === view) announceShowdown(unread);
    return;
  }
  /** @type {Told[]} */
  const news = newGame ? opening(view) : view.events.slice(before.events.length);
  if (news.length < 6 || newGame) animate(news, view, places);
  announce(news.slice(-12), view);
  if (view.picked && news.length && !dialogIsOpen()) focusOn(".hand .slot:last-child");
}
