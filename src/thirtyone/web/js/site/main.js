/** Starts the page with no server. One document shows every page, so that Python has to start only once. */
import { startApp } from "../app.js";
import { Host } from "../phones/host.js";
import { clearNotices, toastError } from "../shared/notices.js";
import { endPage } from "../shared/page-life.js";
import { showCardsOf } from "../shared/reader.js";
import { clearScreen, dialogIsOpen } from "../shared/screen.js";
import { tr } from "../words.js";
import { guestsRoom, ownLink, pageUrl } from "./addresses.js";
import { siteConnection } from "./connection.js";
import { Program } from "./program.js";
import { showProgress, showStop } from "./status.js";
import { Versions } from "./versions.js";

const invited = guestsRoom();
if (invited && !ownLink(invited)) {
  location.replace(pageUrl(invited));
  await new Promise(() => {});
}
const program = new Program();
const versions = new Versions(isIdle);
const host = new Host(program, () => versions.lookForUpdate());
const connection = siteConnection(program, host, go);
/** The player has done something since this page was shown. */
let touched = false;
let settled = false;
const showPage = await startApp(connection);
let shown = location.search;
// A page is shown only once the one before has been, which would otherwise be drawn over it.
let showing = showPage();

function isIdle() {
  // A new version may mend whatever stopped this one, but a tab that was replaced leaves updates to its successor.
  if (program.stop) return program.stop !== "elsewhere";
  return connection.currentAddress().kind === "home" && !touched && !dialogIsOpen();
}

function changePage() {
  touched = false;
  shown = location.search;
  showing = showing.then(drawNextPage).catch(toastError);
}

async function drawNextPage() {
  endPage();
  clearScreen();
  clearNotices();
  showCardsOf();
  document.title = tr("Thirty-one");
  await (program.stop ? showStop(program.stop) : showPage());
  versions.updateIfIdle();
}

/** @param {string} url @param {boolean} replace */
function go(url, replace) {
  if (versions.outdated) return location[replace ? "replace" : "assign"](url);
  history[replace ? "replaceState" : "pushState"](null, "", url);
  changePage();
}

for (const type of ["pointerdown", "keydown", "input"]) addEventListener(type, () => (touched = true), true);

addEventListener("popstate", () => {
  if (location.search === shown) return;
  if (versions.outdated) location.reload();
  else changePage();
});

addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a[href]:not([download])") : null;
  if (!(link instanceof HTMLAnchorElement) || link.pathname !== location.pathname || event.defaultPrevented) return;
  event.preventDefault();
  go(link.href, false);
});

program.follow(() => {
  showProgress(program);
  if (program.stop) changePage();
  if (settled || !(program.stop || program.progress === 1)) return;
  settled = true;
  // The files are stored only now, so that they do not compete with the first download of themselves.
  versions.install();
  if (!program.stop) versions.dropEarlier();
});
