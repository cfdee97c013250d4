/** Draws the ups and downs of a game, with the puzzles marked. */
/** @import { Point, Review } from "../protocol.js" */
import { escaped, svgPicture } from "../art/svg.js";
import { h } from "../shared/dom.js";
import { isLargePrint } from "../shared/large-print.js";
import { listOf, tr, trc } from "../words.js";

const [LEFT, TOP, BOTTOM] = [10, 18, 130];
const LABEL_SPACING = 29;
const MARK_SPACING = 18;

/** Returns a graph's width in its own units. With fewer units across the same screen, its labels are larger. */
export function graphWidth() {
  const rems = innerWidth / Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  return isLargePrint() ? Math.round(12 * Math.min(rems, 28)) : 340;
}

/**
 * Places the points so that each round is as wide as the next, however many decisions it had.
 * @param {Point[]} graph
 * @param {number} rounds
 * @param {number} right
 */
function xPositions(graph, rounds, right) {
  return graph.map(({ round }, at) => {
    const first = graph.findIndex((point) => point.round === round);
    const count = graph.map((point) => point.round).lastIndexOf(round) - first + 1;
    return LEFT + ((right - LEFT) * (round - 1 + (at - first + 1) / count)) / rounds;
  });
}

/**
 * Draws the puzzles' numbers. One that would cover another is moved towards the middle, on a line.
 * @param {number[][]} positions
 */
function puzzleMarks(positions) {
  /** @type {[number, number][]} */
  const taken = [];
  return positions.map(([x = 0, onCurve = 0], at) => {
    let y = onCurve;
    while (taken.some(([left, top]) => Math.hypot(left - x, top - y) < MARK_SPACING))
      y += onCurve > (TOP + BOTTOM) / 2 ? -2 : 2;
    taken.push([x, y]);
    return `<g class="mark"><path d="M${x} ${onCurve}V${y}"/>
      <circle cx="${x}" cy="${y}" r="8"/><text x="${x}" y="${y + 4}">${at + 1}</text></g>`;
  });
}

/** Writes the graph as SVG. @param {Review} review @param {number} right */
function graphMarkup({ graph, puzzles }, right) {
  const rounds = graph.at(-1)?.round || 1;
  /** @param {number} chance */
  const yOf = (chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const positions = xPositions(graph, rounds, right).map((x, at) => [x, yOf(graph[at]?.chance ?? 0)]);
  const levels = [0, graph[0]?.chance ?? 0, 1].map(
    (chance) => `<path class="level" d="M${LEFT} ${yOf(chance)}H${right}"/>`,
  );
  const ends = `<text class="end" x="${LEFT + 2}" y="${TOP - 5}">${escaped(trc("the top of a graph", "Win"))}</text>
    <text class="end" x="${LEFT + 2}" y="${BOTTOM - 3}">${escaped(trc("the bottom of a graph", "Loss"))}</text>`;
  const width = (right - LEFT) / rounds;
  const bands = Array.from({ length: rounds }, (_, at) => {
    const band = `<rect class="band" x="${LEFT + at * width}" y="${TOP}" width="${width}" height="${BOTTOM - TOP}"/>`;
    const label = `<text x="${LEFT + (at + 0.5) * width}" y="${BOTTOM + 15}">${at + 1}</text>`;
    return (at % 2 ? band : "") + (at % Math.ceil(LABEL_SPACING / width) ? "" : label);
  });
  const line = `M${positions.join("L")}`;
  const marked = puzzleMarks(puzzles.map(({ point }) => positions[point] ?? []));
  const curve = `<path class="area" d="${line}V${BOTTOM}H${LEFT}z"/><path class="line" d="${line}"/>`;
  return [...bands, ...levels, curve, ends, ...marked.reverse()].join("");
}

/** @type {WeakMap<Review, string>} */
const keys = new WeakMap();
let graphs = 0;

/** @param {Review} review @param {string} [whose] It names the player, unless that is the reader. */
export function chanceGraph(review, whose) {
  const key = keys.get(review) ?? `graph ${++graphs}`;
  keys.set(review, key);
  const width = graphWidth();
  const settled = review.graph.filter((point) => point.settled);
  const spoken = settled.slice(1).map(({ round, chance }, at) => {
    const change = chance - (settled[at]?.chance ?? 0);
    // Translators: A screen reader lists these three in place of a graph.
    if (!change) return tr("level in round {round}", { round });
    return change > 0 ? tr("up in round {round}", { round }) : tr("down in round {round}", { round });
  });
  return h(
    "figure.graph",
    null,
    h(
      "figcaption",
      null,
      whose
        ? tr("How the game went for {name}, round by round", { name: whose })
        : tr("How the game went, round by round"),
    ),
    h(
      "div",
      { role: "img", "aria-label": listOf(spoken) },
      svgPicture(`${key} ${width}`, `0 0 ${width} 150`, "", () => graphMarkup(review, width - 10)),
    ),
    review.puzzles.length > 0 &&
      h("p.key", null, h("span", null, h("span.mark", null, 1), tr("The costliest mistakes"))),
  );
}
