/** The end of a round: every hand face up, and who pays. */
/** @import { Child, Dialog, Options, Showdown } from "../types.js" */
import { namedCard, sorted, withCards } from "../art/cards.js";
import { h } from "../shared/dom.js";
import { button, lives, points } from "../shared/widgets.js";
import { tipsFor } from "./guide.js";

/** @param {Showdown} result @param {string[]} players @param {Options} rules @param {number | null} [own] */
function shownHands(result, players, rules, own) {
  return result.scores.map((score, seat) => {
    if (!score) return null;
    const rest = sorted(result.hands[seat] ?? []).filter((code) => !score.cards.includes(code));
    const charge = result.charges[seat];
    const verdict = charge ? `Pays ${charge}` : seat === result.knocker ? "Knocked" : "";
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
      h("p.value", null, h("b", null, points(score.value)), h("small", null, verdict)),
      lives(rules, result.lives[seat] ?? 0, result.out.includes(seat)),
    );
  });
}

/**
 * @param {Showdown} result @param {{ players: string[], rules: Options, seat?: number | null }} game @param {Child} above
 * @param {Child} buttons @param {() => void} close @param {Child} [tips]
 * @returns {Dialog}
 */
export function handsDialog(result, { players, rules, seat }, above, buttons, close, tips) {
  const hands = shownHands(result, players, rules, seat).filter(Boolean);
  const style = `showdown hands-${hands.length} ${hands.length > 4 ? "crowded" : ""} ${result.holders.length ? "blitz" : ""}`;
  const content = h(
    ".showdown-body",
    { key: result.number },
    h("header", null, h("h2", { id: "dialog-title" }, result.headline), h("p", null, above)),
    h("ul.hands", null, hands),
    h("div", { id: "verdict" }, h("p.verdict", null, withCards(result.lines.join(" "))), tips),
    h(".buttons", null, buttons),
  );
  return { key: `showdown ${result.number}`, style, content, close, sticky: true };
}

/** @param {import("./session.js").Unread} unread @param {() => void} done */
export function showdown({ result, view, lastMove }, done) {
  const over = view.players.length - result.out.length === 1;
  const onward = button(over ? "See who won" : "Next round", done, "primary", {
    autofocus: true,
    "aria-describedby": "verdict",
  });
  return handsDialog(result, view, withCards(lastMove), onward, done, tipsFor(view, result.number));
}
