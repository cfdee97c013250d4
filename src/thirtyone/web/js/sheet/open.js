/** The scorekeeper's pages: which to show, and what follows from each frame. Nothing else loads them. */
/** @import { Catalogue } from "../types.js" */
/** @import { Setup, Sheet } from "./types.js" */
import { icon } from "../art/icons.js";
import { brand, messagePage } from "../screens/brand.js";
import { chosenRules } from "../screens/home.js";
import { h } from "../shared/dom.js";
import { request } from "../shared/http.js";
import { preferences, randomToken, seatAt } from "../shared/memory.js";
import { speak, toastError } from "../shared/notices.js";
import { focusOn, redraw, show } from "../shared/page.js";
import { iconButton } from "../shared/widgets.js";
import { openedDialog } from "./dialogs.js";
import { Keeper } from "./keeper.js";
import { gameOver, pad } from "./pad.js";
import { roundText, roundTitle } from "./players.js";
import { scoreboard } from "./scoreboard.js";
import { SheetSession } from "./session.js";
import { SetupForm, setupPage } from "./setup.js";

/** @param {string} kind @param {string} id @param {Catalogue} catalogue */
export async function openScorekeeper(kind, id, catalogue) {
  await Promise.all(["sheet", "sheet-dispute", "sheet-scoreboard"].map(loadStyles));
  document.title = `${kind === "b" ? "Scoreboard" : "Keep score"} · Thirty-one`;
  if (id) openSheet(kind, id, catalogue);
  else newSheet(catalogue);
}

/** @param {string} name */
const loadStyles = (name) =>
  new Promise((done) => {
    document.head.append(
      h("link", { rel: "stylesheet", href: `/static/css/${name}.css`, onload: done, onerror: done }),
    );
  });

/** @param {Catalogue} catalogue */
function newSheet(catalogue) {
  const { players, name } = preferences();
  const form = new SetupForm(catalogue, {
    players: players.length ? players : [name],
    rules: chosenRules(),
    dealer: 0,
  });
  let starting = false;
  /** @param {Setup} setup */
  const start = async (setup) => {
    if (starting) return;
    starting = true;
    try {
      const secret = randomToken();
      const { id } = await (await request("/api/sheets", { secret, setup })).json();
      seatAt(`/s/${id}`, { secret });
      // In place of the form, which the back button would otherwise offer again.
      location.replace(`/s/${id}`);
    } catch (error) {
      starting = false;
      toastError(error);
    }
  };
  const back = () => h("a.icon-button", { href: "/", "aria-label": "Start screen" }, icon("back"));
  show(() => ({ screen: setupPage(form, "Keep score", back(), start) }));
}

/** @param {string} kind @param {string} id @param {Catalogue} catalogue */
function openSheet(kind, id, catalogue) {
  /** @type {Keeper | null} */
  let keeper = null;
  /** @type {unknown} */
  let spoken = null;
  const session = new SheetSession(kind, id, (before) => {
    const { sheet, answer } = session;
    const moved = sheet && sheet.position !== before?.position;
    if (moved) keeper = sheet.keeper ? new Keeper(session, sheet, catalogue) : null;
    else if (sheet && keeper) keeper.sheet = sheet;
    redraw();
    if (moved && before) tell(sheet, before);
    if (answer && answer !== spoken && !keeper?.dialog) speak(answer.lines.join(" "));
    spoken = answer;
  });
  // A link that carries the key differs from this page's only after the #, so the browser would not load it.
  addEventListener("hashchange", () => location.reload());
  show(() => {
    const { sheet, failure } = session;
    if (failure) return { screen: messagePage(failure) };
    if (!sheet) return { screen: h("main.page.narrow.loading", null, brand("Finding the score…")) };
    return keeper ? keepersPage(keeper) : { screen: scoreboard(sheet, kind === "s") };
  });
}

/** @param {Keeper} keeper */
function keepersPage(keeper) {
  const { sheet, form } = keeper;
  if (!form) {
    return {
      screen: sheet.winner === null ? pad(keeper) : gameOver(keeper, sheet.winner),
      dialog: openedDialog(keeper),
    };
  }
  const back = iconButton("back", "Back to the score", () => {
    keeper.form = null;
    redraw();
  });
  const unfinished = sheet.winner === null && sheet.rounds.length > 0;
  const note = unfinished ? "The game in play will count for nobody." : "Wins stay with each name.";
  return { screen: setupPage(form, "New game", back, (setup) => keeper.make({ type: "game", setup }), note) };
}

/** Say what has changed, and start the keyboard at the top of it. @param {Sheet} sheet @param {Sheet} before */
function tell(sheet, before) {
  const [last, added] = [
    sheet.rounds.at(-1),
    sheet.game === before.game ? sheet.rounds.length - before.rounds.length : 0,
  ];
  const news = last && added > 0 ? roundText(last) : added < 0 ? "Undone." : "";
  speak(`${news} ${sheet.announcement || `${roundTitle(sheet)}: ${sheet.players[sheet.dealer]} deals.`}`);
  if (sheet.keeper) focusOn("h1");
}
