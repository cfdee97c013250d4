/** Lists hands face up, with who pays, for a replay and for a score sheet's check of the cards. */
/** @import { HandValue, Showdown } from "../protocol.js" */
/** @import { Child, Dialog, Options } from "../types.js" */
import { namedCard, sortedCards, withCards } from "../art/cards.js";
import { h } from "../shared/dom.js";
import { drawLives, pointsText } from "../shared/widgets.js";
import { tr, trn } from "../words.js";

/**
 * @param {{ name: string | undefined, cards: string[], score: HandValue, charge: number, knocked: boolean, lives: Child }} hand
 * @param {Record<string, boolean>} classes
 */
export function shownHand({ name, cards, score, charge, knocked, lives }, classes) {
  // Translators: This player loses {count} lives or tokens. There is room for about 9 letters in all.
  const verdict = charge ? trn("Pays {count}", "Pays {count}", charge) : knocked && tr("Knocked");
  const faces = cards.map((code) => namedCard(code, score.cards.includes(code)));
  return h(
    "li.shown",
    { class: { pays: charge, ...classes } },
    h("bdi.name", null, name),
    h(".cards", null, faces),
    h("p.value", null, h("b", null, pointsText(score.value)), h("small", null, verdict)),
    lives,
  );
}

/** @param {Showdown} result @param {string[]} players @param {Options} rules */
function shownHands(result, players, rules) {
  return result.scores.map((score, seat) => {
    if (!score) return null;
    const rest = sortedCards(result.hands[seat] ?? []).filter((code) => !score.cards.includes(code));
    const hand = {
      name: players[seat],
      cards: [...score.cards, ...rest],
      score,
      charge: result.charges[seat] ?? 0,
      knocked: seat === result.knocker,
      lives: drawLives(rules, result.lives[seat] ?? 0, result.out.includes(seat)),
    };
    return shownHand(hand, { blitz: result.holders.includes(seat) });
  });
}

/**
 * @param {Showdown} result
 * @param {{ players: string[], rules: Options }} game
 * @param {Child} subtitle
 * @param {Child} buttons
 * @param {() => void} close
 * @returns {Dialog}
 */
export function showdownDialog(result, { players, rules }, subtitle, buttons, close) {
  const hands = shownHands(result, players, rules).filter(Boolean);
  const style = `showdown ${hands.length > 4 ? "crowded" : ""} ${result.holders.length ? "blitz" : ""}`;
  const content = h(
    ".showdown-body",
    { key: result.number },
    h("header", null, h("h2", { id: "dialog-title" }, result.headline), h("p", null, subtitle)),
    h("ul.hands", null, hands),
    h("p.verdict", { id: "verdict" }, withCards(result.lines.join(" "))),
    h(".buttons", null, buttons),
  );
  return { key: `showdown ${result.number}`, style, content, close, sticky: true };
}
