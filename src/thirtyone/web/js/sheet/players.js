/** The standing: a plate for each player, as large as the screen allows. */
/** @import { Child } from "../types.js" */
/** @import { Sheet } from "./types.js" */
import { withCards } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { avatar, lives } from "../shared/widgets.js";

/** @param {Sheet} sheet @param {number} seat @returns {Child} */
export function plate(sheet, seat) {
  const [name, wins] = [sheet.players[seat] ?? "", sheet.tally[seat]?.wins ?? 0];
  const won = { role: "img", "aria-label": `${wins} won` };
  // One size for all, or the longest name would look like the least important.
  const long = sheet.players.some((each) => each.length > 10);
  return h(
    "span.plate-body",
    null,
    avatar(name, seat),
    h("bdi.name", { class: { long } }, name),
    h(
      "span.holding",
      null,
      lives(sheet.rules.options, sheet.lives[seat] ?? 0, sheet.out.includes(seat)),
      wins > 0 && h("span.wins", won, icon("crown"), wins),
    ),
    seat === sheet.dealer && sheet.winner === null && h("span.dealer", null, "Dealer"),
  );
}

/** @param {Sheet} sheet @param {(seat: number) => Child} draw */
export function standing(sheet, draw) {
  const plates = sheet.players.map((_, seat) =>
    h("li", { key: seat, class: { out: sheet.out.includes(seat), winner: seat === sheet.winner } }, draw(seat)),
  );
  return h(`ul.standing.of-${plates.length}`, { "aria-label": "Players", class: { many: plates.length > 5 } }, plates);
}

/** A round in words. @param {Sheet["rounds"][number]} round */
export const roundText = ({ holders, headline, lines }) => [...(holders.length ? [headline] : []), ...lines].join(" ");

/** @param {Sheet["rounds"][number]} round */
export const roundLine = (round) => h("p", null, h("b", null, `Round ${round.number}. `), withCards(roundText(round)));

/** @param {Sheet} sheet */
export const roundTitle = ({ rounds }) => `Round ${rounds.length + 1}`;
