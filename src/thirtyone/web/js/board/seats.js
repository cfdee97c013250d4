/** Draws the players round the table. */
/** @import { TableMember } from "../protocol.js" */
/** @import { View } from "../types.js" */
/** @import { BoardState } from "./state.js" */
import { card } from "../art/cards.js";
import { h } from "../shared/dom.js";
import { avatar, dealerTag, drawLives } from "../shared/widgets.js";
import { tr } from "../words.js";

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

/** @param {BoardState} state @param {number} seat */
export function drawSeat({ view, members }, seat) {
  const [member, name, out] = [members[seat], view.players[seat] ?? "", view.out.includes(seat)];
  const held = out || seat === view.seat ? 0 : seat === view.turn && view.phase === "discard" ? 4 : 3;
  return h(
    ".seat",
    { key: seat, "data-seat": seat, role: "group", "aria-label": name, class: { turn: seat === view.turn, out } },
    h(
      ".portrait",
      null,
      h(
        "span.held",
        null,
        Array.from({ length: held }, () => card(null)),
      ),
      avatar(name, member?.id ?? seat),
    ),
    h("bdi.name", null, name),
    drawLives(view.rules, view.lives[seat] ?? 0, out),
    seat === view.dealer && dealerTag(),
    statusFlag(view, seat, member),
    // Translators: A screen reader says this of the seat whose turn it is.
    seat === view.turn && h("span.visually-hidden", null, tr("To play")),
  );
}

/** Draws everyone but the seat at the bottom, clockwise from its left. @param {BoardState} state */
export function opponents(state) {
  const { view } = state;
  const count = view.players.length;
  const seats = view.players.slice(1).map((_, at) => drawSeat(state, ((view.seat ?? 0) + 1 + at) % count));
  const side = SEATS_A_SIDE[seats.length] ?? 2;
  return [
    h(".side.left", null, seats.slice(0, side)),
    h(".opposite", null, seats.slice(side, seats.length - side)),
    h(".side.right", null, seats.slice(seats.length - side)),
  ];
}
