/** Offers the daily puzzle. */
/** @import { Judge, Setting } from "../coach/puzzle.js" */
/** @import { Connection } from "../connection/types.js" */
/** @import { Daily, Progress, Rulebook } from "../protocol.js" */
/** @import { MyPage } from "./controller.js" */

import { closePuzzle, playAttempt } from "../coach/puzzle.js";
import { chosenPreset } from "../screens/house-rules.js";
import { reachesAnyone, shareText } from "../screens/invitation.js";
import { h } from "../shared/dom.js";
import { isLargePrint } from "../shared/large-print.js";
import { toast, toastError } from "../shared/notices.js";
import { whilePageLasts } from "../shared/page-life.js";
import { reader } from "../shared/reader.js";
import { button } from "../shared/widgets.js";
import { dayOf, tr, trn } from "../words.js";
import { tile } from "./tile.js";

const TRIES = 3;

/** Returns the device's date, or that of some days ago, as in 2026-12-31. */
export function localDate(daysAgo = 0) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo)).toISOString().slice(0, 10);
}

/** @param {number} days */
const streakText = (days) => trn("One day in a row.", "{count} days in a row.", days);

/** Draws the one button that opens the daily puzzle, with the streak. @param {MyPage} page @param {Progress} progress */
export function dailyTile(page, { streak, solved }) {
  const done = (solved ?? "") >= localDate();
  const days = streak > 1 && (solved ?? "") >= localDate(1) && streakText(streak);
  const text = [done && tr("Solved today."), days].filter(Boolean).join(" ") || tr("One move to find, in three tries.");
  return tile("calendar", tr("Daily puzzle"), text, () => openDaily(page));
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

/** @param {string} date */
const dateText = (date) => dayOf(Date.parse(`${date}T12:00`));

/** In large print the cards need the room. @param {string} date @param {Daily} [daily] */
function dailyLine(date, daily) {
  if (isLargePrint()) return null;
  const { rules, puzzle, streak = 0, best_streak: best = 0 } = daily ?? {};
  if (puzzle && streak > 1) return streakText(streak);
  if (puzzle && best > 1) return trn("Your longest run is one day.", "Your longest run is {count} days.", best);
  return [rules && `${rules.title} · `, h("time", null, dateText(date))];
}

/** Returns the result as a message, which names no card and no move. @param {Connection} connection @param {string} date @param {Daily} daily */
function resultText(connection, date, { rules, tried, solved, streak, site }) {
  const squares = "🟥".repeat(tried.length - Number(solved)) + (solved ? "🟩" : "") + "⬜".repeat(TRIES - tried.length);
  const origin = connection.standalone ? location.origin : site;
  const link = origin && `${origin}${connection.pageUrl({ kind: "me" })}#daily`;
  return [
    [tr("Thirty-one"), rules.title, dateText(date)].join(" · "),
    `${squares} ${solved ? tried.length : "X"}/${TRIES}`,
    streak > 1 && streakText(streak),
    link && reachesAnyone(link) && link,
  ]
    .filter(Boolean)
    .join("\n");
}

/** @param {MyPage} page */
export const openDaily = (page) => playDaily(page).catch(toastError);

/** @param {MyPage} page */
async function playDaily(page) {
  const [{ connection }, date] = [page, localDate()];
  /** @type {Daily | undefined} */
  let daily;
  /** @type {Setting} */
  const setting = {
    title: tr("Daily puzzle"),
    line: dailyLine(date),
    tries: TRIES,
    ending: () => [
      button(tr("Done"), closePuzzle),
      button(tr("Share"), () => daily && shareText(resultText(connection, date, daily)), "primary"),
    ],
    closed: () => page.loadProgress().catch(toastError),
  };
  /** @param {string[]} tried */
  const ask = async (tried) => {
    const preset = daily?.rules.preset ?? chosenPreset();
    daily = await inItsOwnSuits(
      (rules) => connection.call({ type: "daily", date, preset, tried }, reader(rules)),
      (answer) => answer.rules,
    );
    Object.assign(setting, { rules: daily.rules, line: dailyLine(date, daily) });
    return daily;
  };
  /** @type {Judge} */
  const judge = async ({ tried }, answer) => {
    const found = await ask(answer ? [...tried, answer] : tried);
    if (answer && !found.tried.includes(answer)) toast(tr("You have already played today's puzzle on another device."));
    return found;
  };
  // Python takes seconds to start, which the player can spend looking at the cards.
  const early =
    connection.standalone?.starting() && connection.standalone.dailyView(chosenPreset(), date).catch(() => null);
  const [{ signal }, view] = [whilePageLasts(), await early];
  if (signal.aborted) return;
  if (!view) return void (await playAttempt(await ask([]), judge, setting));
  const fresh = { view: { ...view, prompt: tr("Your turn") }, tried: [], solved: false, puzzle: null };
  const table = await playAttempt(fresh, judge, setting);
  table.show(await ask([]));
}
