/** Where each card lies, and what moves between two such layouts. These are pure functions, with no DOM. */
/** @import { Scene } from "./scenes.js" */
import { sortedCards } from "../art/cards.js";
import { handInOrder, ownSeat, shownValue, showsHandAtBottom } from "./state.js";

/** A card's code, or null for one that the reader does not know. @typedef {string | null} CardFace */
/** A place is "stock", "pile", "widow" or, for a hand, "seat 3". @typedef {{ place: string, at: number }} Spot */
/** A card that turns over where it lies has no `from`. @typedef {{ face: CardFace, from: Spot | null, to: Spot }} Flight */
/**
 * @typedef {object} Layout
 * @property {number} bottom The seat that is drawn by the hand.
 * @property {[left: number[], opposite: number[], right: number[]]} sides The other seats, clockwise.
 * @property {Record<string, CardFace[]>} cards By place. The stock is left out, as it has only backs.
 * @property {string[]} faceDown The hands that show only backs, even of cards that the reader has seen go there.
 * @property {number[]} lives
 */

/** How many sit on each side, by the number of opponents. The rest sit opposite. */
const SEATS_A_SIDE = [0, 0, 0, 1, 1, 1, 2, 2, 2];
/** @type {Spot} */
const STOCK = { place: "stock", at: 0 };

/** @param {number} seat */
export const handPlace = (seat) => `seat ${seat}`;

/**
 * @param {Scene} view @param {boolean} [taking] The top discard is shown in the hand.
 * @param {boolean} [showsKnownCards] @returns {Layout}
 */
export function layout(view, taking = false, showsKnownCards = true) {
  const [bottom, count] = [ownSeat(view), view.players.length];
  const others = view.players.slice(1).map((_, at) => (bottom + 1 + at) % count);
  const side = SEATS_A_SIDE[others.length] ?? 2;
  const hands = view.players.map((_, seat) => [handPlace(seat), handOf(view, seat, taking)]);
  return {
    bottom,
    sides: [others.slice(0, side), others.slice(side, others.length - side), others.slice(others.length - side)],
    cards: { ...Object.fromEntries(hands), ...onOffer(view, taking) },
    faceDown: view.players.flatMap((_, seat) => (showsFaces(view, seat, showsKnownCards) ? [] : handPlace(seat))),
    lives: view.lives,
  };
}

/** @param {Scene} view @param {number} seat @param {boolean} showsKnownCards */
function showsFaces(view, seat, showsKnownCards) {
  if (view.showdown || view.cut) return true;
  if (seat === ownSeat(view) && showsHandAtBottom(view)) return seat === view.seat;
  return shownValue(view, seat) > 0 || (showsKnownCards && !view.guide?.lesson);
}

/** @param {Scene} view @param {boolean} taking @returns {Layout["cards"]} */
function onOffer({ cut, showdown, rules, discards, widow }, taking) {
  if (cut || showdown) return {};
  if (rules.exchange === "pile") return { pile: taking ? discards.slice(0, -1) : discards };
  return { widow: widow.length ? widow : [null, null, null] };
}

/** @param {Scene} view @param {number} seat @param {boolean} taking @returns {CardFace[]} */
function handOf(view, seat, taking) {
  if (view.cut) return [view.cut[seat] ?? null];
  if (view.out.includes(seat) && !view.showdown?.result.scores[seat]) return [];
  if (seat === view.seat) return handInOrder({ view, taking });
  if (view.showdown?.turned.includes(seat)) {
    const { hands, scores } = view.showdown.result;
    return [...new Set([...(scores[seat]?.cards ?? []), ...sortedCards(hands[seat] ?? [])])];
  }
  const known = view.showdown ? [] : sortedCards(view.known[seat] ?? []);
  return Array.from({ length: seat === view.turn && view.phase === "discard" ? 4 : 3 }, (_, at) => known[at] ?? null);
}

/** @typedef {Spot & { face: CardFace }} Lying */

/** @param {Layout["cards"]} cards @returns {Lying[]} */
const allCards = (cards) =>
  Object.entries(cards).flatMap(([place, faces]) => faces.map((face, at) => ({ face, place, at })));

/** @type {((from: Lying, to: Lying) => boolean)[]} */
const SAME_CARD_IF = [
  (from, to) => from.face !== null && from.face === to.face,
  (from, to) => from.place === to.place && from.face === null && to.face === null,
  // A hidden card that is laid down, or a card that goes into a hidden hand.
  (from, to) => from.place === to.place && (from.face === null || to.face === null),
  (from, to) => from.face === null || to.face === null,
];

/**
 * Returns the cards that move, and the seats that pay, with one entry for each life. A card that comes from nowhere
 * comes from the stock, and one that leaves the middle of the table goes back there.
 * @param {Layout | null} before Null for an empty table. @param {Layout} after
 */
export function difference(before, after) {
  const [leaving, arriving] = [new Set(allCards(before?.cards ?? {})), new Set(allCards(after.cards))];
  /** @type {Flight[]} */
  const flights = [];
  for (const isSame of SAME_CARD_IF) {
    for (const to of arriving) {
      const from = [...leaving].find((each) => isSame(each, to));
      if (!from) continue;
      leaving.delete(from);
      arriving.delete(to);
      // A hand that is face down must not be seen to be sorted.
      if (from.place === to.place && after.faceDown.includes(to.place)) continue;
      // A card's face is shown in flight only if it shows where it lands, so covering a hand never flashes it.
      if (from.place !== to.place) flights.push({ face: to.face, from: spotOf(from), to: spotOf(to) });
      else if (to.face && !from.face) flights.push({ face: to.face, from: null, to: spotOf(to) });
      else if (to.face && from.at !== to.at) flights.push({ face: to.face, from: spotOf(from), to: spotOf(to) });
    }
  }
  // They are dealt round the table, one card at a time.
  for (const to of [...arriving].sort((a, b) => a.at - b.at))
    flights.push({ face: to.face, from: STOCK, to: spotOf(to) });
  const swept = [...leaving].filter(({ place }) => place in after.cards && !place.startsWith("seat"));
  for (const from of swept.slice(-4)) flights.push({ face: null, from: spotOf(from), to: STOCK });
  const paid = after.lives.flatMap((left, seat) => Array(Math.max(0, (before?.lives[seat] ?? 0) - left)).fill(seat));
  return { flights, paid: /** @type {number[]} */ (paid) };
}

/** @param {Lying} card @returns {Spot} */
const spotOf = ({ place, at }) => ({ place, at });
