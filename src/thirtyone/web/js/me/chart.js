/** Draws the player's skill over time, beside the bots' levels. Better play is higher, so nothing given away is at the top. */
/** @import { Progress } from "../protocol.js" */
import { svgPicture } from "../art/svg.js";
import { h } from "../shared/dom.js";
import { listOf, percentOf, tr } from "../words.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [46, 272, 12, 150];
const LABEL_HEIGHT = 13;

/** Escapes text for SVG markup, as a level's name comes from a catalogue. @param {string} text */
const escaped = (text) => h("p", null, text).innerHTML;

/** @param {Progress} progress */
function chartMarkup({ skill, levels }) {
  const worst = 1.08 * Math.max(0.001, ...[...skill, ...levels].map((each) => each.cost));
  const [first, last] = [skill[0]?.games ?? 0, skill.at(-1)?.games ?? 0];
  /** The scale is that of the square root, or a weak player would squeeze the bots into one line. @param {number} cost */
  const yOf = (cost) => TOP + (BOTTOM - TOP) * Math.sqrt(cost / worst);
  /** @param {number} games */
  const xOf = (games) => (last > first ? LEFT + ((RIGHT - LEFT) * (games - first)) / (last - first) : RIGHT);
  let free = 0;
  const you = { label: tr("You"), cost: skill.at(-1)?.cost ?? 0 };
  const lines = [...levels, you]
    .sort((a, b) => a.cost - b.cost)
    .map((row) => {
      const { label, cost } = row;
      // A label that would cover the one above it moves down.
      const y = Math.max(yOf(cost), free);
      free = y + LABEL_HEIGHT;
      return `<g class="${row === you ? "you" : ""}"><path class="level" d="M${LEFT} ${yOf(cost)}H${RIGHT}"/>
      <text x="${LEFT - 5}" y="${y + 4}" text-anchor="end">${percentOf(cost, 2)}</text>
      <text x="${RIGHT + 8}" y="${y + 4}" text-anchor="start">${escaped(label)}</text></g>`;
    });
  const points = skill.map(({ games, cost }) => [xOf(games), yOf(cost)]);
  const [x, y] = points.at(-1) ?? [];
  const ends = [...new Set([first, last])].map(
    (games) =>
      `<text x="${xOf(games)}" y="${BOTTOM + 15}" text-anchor="${games === last ? "end" : "start"}">${escaped(tr("Game {number}", { number: games }))}</text>`,
  );
  const curve = `<path class="line" d="M${points.join("L")}"/><circle class="now" cx="${x}" cy="${y}" r="4"/>`;
  return [...lines, curve, ...ends].join("");
}

/** @param {Progress} progress */
export function skillChart(progress) {
  const { skill, levels } = progress;
  const key = encodeURIComponent(JSON.stringify([skill, levels]));
  const spoken = [{ label: tr("You"), cost: skill.at(-1)?.cost ?? 0 }, ...levels];
  return h(
    "figure.graph.skill",
    null,
    h("figcaption", null, tr("Chance of winning given away per decision")),
    h(
      "div",
      { role: "img", "aria-label": listOf(spoken.map(({ label, cost }) => `${label} ${percentOf(cost, 2)}`)) },
      svgPicture(key, "0 0 345 170", "", () => chartMarkup(progress)),
    ),
    h("p.key", null, h("span", null, h("span.line"), tr("You. The less you give away, the higher your line."))),
  );
}
