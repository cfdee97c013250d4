/** Draws how well the player plays, and how their games have ended. */
/** @import { Progress, WinCount } from "../protocol.js" */
/** @import { MyPage } from "./controller.js" */
import { panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { countsTable } from "../shared/widgets.js";
import { decimal, tr, trc, trn } from "../words.js";
import { skillChart } from "./chart.js";
import { tile } from "./tile.js";

/** @param {MyPage} page */
export function skillTile(page) {
  const body = () => page.progress && [skillPart(page.progress), resultsPart(page.progress)];
  const open = () => page.open({ draw: () => panelDialog("skill", tr("Your skill"), page.close, body()) });
  return tile("graph", tr("Your skill"), tr("The coach's verdict, and your results."), open);
}

/** @param {Progress} progress */
function skillPart(progress) {
  const { games, unjudged, skill, verdict } = progress;
  const working = h(
    "label.judging",
    null,
    trn("The coach has one game left to go through…", "The coach has {count} games left to go through…", unjudged),
    h("progress", { value: 1 - unjudged / (games || 1) }),
  );
  return [
    skill.length > 0 && skillChart(progress),
    (skill.length > 0 || !unjudged) && h("p", null, verdict.join(" ")),
    unjudged > 0 && working,
    h("p.note", null, tr("The coach judges your decisions, not your cards. Games with hints are left out.")),
  ];
}

/** @param {string} title @param {WinCount[]} counts */
function winTable(title, counts) {
  if (!counts.length) return null;
  // Translators: This heads a narrow column: the wins that a player would have with an even share.
  const evenShare = tr("Even share");
  return countsTable(
    [title, tr("Games"), tr("Wins"), evenShare],
    counts.map(({ label, games, wins, even }) => [label, games, wins, decimal(even, 1)]),
  );
}

/** @param {Progress} progress */
const resultsPart = ({ games, by_form, by_opponents, knocks }) =>
  games > 0 && [
    h("h3", null, tr("Your results")),
    winTable(trc("which form of 31", "Game"), by_form),
    winTable(tr("Against"), by_opponents),
    h("p.note", null, tr("An even share is what you would win if everyone at each table won as often.")),
    knocks.length > 0 && [h("h3", null, tr("Your knocks")), h("p", null, knocks.join(" "))],
  ];
