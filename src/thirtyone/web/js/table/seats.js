/** The players round the table. */
/** @import { Member, View } from "../types.js" */
/** @import { Session } from "./session.js" */
import { card } from "../art/cards.js";
import { h } from "../shared/dom.js";
import { avatar, lives } from "../shared/widgets.js";

/** How many opponents sit on each side; the rest sit opposite. */
const AT_THE_SIDES = [0, 0, 0, 1, 1, 1, 2, 2, 2];

/** @param {View} view @param {number} seat @param {Member | undefined} member */
function note(view, seat, member) {
  if (view.out.includes(seat)) return null;
  if (seat === view.knocker) return h("span.flag.knocked", null, "Knocked");
  if (member?.stand_in || (member?.gone && !member.bot)) return h("span.flag", null, "Bot plays");
  return member && !member.bot && !member.here && h("span.flag", null, "Away");
}

/** @param {Session} session @param {View} view @param {number} seat */
export function seatPlate(session, view, seat) {
  const [member, name, out] = [session.memberAt(seat), view.players[seat] ?? "", view.out.includes(seat)];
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
    lives(view.rules, view.lives[seat] ?? 0, out),
    seat === view.dealer && h("span.dealer", null, "Dealer"),
    note(view, seat, member),
    seat === view.turn && h("span.unseen", null, "To play"),
  );
}

/** Everyone but the seat at the bottom, clockwise from its left. @param {Session} session @param {View} view */
export function opponents(session, view) {
  const count = view.players.length;
  const plates = view.players.slice(1).map((_, at) => seatPlate(session, view, ((view.seat ?? 0) + 1 + at) % count));
  const side = AT_THE_SIDES[plates.length] ?? 2;
  return [
    h(".side.left", null, plates.slice(0, side)),
    h(".opposite", null, plates.slice(side, plates.length - side)),
    h(".side.right", null, plates.slice(plates.length - side)),
  ];
}
