/** Shows the end of a round: every hand face up, and who pays. */
/** @import { Showdown } from "../protocol.js" */
/** @import { Child, Dialog, Options, UnreadShowdown } from "../types.js" */
import { namedCard, sortedCards, withCards } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { button, drawLives, pointsText } from "../shared/widgets.js";
import { tr, trn } from "../words.js";

/** @param {Showdown} result @param {string[]} players @param {Options} rules @param {number | null} [own] */
function shownHands(result, players, rules, own) {
  return result.scores.map((score, seat) => {
    if (!score) return null;
    const rest = sortedCards(result.hands[seat] ?? []).filter((code) => !score.cards.includes(code));
    const charge = result.charges[seat];
    // Translators: This player loses {count} lives or tokens. There is room for about 9 letters in all.
    const pays = charge && trn("Pays {count}", "Pays {count}", charge);
    const verdict = pays || (seat === result.knocker && tr("Knocked"));
    return h(
      "li.shown",
      { class: { pays: charge, own: seat === own, blitz: result.holders.includes(seat) } },
      h("bdi.name", null, players[seat]),
      h(
        ".cards",
        null,
        score.cards.map((code) => namedCard(code, true)),
        rest.map((code) => namedCard(code)),
      ),
      h("p.value", null, h("b", null, pointsText(score.value)), h("small", null, verdict)),
      drawLives(rules, result.lives[seat] ?? 0, result.out.includes(seat)),
    );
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
