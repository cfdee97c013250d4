/** Draws the player's skill over time, beside the bots' levels. Better play is higher, so nothing given away is at the top. */
/** @import { Progress } from "../protocol.js" */
import { escaped, svgPicture } from "../art/svg.js";
import { graphWidth } from "../coach/graph.js";
import { h } from "../shared/dom.js";
import { listOf, percentOf, tr } from "../words.js";

const [TOP, BOTTOM] = [12, 150];
const [LINE_HEIGHT, NAMES_WIDTH] = [13, 68];
/** In a chart narrower than this, each figure goes under its name, and only the last game is labelled. */
const NARROW = 260;

/** Returns the chart's markup and its height. @param {Progress} progress @param {number} width */
function drawChart({ skill, levels }, width) {
  const narrow = width < NARROW;
  const [left, right] = [narrow ? 2 : 46, width - NAMES_WIDTH];
  const worst = 1.08 * Math.max(0.001, ...[...skill, ...levels].map((each) => each.cost));
  const [first, last] = [skill[0]?.games ?? 0, skill.at(-1)?.games ?? 0];
  /** The scale is that of the square root, or a weak player would squeeze the bots into one line. @param {number} cost */
  const yOf = (cost) => TOP + (BOTTOM - TOP) * Math.sqrt(cost / worst);
  /** @param {number} games */
  const xOf = (games) => (last > first ? left + ((right - left) * (games - first)) / (last - first) : right);
  let free = 0;
  const you = { label: tr("You"), cost: skill.at(-1)?.cost ?? 0 };
  const lines = [...levels, you]
    .sort((a, b) => a.cost - b.cost)
    .map((row) => {
      const { label, cost } = row;
      // A label that would cover the one above it moves down.
      const y = Math.max(yOf(cost), free);
      free = y + (narrow ? 2.2 : 1) * LINE_HEIGHT;
      const figureAt = narrow
        ? `x="${right + 8}" y="${y + 4 + LINE_HEIGHT}" text-anchor="start"`
        : `x="${left - 5}" y="${y + 4}" text-anchor="end"`;
      return `<g class="${row === you ? "you" : ""}"><path class="level" d="M${left} ${yOf(cost)}H${right}"/>
      <text ${figureAt}>${percentOf(cost, 2)}</text>
      <text x="${right + 8}" y="${y + 4}" text-anchor="start">${escaped(label)}</text></g>`;
    });
  const points = skill.map(({ games, cost }) => [xOf(games), yOf(cost)]);
  const [x, y] = points.at(-1) ?? [];
  const ends = [...new Set([narrow ? last : first, last])].map(
    (games) =>
      `<text x="${xOf(games)}" y="${BOTTOM + 15}" text-anchor="${games === last ? "end" : "start"}">${escaped(tr("Game {number}", { number: games }))}</text>`,
  );
  const curve = `<path class="line" d="M${points.join("L")}"/><circle class="now" cx="${x}" cy="${y}" r="4"/>`;
  return { markup: [...lines, curve, ...ends].join(""), height: Math.max(BOTTOM + 20, free) };
}

/** @param {Progress} progress */
export function skillChart(progress) {
  const { skill, levels } = progress;
  const width = graphWidth();
  const { markup, height } = drawChart(progress, width);
  const key = encodeURIComponent(JSON.stringify([skill, levels, width]));
  const spoken = [{ label: tr("You"), cost: skill.at(-1)?.cost ?? 0 }, ...levels];
  return h(
    "figure.graph.skill",
    null,
    h("figcaption", null, tr("Chance of winning given away per decision")),
    h(
      "div",
      { role: "img", "aria-label": listOf(spoken.map(({ label, cost }) => `${label} ${percentOf(cost, 2)}`)) },
      svgPicture(key, `0 0 ${width} ${height}`, "", () => markup),
    ),
    h("p.key", null, h("span", null, h("span.line"), tr("You. The less you give away, the higher your line."))),
  );
}
