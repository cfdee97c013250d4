/** Draws the coach's advice, for a hint and for a puzzle. */
/** @import { Advice, Choice } from "../protocol.js" */
/** @import { Dialog, Options, View } from "../types.js" */
import { namedCard, sortedCards, withCards } from "../art/cards.js";
import { panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { button, hasTokens } from "../shared/widgets.js";
import { percentOf, tr, trc } from "../words.js";

/** @param {string[]} hand @param {string[]} faceUp */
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

/** @param {string} title @param {string} label @param {string[]} paragraphs */
export const explainedMove = (title, label, paragraphs, style = ".best-move") =>
  h(
    style,
    null,
    h("p.move", null, h("small", null, title, " "), withCards(label)),
    paragraphs.map((text) => h("p", null, withCards(text))),
  );

/** @param {Advice} advice */
export const advisedMove = ({ summary, reasons }) => explainedMove(tr("The coach's move"), summary, reasons);

/** @param {Advice} advice */
const allChoices = ({ choices, other_takes }) => [...choices, ...other_takes];

/** @param {Choice} choice @param {number} at */
function rating({ sound }, at) {
  if (!at) return trc("a move in a hint", "advised");
  return sound ? trc("a move in a hint", "good too") : trc("a move in a hint", "worse");
}

/**
 * Lists the few moves that are worth comparing.
 * @param {Advice} advice
 * @param {Options} rules
 * @param {string | null} [played] It is the label of the move that was played.
 * @param {Choice[]} [tried] These are listed too.
 */
export function oddsTable(advice, rules, played, tried = []) {
  const featured = allChoices(advice).filter((choice) => choice.featured);
  const choices = [...featured, ...tried.filter(({ label }) => featured.every((each) => each.label !== label))];
  /** @param {Choice} choice @param {number} at */
  const row = (choice, at) =>
    h(
      "tr",
      { class: { sound: choice.sound } },
      h(
        "th",
        { scope: "row" },
        withCards(choice.label),
        " ",
        // Translators: This short tag marks a move in a list.
        choice.label === played && h("span.tag", null, tr("Played")),
      ),
      h("td", { "data-head": risk }, percentOf(choice.paying)),
      h("td.rating", { "data-head": verdict }, rating(choice, at)),
    );
  // Translators: This heads a narrow column of chances.
  const risk = hasTokens(rules) ? tr("Lose a token this round") : tr("Lose a life this round");
  // Translators: This heads a narrow column of words such as "advised" and "worse".
  const verdict = trc("a column of advice", "Verdict");
  const head = h(
    "tr",
    null,
    [trc("a column of advice", "Move"), risk, verdict].map((text) => h("th", { scope: "col" }, text)),
  );
  return h(".odds", null, h("table", null, h("thead", null, head), h("tbody", null, choices.map(row))));
}

/** @param {Advice} advice @param {View} view @param {() => void} follow @param {() => void} close @returns {Dialog} */
export function hintDialog(advice, view, follow, close) {
  const faceUp = view.picked ? [] : view.rules.exchange === "pile" ? view.discards.slice(-1) : view.widow;
  const dialog = panelDialog(
    "hint",
    tr("Why?"),
    close,
    positionCards(view.hand, faceUp),
    advisedMove(advice),
    h(".buttons", null, button(tr("Make this move"), follow, "primary")),
    oddsTable(advice, view.rules),
  );
  return { ...dialog, style: "panel-dialog advice" };
}
