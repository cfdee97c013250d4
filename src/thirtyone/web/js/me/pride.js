/** Draws what the player is proud of: their totals, the ladder and their feats. */
/** @import { Achievements, Feat } from "../protocol.js" */
/** @import { MyPage } from "./controller.js" */
import { icon } from "../art/icons.js";
import { isEarned, medal, starsText } from "../screens/achievements.js";
import { panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { button } from "../shared/widgets.js";
import { tr, trn } from "../words.js";
import { openLadder } from "./ladder.js";
import { tile } from "./tile.js";

/** @param {MyPage} page @param {Achievements} achievements */
export function pridePanel(page, { evenings, wins, blitzes, best_run: run, feats }) {
  /** @param {number} count @param {string} label */
  const total = (count, label) => h("li", null, h("b", null, count), " ", h("small", null, label));
  const earned = feats.filter(isEarned);
  return h(
    "section.panel.pride",
    null,
    h(
      "ul.totals",
      null,
      // Translators: These four each stand under a large number, with room for two lines of about 10 letters.
      total(evenings, trn("evening", "evenings", evenings)),
      total(wins, trn("win", "wins", wins)),
      total(blitzes, trn("31 made", "31s made", blitzes)),
      total(run, tr("best run")),
    ),
    h(
      ".heading",
      null,
      h("h2", null, tr("Feats")),
      button(
        [tr("{earned} of {all}", { earned: earned.length, all: feats.length }), icon("next")],
        () => openFeats(page),
        "quiet",
      ),
    ),
    h(
      "p.medals",
      { "aria-hidden": true, onclick: () => openFeats(page) },
      [...earned, ...feats.filter((feat) => !isEarned(feat))].map(medal),
    ),
  );
}

/** @param {MyPage} page */
function openFeats(page) {
  const list = () => h("ul.feats", null, page.achievements?.feats.map(featItem));
  page.open({ draw: () => panelDialog("feats", tr("Feats"), page.close, list()) });
}

/** @param {Feat} feat */
function featItem(feat) {
  const { name, text, reached, goal } = feat;
  const earned = isEarned(feat);
  return h(
    "li",
    { class: { earned } },
    h("span", { role: "img", "aria-label": earned ? tr("Earned") : tr("Not yet earned") }, medal(feat)),
    h("span", null, h("b", null, name), " ", h("small", null, text)),
    goal > 1 && !earned && h("small", null, `${reached}/${goal}`),
  );
}

/** @param {MyPage} page @param {Achievements} achievements */
export function ladderTile(page, { ladder }) {
  const stars = ladder.flatMap((table) => table.stars);
  const text = stars.some((star) => star.earned)
    ? starsText(stars)
    : tr("Ten tables, from the kitchen to the champion.");
  return tile("ladder", tr("The ladder"), text, () => openLadder(page));
}
