/** Draws the places where cards lie: the stock, the discards, the widow and the hand. */
/** @import { Child } from "../types.js" */
/** @import { CardFace, Layout } from "./layout.js" */
/** @import { BoardIntents, BoardState } from "./state.js" */
import { card, cardName, namedCard } from "../art/cards.js";
import { h } from "../shared/dom.js";
import { avatar, pointsText } from "../shared/widgets.js";
import { tr, trc, trn } from "../words.js";
import { isPointedAt } from "./guide.js";
import { handPlace } from "./layout.js";
import {
  canPlay,
  handInOrder,
  isDiscarding,
  isMyTurn,
  maySwapNoMore,
  nextHolder,
  showsHandAtBottom,
  valueAfterTap,
} from "./state.js";

/**
 * Draws a place for a card, as a button. A pile's label says what its caption does, so only a card's is read out.
 * @param {{ place: string, label: string, playable: boolean, tap: () => void, code?: string, caption?: Child,
 *   classes?: Record<string, boolean> }} slot
 * @param {Child[]} cards
 */
function slot({ place, label, playable, tap, code, caption, classes }, ...cards) {
  const data = { "data-place": place, "data-code": code, "data-spot": code ? null : place };
  return h(
    "button.slot",
    {
      type: "button",
      key: code ?? place,
      ...data,
      class: { playable, ...classes },
      "aria-disabled": !playable,
      // Tab passes over cards that cannot be played, on the way to the moves.
      tabindex: code && !playable ? -1 : null,
      onclick: tap,
    },
    h("span.card-place", null, cards),
    h("span.visually-hidden", null, code && caption ? `${label}, ` : `${label} `),
    h("span.caption", { "aria-hidden": code ? null : true }, caption),
  );
}

/** @param {BoardState} state @param {number} worth @param {boolean} [discarding] */
export function valueCaption({ largePrint }, worth, discarding) {
  const value = pointsText(worth);
  const text = discarding
    ? // Translators: Discarding this card leaves a hand worth {value}. There is room for about 10 letters in all.
      tr("leaves {value}", { value })
    : // Translators: This swap makes a hand worth {value}. There is room for about 9 letters in all.
      tr("makes {value}", { value });
  // In large print there is room only for the number.
  return largePrint ? [h("span", { "aria-hidden": true }, `→${value}`), h("span.visually-hidden", null, text)] : text;
}

/** @param {"hand" | "widow"} place @param {string} code @param {boolean} counts @param {boolean} chosen */
function cardLabel(place, code, counts, chosen) {
  const card = cardName(code);
  if (place === "widow") return chosen ? tr("Widow: {card}, chosen", { card }) : tr("Widow: {card}", { card });
  // Translators: A screen reader says this of a card that counts towards the hand's value. {card} is its name.
  if (counts) return chosen ? tr("{card}, counts, chosen", { card }) : tr("{card}, counts", { card });
  return chosen ? tr("{card}, chosen", { card }) : card;
}

/** @param {CardFace | undefined} top @param {boolean} canTake */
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
  const maySwap = view.widow.length > 0 && isMyTurn(view) && !maySwapNoMore(view);
  const playable = !state.waiting && (discarding ? value !== undefined : maySwap);
  const caption = value === undefined ? "" : valueCaption(state, value, discarding);
  const label = discarding
    ? // Translators: A screen reader says this. {card} is the name of any card, with no article.
      tr("Discard the {card}", { card: cardName(code) })
    : cardLabel(place, code, counts, chosen);
  const picked = discarding && handInOrder(state).at(-1) === code;
  const classes = { counts, chosen, picked, pointed: isPointedAt(state, code) };
  return slot({ place, code, label, playable, classes, caption, tap: () => intents.tapCard(code) }, card(code));
}

/** Draws the cards on offer. @param {BoardState} state @param {Layout} layout @param {BoardIntents} intents */
export function centre(state, { cards }, intents) {
  if (cards.pile) return piles(state, cards.pile, intents);
  return cards.widow ? widow(state, cards.widow, intents) : h(".centre", { key: "empty" });
}

/** @param {BoardState} state @param {CardFace[]} pile @param {BoardIntents} intents */
function piles(state, pile, intents) {
  const { view, taking, largePrint } = state;
  const [canDraw, canTake] = [canPlay(state, "draw"), canPlay(state, "take")];
  // In large print these two are the only buttons for their moves, so their captions name them.
  const action = taking ? tr("Put back") : canTake && trc("move", "Take");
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
        caption: largePrint && canDraw ? trc("move", "Draw") : trn("{count} left", "{count} left", view.stock_size),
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
        caption: (largePrint && action) || tr("Discards"),
        classes: { pointed: isPointedAt(state, "pile") },
      },
      pile.slice(-2).map((code) => card(code)),
    ),
  );
}

/** @param {BoardState} state @param {CardFace[]} faces @param {BoardIntents} intents */
function widow(state, faces, intents) {
  const faceUp = faces.flatMap((code) => (code ? cardSlot(state, intents, "widow", code) : []));
  if (faceUp.length) return h(".centre.widow", { "data-spot": "widow" }, faceUp);
  return h(
    ".centre.widow",
    { role: "img", "aria-label": tr("The widow, face down"), "data-spot": "widow" },
    lying(faces),
  );
}

/** Draws cards that cannot be played. @param {CardFace[]} faces @param {string[]} [counting] */
const lying = (faces, counting = []) =>
  faces.map((face) => {
    const counts = counting.includes(face ?? "");
    const drawn = face ? namedCard(face, counts) : card(null);
    return h("span.slot", { key: face, class: { counts } }, h("span.card-place", null, drawn), h("span.caption"));
  });

/** @param {BoardState} state @param {Layout} layout @param {BoardIntents} intents */
export function hand(state, { bottom, cards }, intents) {
  const { view } = state;
  if (!showsHandAtBottom(view)) return h(".hand", null, h("p.aside", null, whyNoHand(state)));
  const faces = cards[handPlace(bottom)] ?? [];
  const attributes = {
    "data-spot": handPlace(bottom),
    role: "group",
    "aria-label": bottom === view.seat ? tr("Your hand") : view.players[bottom],
  };
  if (view.showdown || view.cut)
    return h(".hand", attributes, lying(faces, view.showdown?.result.scores[bottom]?.cards));
  if (view.hand.length)
    return h(
      ".hand",
      attributes,
      faces.map((code) => code && cardSlot(state, intents, "hand", code)),
    );
  const [next, label] = [nextHolder(state), tr("{name}'s hand, face down", { name: view.players[bottom] ?? "" })];
  const badge = next && h(".next-holder", null, avatar(next.name, next.id, next), h("bdi.name", null, next.name));
  return h(".hand.hidden-hand", { ...attributes, role: "img", "aria-label": label }, lying([null, null, null]), badge);
}

/** @param {BoardState} state */
function whyNoHand({ view, me, hasFreeSeat }) {
  if (view.seat !== null || view.shared.length) return tr("You are out of this game.");
  if (me?.seated) return tr("You are watching. You have a seat in the next game.");
  return hasFreeSeat
    ? tr("You are watching. Under Players you can take a free seat for the next game.")
    : tr("You are watching. Every seat is taken for the next game too.");
}
