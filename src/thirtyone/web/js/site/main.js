/** Starts the page with no server. One document shows every page, so that Python has to start only once. */
import { startApp } from "../app.js";
import { clearNotices, toastError } from "../shared/notices.js";
import { endPage } from "../shared/page-life.js";
import { showCardsOf } from "../shared/reader.js";
import { clearScreen } from "../shared/screen.js";
import { tr } from "../words.js";
import { siteConnection } from "./connection.js";
import { Program } from "./program.js";
import { showProgress, showStop } from "./status.js";
import { Versions } from "./versions.js";

const program = new Program();
const connection = siteConnection(program, go);
const versions = new Versions(() => connection.currentAddress().kind === "home" || program.stop !== null);
const showPage = await startApp(connection);
let shown = location.search;
// A page is shown only once the one before has been, which would otherwise be drawn over it.
let showing = showPage();

function changePage() {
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

addEventListener("popstate", () => {
  if (location.search === shown) return;
  if (versions.outdated) location.reload();
  else changePage();
});

addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a[href]") : null;
  if (!(link instanceof HTMLAnchorElement) || link.pathname !== location.pathname || event.defaultPrevented) return;
  event.preventDefault();
  if (link.hasAttribute("download")) connection.download(link.href).catch(toastError);
  else go(link.href, false);
});

program.follow(() => {
  showProgress(program.stop ? 1 : program.progress);
  if (program.stop) changePage();
  // The files are stored only now, so that they do not compete with the first download of themselves.
  if (program.stop || program.progress === 1) versions.install();
});
