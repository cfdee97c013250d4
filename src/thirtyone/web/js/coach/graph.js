/** The chance of winning through a game, with the puzzles marked. */
/** @import { Point, Review } from "../types.js" */
import { picture } from "../art/svg.js";
import { h } from "../shared/dom.js";
import { percent } from "./advice.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [36, 330, 10, 130];
const MOST_LABELS = 10;
const MARK = 18;

/** Each round is as wide as the next, however many decisions it had. @param {Point[]} graph @param {number} rounds */
function across(graph, rounds) {
  return graph.map(({ round }, at) => {
    const first = graph.findIndex((point) => point.round === round);
    const count = graph.findLastIndex((point) => point.round === round) - first + 1;
    return LEFT + ((RIGHT - LEFT) * (round - 1 + (at - first + 1) / count)) / rounds;
  });
}

/** A mark that would cover another stands off on a stalk, towards the middle. @param {number[][]} spots */
function marks(spots) {
  /** @type {[number, number][]} */
  const taken = [];
  return spots.map(([x = 0, foot = 0], at) => {
    let y = foot;
    while (taken.some(([left, top]) => Math.hypot(left - x, top - y) < MARK)) y += foot > (TOP + BOTTOM) / 2 ? -2 : 2;
    taken.push([x, y]);
    return `<g class="mark"><path d="M${x} ${foot}V${y}"/>
      <circle cx="${x}" cy="${y}" r="8"/><text x="${x}" y="${y + 4}">${at + 1}</text></g>`;
  });
}

/** Only numbers go into this markup. @param {Review} review */
function drawing({ graph, puzzles }) {
  const rounds = graph.at(-1)?.round || 1;
  /** @param {number} chance */
  const up = (chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const spots = across(graph, rounds).map((x, at) => [x, up(graph[at]?.chance ?? 0)]);
  const levels = [0, 0.5, 1].map(
    (chance) => `<path class="level" d="M${LEFT} ${up(chance)}H${RIGHT}"/>
      <text x="${LEFT - 5}" y="${up(chance) + 4}" text-anchor="end">${100 * chance}%</text>`,
  );
  const width = (RIGHT - LEFT) / rounds;
  const bands = Array.from({ length: rounds }, (_, at) => {
    const band = `<rect class="band" x="${LEFT + at * width}" y="${TOP}" width="${width}" height="${BOTTOM - TOP}"/>`;
    const label = `<text x="${LEFT + (at + 0.5) * width}" y="${BOTTOM + 15}">${at + 1}</text>`;
    return (at % 2 ? band : "") + (at % Math.ceil(rounds / MOST_LABELS) ? "" : label);
  });
  const line = `M${spots.join("L")}`;
  const marked = marks(puzzles.map(({ point }) => spots[point] ?? []));
  const curve = `<path class="area" d="${line}V${BOTTOM}H${LEFT}z"/><path class="line" d="${line}"/>`;
  return [...bands, ...levels, curve, ...marked.reverse()].join("");
}

/** @param {Review} review @param {string} key Tells one review from another. */
export function graph(review, key) {
  const told = review.graph
    .filter((point) => point.settled)
    .map(({ round, chance }) => `${round ? `after round ${round}` : "At the start"} ${percent(chance)}`);
  return h(
    "figure.graph",
    null,
    h("figcaption", null, "Your chance of winning, round by round"),
    h(
      "div",
      { role: "img", "aria-label": told.join(", ") },
      picture(key, "0 0 340 150", "", () => drawing(review)),
    ),
  );
}
