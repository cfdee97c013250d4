/** Draws stars and feats, for the player's page and for the end of a game. It is fetched only when it is needed. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Feat, LadderTable, Star } from "../protocol.js" */
import { featPicture, starPicture } from "../art/feats.js";
import { icon } from "../art/icons.js";
import { h, loadStyles } from "../shared/dom.js";
import { reader } from "../shared/reader.js";
import { button } from "../shared/widgets.js";
import { tr, trn } from "../words.js";
import { createTable } from "./new-table.js";

/** @param {Connection} connection @param {{ table: string, game: number }} [latest] The game whose news is wanted. */
export async function loadAchievements(connection, latest) {
  const request = { ...latest, utc_offset: -new Date().getTimezoneOffset() };
  const [found] = await Promise.all([
    connection.call({ type: "achievements", ...request }, reader()),
    loadStyles("achievements"),
  ]);
  return found;
}

/** @param {Connection} connection @param {LadderTable} table @param {string} preset */
export const playLadderTable = (connection, { opponents }, preset) =>
  createTable(connection, { bots: [...opponents], start: true, rules: { preset } });

/** @param {Star[]} stars */
export function starsText(stars) {
  return tr("Stars: {earned} of {all}", { earned: stars.filter((star) => star.earned).length, all: stars.length });
}

/** @param {Star} star */
const starIcon = ({ earned, fresh }) => h("i.star", { class: { earned, fresh } }, starPicture());

/** @param {Star[]} stars */
export const starRow = (stars) => h("span.stars", { role: "img", "aria-label": starsText(stars) }, stars.map(starIcon));

/** @param {Star[]} stars */
export function starGoals(stars) {
  /** @param {Star} star */
  const line = (star) =>
    h(
      "li",
      { class: { earned: star.earned, fresh: star.fresh } },
      h("span", { role: "img", "aria-label": star.earned ? tr("Earned") : tr("Not yet earned") }, starIcon(star)),
      star.goal,
    );
  return h("ul.goals", null, stars.map(line));
}

/** @param {Feat} feat */
export const isEarned = ({ reached, goal }) => reached === goal;

/** @param {Feat} feat */
export const medal = (feat) => h("i.medal", { class: { earned: isEarned(feat) } }, featPicture(feat.id));

/** The result has little room, so it names only the rarest, which is the last. @param {Feat[]} fresh */
function newFeats(fresh) {
  const [name, others] = [fresh.at(-1)?.name ?? "", fresh.length - 1];
  const text = others
    ? trn("New feats: “{name}” and {count} more", "New feats: “{name}” and {count} more", others, { name })
    : tr("New feat: {name}", { name });
  return h("span.new-feats", null, fresh.slice(-1).map(medal), h("span", null, text));
}

/** @param {Connection} connection */
const ladderLink = (connection) =>
  h("a.button.quiet", { href: `${connection.pageUrl({ kind: "me" })}#ladder` }, tr("The ladder"), icon("next"));

/** @typedef {Awaited<ReturnType<typeof loadNews>>} News */

/**
 * Returns a function that draws what one game has earned, and the way on to the ladder's next table.
 * @param {Connection} connection @param {{ table: string, game: number }} latest @param {string} preset
 */
export async function loadNews(connection, latest, preset) {
  const { ladder, feats } = await loadAchievements(connection, latest);
  const [table, fresh] = [ladder.find((each) => each.latest), feats.filter((feat) => feat.fresh)];
  const next = table?.stars[0]?.earned && ladder[ladder.indexOf(table) + 1];
  return () => ({
    ladder: table && [h(".heading", null, h("h2", null, table.name), ladderLink(connection)), starGoals(table.stars)],
    feats: fresh.length > 0 && newFeats(fresh),
    nextTable: next && button(tr("Next table"), () => playLadderTable(connection, next, preset), "primary"),
  });
}
