/** Offers the daily puzzle, and the player's own mistakes to try again. */
/** @import { Progress, Rulebook } from "../protocol.js" */
/** @import { MyPage } from "./controller.js" */
import { icon } from "../art/icons.js";
import { closePuzzle, playPuzzle } from "../coach/puzzle.js";
import { h } from "../shared/dom.js";
import { toast, toastError } from "../shared/notices.js";
import { reader } from "../shared/reader.js";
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
    tile("hint", tr("Practice"), waiting, () => openPractice(page).catch(toastError)),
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

/** @param {MyPage} page */
export async function openDaily(page) {
  const date = localDate();
  const { rules, puzzle } = await page.connection.call({ type: "daily", date }, reader());
  playPuzzle(puzzle, {
    title: tr("Daily puzzle"),
    rules,
    tries: 3,
    ending: () => button(tr("Done"), closePuzzle, "primary"),
  });
}

/** @param {MyPage} page */
async function openPractice(page) {
  const { exercise, left } = await inItsOwnSuits(
    (rules) => page.connection.call({ type: "practice" }, reader(rules)),
    (answer) => answer.exercise?.rules,
  );
  if (!exercise) {
    closePuzzle();
    return toast(tr("There is nothing to practise. The worst mistakes of your next games will come here."));
  }
  /** The next exercise is asked for only once the last answer is stored. @type {Promise<unknown>} */
  let stored = Promise.resolve();
  playPuzzle(exercise.puzzle, {
    title: tr("Practice"),
    line: trn("One mistake of yours to try again.", "{count} mistakes of yours to try again.", left),
    rules: exercise.rules,
    tries: 1,
    answered: ({ solved }) => {
      stored = page.connection.call({ type: "practised", id: exercise.id, right: solved }, reader()).catch(toastError);
    },
    ending: () => button(tr("Next"), () => stored.then(() => openPractice(page)).catch(toastError), "primary"),
    closed: () => stored.then(() => page.loadProgress()).catch(toastError),
  });
}
