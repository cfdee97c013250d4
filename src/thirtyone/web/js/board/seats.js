/** Draws the players round the table. */
/** @import { TableMember } from "../protocol.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Scene } from "./scenes.js" */
/** @import { BoardIntents, BoardState } from "./state.js" */
import { card, cardName, indexCard } from "../art/cards.js";
import { h } from "../shared/dom.js";
import { avatar, dealerTag, drawLives, faceButton, pointsText, reactionBubble } from "../shared/widgets.js";
import { listOf, tr, trn } from "../words.js";
import { handPlace } from "./layout.js";
import { moodOf } from "./moods.js";
import { passIsFinal, shownValue, showsHandAtBottom } from "./state.js";

/** After a knock the others have no more turns either, which needs no flag. @param {Scene} view @param {number} seat */
const stands = (view, seat) => passIsFinal(view.rules) && view.standing.includes(seat) && !shownValue(view, seat);

/** @param {Scene} view @param {number} seat @param {TableMember | undefined} member */
function statusFlag(view, seat, member) {
  const charge = view.showdown?.settled && view.showdown.result.charges[seat];
  // Translators: This player loses {count} lives or tokens. There is room for about 9 letters in all.
  if (charge) return h("span.flag.paying", null, trn("Pays {count}", "Pays {count}", charge));
  if (view.out.includes(seat)) return null;
  if (!view.showdown && shownValue(view, seat)) return h("span.flag.shows", null, `${shownValue(view, seat)}!`);
  // Translators: This marks the player who knocked. There is room for about 10 letters.
  if (seat === view.knocker) return h("span.flag.knocked", null, tr("Knocked"));
  if (view.showdown) return null;
  // Translators: This player has passed for the rest of the round. There is room for about 10 letters.
  if (stands(view, seat)) return h("span.flag.knocked", null, tr("Stands"));
  // Translators: A bot has taken over this seat. There is room for about 12 letters.
  if (member?.stand_in || (member?.gone && !member.bot)) return h("span.flag", null, tr("Bot plays"));
  // Translators: This player is not connected. There is room for about 12 letters.
  if (member && !member.bot && !member.here) return h("span.flag", null, tr("Away"));
  // Translators: This player has swapped all three, and may swap no more. There is room for about 12 letters.
  return view.swapped_all.includes(seat) && h("span.flag", null, tr("No swaps"));
}

/** Draws a seat's cards, unless they lie large at the bottom. @param {BoardState} state @param {Layout} layout @param {number} seat */
function heldCards({ view }, { cards, bottom, faceDown }, seat) {
  if (seat === bottom && showsHandAtBottom(view)) return h("span.held");
  const open = !faceDown.includes(handPlace(seat));
  const faces = (cards[handPlace(seat)] ?? []).map((face) => (open ? face : null));
  const counting = view.showdown?.result.scores[seat]?.cards;
  const drawn = faces.map((face) =>
    face ? indexCard(face, { class: { spare: counting && !counting.includes(face) } }) : card(null),
  );
  const named = faces.flatMap((face) => (face ? cardName(face) : []));
  // Translators: A screen reader says this of the cards that everyone saw a player take.
  const label = named.length ? tr("Holds {cards}", { cards: listOf(named) }) : null;
  const attributes = { class: { open: label }, role: label && "img", "aria-label": label };
  return h("span.held", { "data-spot": handPlace(seat), ...attributes }, drawn);
}

/** @param {BoardState} state @param {Layout} layout @param {number} seat @param {BoardIntents} [intents] */
export function drawSeat(state, layout, seat, intents) {
  const { view, members, levelNames, reactions } = state;
  const { showdown } = view;
  const [member, name, out] = [members[seat], view.players[seat] ?? "", view.out.includes(seat)];
  const score = showdown?.result.scores[seat];
  const turned = score && showdown.turned.includes(seat);
  const classes = {
    turn: seat === view.turn,
    closed: seat === view.knocker || stands(view, seat),
    "no-swaps": view.swapped_all.includes(seat),
    out: out && !score,
    away: member && !member.bot && (!member.here || member.stand_in),
    showing: score,
    pays: showdown?.settled && showdown.result.charges[seat],
    holds: showdown ? turned && showdown.result.holders.includes(seat) : shownValue(view, seat),
  };
  const beside = turned
    ? h("b.total", null, pointsText(score.value))
    : !showdown && member?.bot && !member.character && h("small.level", null, levelNames[member.bot]);
  return h(
    ".seat",
    { key: seat, "data-seat": seat, role: "group", "aria-label": name, class: classes },
    h(".portrait", null, heldCards(state, layout, seat), avatar(name, member?.id ?? seat, member, moodOf(view, seat))),
    h(".who", null, h("bdi.name", null, name), beside),
    drawLives(
      view.rules,
      view.lives[seat] ?? 0,
      out,
      state.largePrint && !showdown && seat !== layout.bottom && view.players.length > 5,
    ),
    seat === view.dealer && !showdown && dealerTag(),
    statusFlag(view, seat, member),
    reactionBubble(reactions.find(({ sent }) => sent.member === member?.id)?.sent),
    // Translators: A screen reader says this of the seat whose turn it is.
    seat === view.turn && h("span.visually-hidden", null, tr("To play")),
    intents && member?.character && !showdown && aboutButton(name, member.character, intents),
  );
}

/** The keyboard reaches this through the list of players, so that no seat lies between it and the cards. @param {string} name @param {string} character @param {BoardIntents} intents */
const aboutButton = (name, character, intents) =>
  faceButton(null, tr("About {name}", { name }), () => intents.openDialog(`about ${character}`), { tabindex: -1 });

/** @param {BoardState} state @param {Layout} layout @param {BoardIntents} intents */
export function opponents(state, layout, intents) {
  const [left, opposite, right] = layout.sides.map((seats) =>
    seats.map((seat) => drawSeat(state, layout, seat, intents)),
  );
  return h(
    ".opponents",
    null,
    h(".side.left", null, left),
    h(".opposite", null, opposite),
    h(".side.right", null, right),
  );
}
