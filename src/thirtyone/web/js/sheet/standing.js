/** Draws how a sheet stands, for the keeper and the scoreboard: a tile for each player, and rounds in words. */
/** @import { SheetFrame, Showdown } from "../protocol.js" */
/** @import { Child } from "../types.js" */
import { withCards } from "../art/cards.js";
import { h } from "../shared/dom.js";
import { avatar, dealerTag, drawLives, numberedRound, winsBadge } from "../shared/widgets.js";
import { tr, trc } from "../words.js";

/** @param {SheetFrame} sheet @param {number} seat @returns {Child} */
export function playerTile(sheet, seat) {
  const [name, wins] = [sheet.players[seat] ?? "", sheet.tally[seat]?.wins ?? 0];
  // All names have one size, or the longest name would look like the least important.
  const long = sheet.players.some((each) => each.length > 10);
  return h(
    "span.tile-body",
    null,
    avatar(name, seat),
    h("bdi.name", { class: { long } }, name),
    h(
      "span.holding",
      null,
      sheet.departed.includes(seat)
        ? // Translators: This player has left the table before the end. There is room for about 10 letters.
          h("span.lives.is-out", null, trc("player", "Left"))
        : drawLives(sheet.rules.options, sheet.lives[seat] ?? 0, sheet.out.includes(seat)),
      winsBadge(wins),
    ),
    seat === sheet.dealer && sheet.winner === null && dealerTag(),
  );
}

/** @param {SheetFrame} sheet @param {(seat: number) => Child} draw */
export function playerTiles(sheet, draw) {
  const tiles = sheet.players.map((_, seat) =>
    h("li", { key: seat, class: { out: sheet.out.includes(seat), winner: seat === sheet.winner } }, draw(seat)),
  );
  return h(`ul.standing.of-${tiles.length}`, { "aria-label": tr("Players"), class: { many: tiles.length > 5 } }, tiles);
}

/** @param {Showdown} round */
export const roundText = ({ holders, headline, lines }) => [...(holders.length ? [headline] : []), ...lines].join(" ");

/** @param {Showdown} round */
export const roundLine = (round) =>
  h("p", null, h("b", null, tr("Round {number}.", { number: round.number })), " ", withCards(roundText(round)));

/** @param {SheetFrame} sheet */
export const roundTitle = ({ rounds, rules }) => numberedRound(rounds.length + 1, rules.options);

/** @param {SheetFrame} sheet */
export const firstDealerText = ({ players, dealer }) => tr("{name} deals first.", { name: players[dealer] ?? "" });
