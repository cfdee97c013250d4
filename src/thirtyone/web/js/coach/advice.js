/** Draws the coach's advice, for a hint and for a puzzle. */
/** @import { Advice, Choice } from "../protocol.js" */
/** @import { Dialog, Options, View } from "../types.js" */
import { namedCard, sortedCards, withCards } from "../art/cards.js";
import { panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { button, hasTokens } from "../shared/widgets.js";
import { percentOf, tr, trc, trn } from "../words.js";

/** @param {number} chance */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return `<${percentOf(0.01)}`;
  return chance > 0.995 && chance < 1 ? `>${percentOf(0.99)}` : percentOf(chance);
}

/** @param {string[]} hand @param {string[]} faceUp @param {string} [whose] It names a hand that is not the reader's. */
export function positionCards(hand, faceUp, whose) {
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
    group(whose ?? tr("Your hand"), sortedCards(hand)),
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
export const bestMove = ({ choices, reasons }) => explainedMove(tr("Best move"), choices[0]?.label ?? "", reasons);

/** @param {Advice} advice */
export const allChoices = ({ choices, other_takes }) => [...choices, ...other_takes];

/** Returns the figure that the moves are ranked by. @param {Choice} choice */
function behind({ sound, cost }) {
  if (sound) return trc("a move's chance of winning", "about as good");
  return cost < 0.001 ? trc("a move's chance of winning", "a little less") : `−${percentOf(cost, 1)}`;
}

/**
 * Lists the few moves that are worth comparing, and the rest when they are asked for.
 * @param {Advice} advice
 * @param {Options} rules
 * @param {string} [played] It is the label of the move that was played.
 */
export function oddsTable(advice, rules, played) {
  const choices = allChoices(advice);
  /** @param {Choice} choice @param {number} at */
  const row = (choice, at) =>
    h(
      "tr",
      { class: { sound: choice.sound, further: !choice.featured } },
      h(
        "th",
        { scope: "row" },
        withCards(choice.label),
        " ",
        // Translators: This short tag marks a move in a list.
        choice.label === played && h("span.tag", null, tr("Played")),
      ),
      h("td.winning", { "data-head": chance }, at ? behind(choice) : trc("a move's chance of winning", "best")),
      h("td", { "data-head": risk }, percent(choice.paying)),
    );
  // Translators: This heads a narrow column of chances.
  const risk = hasTokens(rules) ? tr("Lose a token this round") : tr("Lose a life this round");
  // Translators: This heads a narrow column, which says how far each move is behind the best.
  const chance = tr("Change in chance to win");
  const heads = [trc("a column of advice", "Move"), chance, risk];
  const head = h(
    "tr",
    null,
    heads.map((text) => h("th", { scope: "col" }, text)),
  );
  const further = choices.filter((choice) => !choice.featured).length;
  return h(
    ".odds",
    null,
    h("table", null, h("thead", null, head), h("tbody", null, choices.map(row))),
    further > 0 && h("details", null, h("summary", null, trn("One more move", "{count} more moves", further))),
  );
}

/** @param {Advice} advice @param {View} view @param {() => void} follow @param {() => void} close @returns {Dialog} */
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
