/** Draws the players round the table. */
/** @import { TableMember } from "../protocol.js" */
/** @import { View } from "../types.js" */
/** @import { BoardState } from "./state.js" */
import { card, cardName, indexCard, sortedCards } from "../art/cards.js";
import { h } from "../shared/dom.js";
import { avatar, dealerTag, drawLives, reactionBubble } from "../shared/widgets.js";
import { listOf, tr } from "../words.js";
import { ownSeat } from "./state.js";

/** Says how many sit on each side, by the number of opponents. The rest sit opposite. */
const SEATS_A_SIDE = [0, 0, 0, 1, 1, 1, 2, 2, 2];

/** @param {View} view @param {number} seat @param {TableMember | undefined} member */
function statusFlag(view, seat, member) {
  if (view.out.includes(seat)) return null;
  // Translators: This marks the player who knocked. There is room for about 10 letters.
  if (seat === view.knocker) return h("span.flag.knocked", null, tr("Knocked"));
  // Translators: A bot has taken over this seat. There is room for about 12 letters.
  if (member?.stand_in || (member?.gone && !member.bot)) return h("span.flag", null, tr("Bot plays"));
  // Translators: This player is not connected. There is room for about 12 letters.
  return member && !member.bot && !member.here && h("span.flag", null, tr("Away"));
}

/** Draws a seat's cards, with those face up that everyone saw it take. @param {BoardState} state @param {number} seat */
function heldCards({ view, showsKnownCards }, seat) {
  const drawnLarge = seat === view.seat || (view.shared.length > 0 && seat === ownSeat(view));
  const count = drawnLarge || view.out.includes(seat) ? 0 : seat === view.turn && view.phase === "discard" ? 4 : 3;
  const known = count && showsKnownCards && !view.guide?.lesson ? sortedCards(view.known[seat] ?? []) : [];
  const cards = Array.from({ length: count }, (_, at) => (known[at] ? indexCard(known[at]) : card(null)));
  // Translators: A screen reader says this of the cards that everyone saw a player take.
  const label = known.length ? tr("Holds {cards}", { cards: listOf(known.map(cardName)) }) : null;
  return h("span.held", { class: { open: label }, role: label && "img", "aria-label": label }, cards);
}

/** @param {BoardState} state @param {number} seat */
export function drawSeat(state, seat) {
  const { view, members, levelNames, reactions } = state;
  const [member, name, out] = [members[seat], view.players[seat] ?? "", view.out.includes(seat)];
  return h(
    ".seat",
    { key: seat, "data-seat": seat, role: "group", "aria-label": name, class: { turn: seat === view.turn, out } },
    h(".portrait", null, heldCards(state, seat), avatar(name, member?.id ?? seat, member)),
    h(".who", null, h("bdi.name", null, name), member?.bot && h("small.level", null, levelNames[member.bot])),
    drawLives(view.rules, view.lives[seat] ?? 0, out),
    seat === view.dealer && dealerTag(),
    statusFlag(view, seat, member),
    reactionBubble(reactions.find(({ sent }) => sent.member === member?.id)?.sent),
    // Translators: A screen reader says this of the seat whose turn it is.
    seat === view.turn && h("span.visually-hidden", null, tr("To play")),
  );
}

/** Draws everyone but the seat at the bottom, clockwise from its left. @param {BoardState} state */
export function opponents(state) {
  const { view } = state;
  const count = view.players.length;
  const seats = view.players.slice(1).map((_, at) => drawSeat(state, (ownSeat(view) + 1 + at) % count));
  const side = SEATS_A_SIDE[seats.length] ?? 2;
  return [
    h(".side.left", null, seats.slice(0, side)),
    h(".opposite", null, seats.slice(side, seats.length - side)),
    h(".side.right", null, seats.slice(seats.length - side)),
  ];
}
