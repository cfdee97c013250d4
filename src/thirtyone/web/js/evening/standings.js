/** Draws the standings, with the prizes once the evening is over. */
/** @import { EveningFrame, StandingsRow } from "../protocol.js" */
import { h } from "../shared/dom.js";
import { decimal, tr, trc } from "../words.js";

/** @param {number} cents */
export const money = (cents) => decimal(cents / 100, 2);

/** @param {number | null} points */
const pointsOrDash = (points) => (points === null ? "–" : decimal(points, Number.isInteger(points) ? 0 : 1));

/** Returns why someone stands where the points alone would not put them. @param {StandingsRow} row @param {boolean} left */
function remark({ decided_by }, left) {
  const how = { round: "", final: trc("tournament", "Final"), playoff: trc("tournament", "Playoff") }[decided_by];
  return [how, left && trc("player", "Left")].filter(Boolean).join(" · ");
}

/** @param {EveningFrame} evening @param {boolean} byRound Each round's points have a column. */
export function standingsTable(evening, byRound) {
  const people = new Map(evening.people.map((person) => [person.id, person]));
  const prizes = evening.over && evening.pot > 0;
  const rounds = byRound ? (evening.standings[0]?.rounds ?? []) : [];
  /** @param {string} text @param {string} [style] */
  const head = (text, style = "") => h(`th${style}`, { scope: "col" }, text);
  const heads = [
    h("th", { scope: "col" }, h("span.visually-hidden", null, tr("Placing"))),
    head(tr("Name")),
    rounds.map((_, at) => head(`${at + 1}.`, ".by-round")),
    head(tr("Points")),
    prizes && head(tr("Prize")),
  ];
  const rows = evening.standings.map((row) => {
    const { name = "", left = false } = people.get(row.person) ?? {};
    return h(
      "tr",
      { key: row.person, class: { prize: evening.over && row.place <= evening.plan.shares.length } },
      h("td", null, row.place),
      h("th", { scope: "row" }, h("bdi", null, name), " ", h("small", null, remark(row, left))),
      byRound && row.rounds.map((points) => h("td.by-round", null, pointsOrDash(points))),
      h("td", null, h("b", null, pointsOrDash(row.points))),
      prizes && h("td", null, row.prize > 0 && money(row.prize)),
    );
  });
  return h("table.standings", null, h("thead", null, h("tr", null, heads)), h("tbody", null, rows));
}

/** @param {EveningFrame} evening */
export function scoringNote({ scoring, pot, rest, over }) {
  const fees = pot > 0 && tr("The fees come to {amount}.", { amount: money(pot) });
  const left = over && rest > 0 && tr("The prizes leave {amount} over.", { amount: money(rest) });
  return h("p.note", null, [scoring, fees, left].filter(Boolean).join(" "));
}

/** @param {EveningFrame} evening */
export const hasResults = ({ stages }) => stages.some(({ tables }) => tables.some(({ places }) => places.length));

/** @param {EveningFrame} evening */
export const eveningTitle = ({ title }) => title ?? tr("Tournament");
