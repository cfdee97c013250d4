/** Draws the coach's advice, for a hint and for a puzzle. */
/** @import { Advice, Choice } from "../protocol.js" */
/** @import { Dialog, Options, View } from "../types.js" */
import { namedCard, sortedCards, withCards } from "../art/cards.js";
import { svgPicture } from "../art/svg.js";
import { h } from "../shared/dom.js";
import { button, hasTokens, panelDialog } from "../shared/widgets.js";
import { percentOf, tr, trc } from "../words.js";

/** @param {number} chance */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return `<${percentOf(0.01)}`;
  return chance > 0.995 && chance < 1 ? `>${percentOf(0.99)}` : percentOf(chance);
}

/** Draws the cards that a decision is about. @param {string[]} hand @param {string[]} faceUp */
export function positionCards(hand, faceUp) {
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
    group(tr("Your hand"), sortedCards(hand)),
    group(faceUp.length > 1 ? trc("the cards on the table", "Widow") : tr("Top discard"), faceUp),
  );
}

/** Draws a bar as SVG, because the page's security policy allows no style attribute. @param {number} share */
function meter(share) {
  const width = Math.round(100 * share);
  const bar = () => `<rect width="100" height="6" rx="1" opacity=".2"/><rect width="${width}" height="6" rx="1"/>`;
  return svgPicture(`meter ${width}`, "0 0 100 6", "meter", bar);
}

/** @param {Advice} advice */
export const bestMove = ({ choices, reasons }) =>
  h(
    ".best-move",
    null,
    h("p.move", null, h("small", null, tr("Best move"), " "), withCards(choices[0]?.label ?? "")),
    h("p", null, withCards(reasons.join(" "))),
  );

/**
 * Lists each move's chance of losing a life.
 * @param {Advice} advice
 * @param {Options} rules
 * @param {string} [played] It is the label of the move that was played.
 */
export function oddsTable({ choices }, rules, played) {
  /** @param {Choice} choice @param {number} at */
  const row = ({ label, paying, sound }, at) => {
    // Translators: These short tags mark moves in a list. A "sound" move is as good as the best.
    const note = at === 0 ? tr("Best") : label === played ? tr("You played") : sound && tr("Also sound");
    return h(
      "tr",
      { class: { sound } },
      h("th", { scope: "row" }, withCards(label), " ", note && h("span.tag", null, note)),
      h("td", null, percent(paying), meter(paying)),
    );
  };
  // Translators: This heads a narrow column of chances.
  const risk = hasTokens(rules) ? tr("Lose a token this round") : tr("Lose a life this round");
  const heads = [tr("Moves, best for the game first"), risk];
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

/**
 * Shows a hint for the position in `view`.
 * @param {Advice} advice @param {View} view @param {() => void} follow @param {() => void} close @returns {Dialog}
 */
export function hintDialog(advice, view, follow, close) {
  const faceUp = view.picked ? [] : view.rules.exchange === "pile" ? view.discards.slice(-1) : view.widow;
  const dialog = panelDialog(
    "hint",
    tr("Hint"),
    close,
    positionCards(view.hand, faceUp),
    bestMove(advice),
    h(".buttons", null, button(tr("Make this move"), follow, "primary")),
    oddsTable(advice, view.rules),
  );
  return { ...dialog, style: "panel-dialog advice" };
}
