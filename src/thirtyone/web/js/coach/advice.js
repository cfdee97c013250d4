/** The coach's advice, as a hint and a puzzle both show it. */
/** @import { Advice, Choice } from "../types.js" */
import { namedCard, sorted, withCards } from "../art/cards.js";
import { picture } from "../art/svg.js";
import { h } from "../shared/dom.js";

/** @param {number} chance */
export const percent = (chance) =>
  chance > 0 && chance < 0.005 ? "<1%" : chance > 0.995 && chance < 1 ? ">99%" : `${Math.round(100 * chance)}%`;

/** The cards that a decision is about. @param {string[]} hand @param {string[]} faceUp */
export function position(hand, faceUp) {
  /** @param {string} title @param {string[]} cards */
  const group = (title, cards) =>
    cards.length > 0 &&
    h(
      "figure",
      null,
      h(
        ".cards",
        null,
        cards.map((code) => namedCard(code)),
      ),
      h("figcaption", null, title),
    );
  return h(
    ".position",
    null,
    group("Your hand", sorted(hand)),
    group(faceUp.length > 1 ? "Widow" : "Top discard", faceUp),
  );
}

/** A picture, because the page's policy allows no style attribute. @param {number} share */
function meter(share) {
  const width = Math.round(100 * share);
  const bar = () => `<rect width="100" height="6" rx="1" opacity=".2"/><rect width="${width}" height="6" rx="1"/>`;
  return picture(`meter ${width}`, "0 0 100 6", "meter", bar);
}

/** @param {Advice} advice */
export const bestMove = ({ choices, reasons }) =>
  h(
    ".best-move",
    null,
    h("p.move", null, h("small", null, "Best move "), withCards(choices[0]?.label ?? "")),
    h("p", null, withCards(reasons.join(" "))),
  );

/** @param {Advice} advice @param {string} life "token" or "life". @param {string} [played] The label of what was played. */
export function odds({ choices }, life, played) {
  /** @param {Choice} choice @param {number} at */
  const row = ({ label, paying, sound }, at) => {
    const note = at === 0 ? "Best" : label === played ? "You played" : sound && "Also sound";
    return h(
      "tr",
      { class: { sound } },
      h("th", { scope: "row" }, withCards(label), " ", note && h("span.tag", null, note)),
      h("td", null, percent(paying), meter(paying)),
    );
  };
  const heads = ["Moves, best for the game first", `Lose a ${life} this round`];
  return h(
    "table.odds",
    null,
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        heads.map((head) => h("th", { scope: "col" }, head)),
      ),
    ),
    h("tbody", null, choices.map(row)),
  );
}
