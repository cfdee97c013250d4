/** Offers the daily puzzle, and the player's own mistakes to try again. */
/** @import { Attempt } from "../coach/puzzle.js" */
/** @import { Daily, Practice, Progress, Rulebook } from "../protocol.js" */
/** @import { MyPage } from "./controller.js" */
import { icon } from "../art/icons.js";
import { puzzleCard } from "../coach/puzzle.js";
import { rulesNote } from "../screens/rulebook.js";
import { panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { toastError } from "../shared/notices.js";
import { reader } from "../shared/reader.js";
import { focusOn, redraw } from "../shared/screen.js";
import { preferences, setPreferences } from "../shared/storage.js";
import { button } from "../shared/widgets.js";
import { tr, trn } from "../words.js";

/** Returns the device's date, or that of some days ago, as in 2026-12-31. */
export function localDate(daysAgo = 0) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo)).toISOString().slice(0, 10);
}

/** @param {number} days */
const streakText = (days) => trn("One day in a row.", "{count} days in a row.", days);

/** @param {MyPage} page @param {Progress} progress */
export function puzzlesPanel(page, { streak, solved, to_practise: left }) {
  const done = (solved ?? "") >= localDate();
  const days = (solved ?? "") >= localDate(1) && streakText(streak);
  const today = [done ? tr("Solved today.") : tr("The same for everyone."), days].filter(Boolean).join(" ");
  const waiting = left
    ? trn("One mistake of yours to try again.", "{count} mistakes of yours to try again.", left)
    : tr("Your mistakes will come back here.");
  /** @param {"calendar" | "hint"} picture @param {string} title @param {string} text @param {() => void} open */
  const tile = (picture, title, text, open) =>
    button([icon(picture), h("b", null, title), " ", h("small", null, text)], open, "puzzle-tile");
  return h(
    ".buttons",
    null,
    tile("calendar", tr("Daily puzzle"), today, () => openDaily(page)),
    tile("hint", tr("Practice"), waiting, () => openPractice(page)),
  );
}

/**
 * Asks for puzzles again if their cards turn out to be of other suits, which their sentences name.
 * @template Answer
 * @param {(rules?: Rulebook["options"]) => Promise<Answer>} ask @param {(answer: Answer) => Rulebook | undefined} rulesOf
 */
async function inItsOwnSuits(ask, rulesOf) {
  const [asked, answer] = [reader().suits, await ask()];
  const rules = rulesOf(answer)?.options;
  return reader(rules).suits === asked ? answer : ask(rules);
}

/** @param {MyPage} page @param {unknown} error */
function giveUp(page, error) {
  page.close();
  toastError(error);
}

/** @param {MyPage} page */
export function openDaily(page) {
  /** @type {Daily | null} */
  let daily = null;
  const date = localDate();
  /** @type {Attempt} */
  const attempt = { tried: [], solved: preferences().dailyShown === date };
  /** @param {boolean} solved */
  const load = async (solved) => {
    daily = await inItsOwnSuits(
      (rules) => page.connection.call({ type: "daily", date, solved }, reader(rules)),
      (answer) => answer.rules,
    );
    attempt.solved ||= daily.solved;
    redraw();
  };
  /** @param {boolean} found */
  const answered = (found) =>
    found
      ? load(true)
          .then(() => page.loadProgress())
          .catch(toastError)
      : setPreferences({ dailyShown: date });
  const body = () => {
    if (!daily) return h("p.note", null, tr("One moment…"));
    const { rules, puzzle, solved, streak, best_streak: best } = daily;
    const record = best > streak && trn("Your longest run is one day.", "Your longest run is {count} days.", best);
    const score = [date === localDate() && tr("Solved today."), streakText(streak), record].filter(Boolean).join(" ");
    return [
      solved && h("p.waiting", { role: "status" }, score),
      rulesNote(rules),
      puzzleCard(puzzle, attempt, rules.options, { madeUp: true, answered }),
    ];
  };
  page.open({
    draw: () => ({ ...panelDialog("daily", tr("Daily puzzle"), page.close, body()), style: "panel-dialog review" }),
    rules: () => daily?.rules.options,
  });
  load(false).catch((error) => giveUp(page, error));
}

/** @param {MyPage} page */
function openPractice(page) {
  /** @type {Practice | null} */
  let practice = null;
  /** @type {Attempt} */
  let attempt = { tried: [], solved: false };
  let right = false;
  /** The next exercise is asked for only once the last answer is stored. @type {Promise<unknown>} */
  let stored = Promise.resolve();
  const next = async () => {
    await stored;
    practice = await inItsOwnSuits(
      (rules) => page.connection.call({ type: "practice" }, reader(rules)),
      (answer) => answer.exercise?.rules,
    );
    attempt = { tried: [], solved: false };
    redraw();
    focusOn(".dialog-body");
    document.querySelector(".dialog-body")?.scrollTo(0, 0);
  };
  const body = () => {
    if (!practice) return h("p.note", null, tr("One moment…"));
    const { exercise, left } = practice;
    if (!exercise)
      return h("p", null, tr("There is nothing to practise. The worst mistakes of your next games will come here."));
    /** @param {boolean} found */
    const answered = (found) => {
      right = found && attempt.tried.length === 1;
      stored = page.connection.call({ type: "practised", id: exercise.id, right }, reader()).catch(toastError);
    };
    const outcome = right ? tr("Right at once, so this one is done.") : tr("This one will come back.");
    return [
      h("p.note", null, trn("One mistake of yours to try again.", "{count} mistakes of yours to try again.", left)),
      rulesNote(exercise.rules),
      puzzleCard(exercise.puzzle, attempt, exercise.rules.options, { answered }),
      attempt.solved &&
        h(
          ".next-exercise",
          null,
          h("p", null, outcome),
          button(tr("Next"), () => next().catch(toastError), "primary"),
        ),
    ];
  };
  page.open({
    draw: () => ({ ...panelDialog("practice", tr("Practice"), page.close, body()), style: "panel-dialog review" }),
    rules: () => practice?.exercise?.rules.options,
    closed: () => stored.then(() => page.loadProgress()).catch(toastError),
  });
  next().catch((error) => giveUp(page, error));
}
