/** Draws the places where cards lie: the stock, the discards, the widow and the hand. */
/** @import { Child } from "../types.js" */
/** @import { BoardIntents, BoardState } from "./state.js" */
import { card, cardName } from "../art/cards.js";
import { h } from "../shared/dom.js";
import { avatar, pointsText } from "../shared/widgets.js";
import { tr, trn } from "../words.js";
import { isPointedAt } from "./guide.js";
import { canPlay, handInOrder, isDiscarding, isMyTurn, nextHolder, ownSeat, valueAfterTap } from "./state.js";

/**
 * Draws a place for a card, as a button. A pile's label says what its caption does, so only a card's is read out.
 * @param {{ place: string, label: string, playable: boolean, tap: () => void, code?: string, caption?: Child,
 *   classes?: Record<string, boolean> }} slot
 * @param {Child[]} cards
 */
function slot({ place, label, playable, tap, code, caption, classes }, ...cards) {
  const attributes = { key: code ?? place, "data-place": place, "data-code": code, class: { playable, ...classes } };
  return h(
    "button.slot",
    { type: "button", ...attributes, "aria-disabled": !playable, onclick: tap },
    h("span.card-place", null, cards),
    h("span.visually-hidden", null, `${label} `),
    h("span.caption", { "aria-hidden": code ? null : true }, caption),
  );
}

/** @param {number} worth @param {boolean} [discarding] */
export function valueCaption(worth, discarding) {
  const value = pointsText(worth);
  // Translators: Discarding this card leaves a hand worth {value}. There is room for about 10 letters in all.
  if (discarding) return tr("leaves {value}", { value });
  // Translators: This swap makes a hand worth {value}. There is room for about 9 letters in all.
  return tr("makes {value}", { value });
}

/** @param {"hand" | "widow"} place @param {string} code @param {boolean} counts @param {boolean} chosen */
function cardLabel(place, code, counts, chosen) {
  const card = cardName(code);
  if (place === "widow") return chosen ? tr("Widow: {card}, chosen", { card }) : tr("Widow: {card}", { card });
  // Translators: A screen reader says this of a card that counts towards the hand's value. {card} is its name.
  if (counts) return chosen ? tr("{card}, counts, chosen", { card }) : tr("{card}, counts", { card });
  return chosen ? tr("{card}, chosen", { card }) : card;
}

/** @param {string | undefined} top @param {boolean} canTake */
function pileLabel(top, canTake) {
  if (!top) return tr("Nothing on top of the discards");
  const card = cardName(top);
  return canTake
    ? tr("Take the {card} on top of the discards", { card })
    : tr("The {card} on top of the discards", { card });
}

/** @param {BoardState} state @param {BoardIntents} intents @param {"hand" | "widow"} place @param {string} code */
function cardSlot(state, intents, place, code) {
  const { view } = state;
  const [value, chosen, discarding] = [valueAfterTap(state, code), state.chosen === code, isDiscarding(state)];
  const counts = !discarding && Boolean(view.score?.cards.includes(code));
  const playable = !state.waiting && (discarding ? value !== undefined : view.widow.length > 0 && isMyTurn(view));
  const caption = value === undefined ? "" : valueCaption(value, discarding);
  const label = discarding
    ? // Translators: A screen reader says this. {card} is the name of any card, with no article.
      tr("Discard the {card}", { card: cardName(code) })
    : cardLabel(place, code, counts, chosen);
  const picked = discarding && handInOrder(state).at(-1) === code;
  const classes = { counts, chosen, picked, pointed: isPointedAt(state, code) };
  return slot({ place, code, label, playable, classes, caption, tap: () => intents.tapCard(code) }, card(code));
}

/** Draws the stock and the discards. @param {BoardState} state @param {BoardIntents} intents */
export function piles(state, intents) {
  const { view, taking } = state;
  const [canDraw, canTake] = [canPlay(state, "draw"), canPlay(state, "take")];
  const pile = view.discards.slice(0, taking ? -1 : undefined);
  return h(
    ".centre",
    null,
    slot(
      {
        place: "stock",
        label: canDraw
          ? trn("Draw from the stock, {count} left", "Draw from the stock, {count} left", view.stock_size)
          : trn("Stock, {count} left", "Stock, {count} left", view.stock_size),
        playable: canDraw,
        tap: () => intents.move("draw"),
        caption: trn("{count} left", "{count} left", view.stock_size),
        classes: { thick: view.stock_size > 1, pointed: isPointedAt(state, "stock") },
      },
      view.stock_size > 0 && card(null),
    ),
    slot(
      {
        place: "pile",
        label: taking ? tr("Put the card back on the discards") : pileLabel(pile.at(-1), canTake),
        playable: canTake || (taking && !state.waiting),
        tap: () => intents.tapPile(),
        // Translators: This is a noun, under the discard pile. There is room for about 10 letters.
        caption: tr("Discards"),
        classes: { pointed: isPointedAt(state, "pile") },
      },
      pile.slice(-2).map((code) => card(code)),
    ),
  );
}

/** @param {BoardState} state @param {BoardIntents} intents */
export function widow(state, intents) {
  const faceUp = state.view.widow.map((code) => cardSlot(state, intents, "widow", code));
  if (faceUp.length) return h(".centre.widow", null, faceUp);
  return h(".centre.widow", { role: "img", "aria-label": tr("The widow, face down") }, faceDown());
}

const faceDown = () =>
  [0, 1, 2].map(() => h("span.slot", null, h("span.card-place", null, card(null)), h("span.caption")));

/** @param {BoardState} state @param {BoardIntents} intents */
export function hand(state, intents) {
  const { view } = state;
  const next = nextHolder(state);
  if (view.hand.length) {
    const cards = handInOrder(state).map((code) => cardSlot(state, intents, "hand", code));
    return h(".hand", { role: "group", "aria-label": tr("Your hand") }, cards);
  }
  if (view.shared.some((seat) => !view.out.includes(seat))) {
    const label = tr("{name}'s hand, face down", { name: view.players[ownSeat(view)] ?? "" });
    const badge = next && h(".next-holder", null, avatar(next.name, next.id, next), h("bdi.name", null, next.name));
    return h(".hand.hidden-hand", { role: "img", "aria-label": label }, faceDown(), badge);
  }
  return h(".hand", null, h("p.aside", null, whyNoHand(state)));
}

/** @param {BoardState} state */
function whyNoHand({ view, me, hasFreeSeat }) {
  if (view.seat !== null || view.shared.length) return tr("You are out of this game.");
  if (me?.seated) return tr("You are watching. You have a seat in the next game.");
  return hasFreeSeat
    ? tr("You are watching. Under Players you can take a free seat for the next game.")
    : tr("You are watching. Every seat is taken for the next game too.");
}
