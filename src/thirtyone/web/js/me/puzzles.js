/** Offers the daily puzzle. */
/** @import { Progress, Rulebook } from "../protocol.js" */
/** @import { MyPage } from "./controller.js" */
import { icon } from "../art/icons.js";
import { closePuzzle, playPuzzle } from "../coach/puzzle.js";
import { h } from "../shared/dom.js";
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
export function puzzlesPanel(page, { streak, solved }) {
  const done = (solved ?? "") >= localDate();
  const days = (solved ?? "") >= localDate(1) && streakText(streak);
  const today = [done ? tr("Solved today.") : tr("The same for everyone."), days].filter(Boolean).join(" ");
  /** @param {"calendar" | "hint"} picture @param {string} title @param {string} text @param {() => void} open */
  const tile = (picture, title, text, open) =>
    button([icon(picture), h("b", null, title), " ", h("small", null, text)], open, "puzzle-tile");
  return h(
    ".buttons",
    null,
    tile("calendar", tr("Daily puzzle"), today, () => openDaily(page)),
  );
}

/**
 * Asks for puzzles again if their cards turn out to be of other suits, which their sentences name.
 * @template Answer
 * @param {(rules?: Rulebook["options"]) => Promise<Answer>} ask @param {(answer: Answer) => Rulebook | undefined} rulesOf
 */
export async function inItsOwnSuits(ask, rulesOf) {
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
