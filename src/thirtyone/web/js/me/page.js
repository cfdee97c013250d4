/** Runs the player's own page: achievements, things to play, finished games, devices and data. */
/** @import { Catalogue } from "../protocol.js" */
/** @import { Connection } from "../connection/types.js" */
import { homeArrow, messagePage, waitingPage } from "../screens/brand.js";
import { h, linkParameter, loadStyles } from "../shared/dom.js";
import { speak } from "../shared/notices.js";
import { listenOnPage, onPageEnd, whilePageLasts } from "../shared/page-life.js";
import { onReaderChange, showCardsOf } from "../shared/reader.js";
import { redraw, showScreen } from "../shared/screen.js";
import { tr } from "../words.js";
import { accountPanel } from "./account.js";
import { MyPage } from "./controller.js";
import { courseTile, openCourse } from "./course.js";
import { gamesPanel } from "./games.js";
import { openLadder } from "./ladder.js";
import { showLinkPage } from "./link.js";
import { ownDevicePanel } from "./own-device.js";
import { ladderTile, pridePanel } from "./pride.js";
import { skillTile } from "./progress.js";
import { dailyTile, localDate, openDaily } from "./puzzles.js";

/** @param {Connection} connection @param {Catalogue} catalogue */
export async function showMyPage(connection, catalogue) {
  await loadStyles("me");
  // A personal link differs from this page's address only after the #, so the browser would not load it.
  listenOnPage("hashchange", () => location.reload());
  const key = linkParameter("link");
  if (key) return showLinkPage(connection, key);
  const page = new MyPage(connection, catalogue);
  if (linkParameter("daily") !== null) openDaily(page);
  if (linkParameter("ladder") !== null) openLadder(page);
  if (linkParameter("course") !== null) openCourse(page);
  // A toast could be gone before a slow device shows the page.
  const news = { "#loaded": tr("The saved data is loaded."), "#undone": tr("Undone.") }[location.hash];
  history.replaceState(null, "", connection.pageUrl({ kind: "me" }));
  listenOnPage("pageshow", ({ persisted }) => persisted && page.load());
  // Another tab or device may have signed this one out meanwhile.
  const refresh = () => document.hidden || page.message || page.load({ quiet: true });
  if (!connection.standalone) document.addEventListener("visibilitychange", refresh, whilePageLasts());
  onReaderChange(() => page.load());
  let drawnOn = localDate();
  // A timer set for midnight would be late on a phone that has slept.
  const clock = setInterval(() => drawnOn === localDate() || redraw(), 1000);
  onPageEnd(() => clearInterval(clock));
  showScreen(() => {
    drawnOn = localDate();
    document.title = tr("My page · Thirty-one");
    showCardsOf(page.dialog?.rules?.());
    return { screen: screenOf(page, connection.standalone && news), dialog: page.dialog?.draw() };
  });
  if (news && connection.standalone) speak(news);
  page.load();
}

/** @param {MyPage} page */
function dataPanel(page) {
  const { standalone } = page.connection;
  return standalone ? ownDevicePanel(page, standalone) : accountPanel(page);
}

/** @param {MyPage} page @param {string | null | undefined} news */
function screenOf(page, news) {
  const { connection, achievements, progress, message } = page;
  if (message) return messagePage(connection, message);
  if (!progress || !achievements) return waitingPage(connection, tr("Finding your games…"));
  return h(
    "main.page.lobby.my-page",
    { key: "me" },
    h("header.bar", null, homeArrow(connection), h("h1", { tabindex: -1 }, tr("My page"))),
    h(
      ".column",
      null,
      news && h("p.note", null, news),
      pridePanel(page, achievements),
      h(
        ".page-tiles",
        null,
        ladderTile(page, achievements),
        dailyTile(page, progress),
        courseTile(page, progress),
        skillTile(page),
      ),
    ),
    h(".column", null, gamesPanel(page), dataPanel(page)),
  );
}
