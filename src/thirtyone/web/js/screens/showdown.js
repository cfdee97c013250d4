/** Shows the end of a round: every hand face up, and who pays. */
/** @import { HandValue, Showdown } from "../protocol.js" */
/** @import { Child, Dialog, Options, UnreadShowdown } from "../types.js" */
import { namedCard, sortedCards, withCards } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { button, drawLives, pointsText } from "../shared/widgets.js";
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

/** @param {Showdown} result @param {string[]} players @param {Options} rules @param {number | null} [own] */
function shownHands(result, players, rules, own) {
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
    return shownHand(hand, { own: seat === own, blitz: result.holders.includes(seat) });
  });
}

/**
 * @param {Showdown} result
 * @param {{ players: string[], rules: Options, seat?: number | null }} game
 * @param {Child} subtitle
 * @param {Child} buttons
 * @param {() => void} close
 * @param {Child} [tips]
 * @returns {Dialog}
 */
export function showdownDialog(result, { players, rules, seat }, subtitle, buttons, close, tips) {
  const hands = shownHands(result, players, rules, seat).filter(Boolean);
  const style = `showdown hands-${hands.length} ${hands.length > 4 ? "crowded" : ""} ${result.holders.length ? "blitz" : ""}`;
  const content = h(
    ".showdown-body",
    { key: result.number },
    h("header", null, h("h2", { id: "dialog-title" }, result.headline), h("p", null, subtitle)),
    h("ul.hands", null, hands),
    h("div", { id: "verdict" }, h("p.verdict", null, withCards(result.lines.join(" "))), tips),
    h(".buttons", null, buttons),
  );
  return { key: `showdown ${result.number}`, style, content, close, sticky: true };
}

/**
 * @param {UnreadShowdown} unread
 * @param {() => void} done
 * @param {{ said?: Child, react?: Child }} [company] It has what someone has just said, and the button to answer with.
 */
export function unreadDialog({ result, view, lastMove }, done, { said, react } = {}) {
  const over = view.players.length - result.out.length === 1;
  const next = button(over ? tr("See who won") : tr("Next round"), done, "primary", {
    autofocus: true,
    "aria-describedby": "verdict",
  });
  const tips = view.guide?.tips
    .filter((tip) => tip.round === result.number)
    .map(({ text }) => h("p.tip", null, icon("hint"), h("span", null, withCards(text))));
  const subtitle = said ? h("b.said", null, said) : withCards(lastMove);
  return showdownDialog(result, view, subtitle, [next, react], done, tips);
}
