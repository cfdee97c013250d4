/** Draws the score for those who only read it, on a television or on their own phones. */
/** @import { Connection } from "../connection/types.js" */
/** @import { SheetFrame } from "../protocol.js" */
/** @import { SheetSession } from "../session/sheet.js" */
import { homeArrow } from "../screens/brand.js";
import { invitationPanel } from "../screens/invitation.js";
import { noPlaceWarning } from "../screens/offer.js";
import { confetti } from "../screens/winner.js";
import { h } from "../shared/dom.js";
import { languageButton } from "../shared/reader.js";
import { tr } from "../words.js";
import { firstDealerText, playerTile, playerTiles, roundLine, roundTitle } from "./standing.js";

/**
 * Returns the link for guests, or null if no other device can reach the sheet.
 * @param {Connection} connection
 * @param {SheetFrame} sheet
 */
export const scoreboardLink = (connection, { site, board }) =>
  connection.phones?.linkTo({ kind: "scoreboard", id: board }) ??
  (site && site + connection.pageUrl({ kind: "scoreboard", id: board }));

/** @param {SheetSession} session @param {SheetFrame} sheet */
export function scoreboardPage({ connection, room, linkFailure }, sheet) {
  // The keeper's own address has been opened on another device.
  const keepersLink = room.kind === "sheet";
  const [last, link, over] = [sheet.rounds.at(-1), scoreboardLink(connection, sheet), sheet.winner !== null];
  /** @param {number} seat */
  const draw = (seat) => {
    const charge = !over && last?.charges[seat];
    return h(
      ".tile",
      { class: { pays: charge } },
      playerTile(sheet, seat),
      charge ? h("span.mark", null, `−${charge}`) : "",
    );
  };
  return h(
    "main.scoreboard",
    { key: "scoreboard" },
    over && confetti(),
    h(
      "header",
      null,
      homeArrow(connection),
      h("h1", { tabindex: -1 }, sheet.announcement || roundTitle(sheet)),
      h(
        "p",
        null,
        sheet.table !== null && [tr("Table {number}", { number: sheet.table }), " · "],
        keepersLink && sheet.table === null
          ? tr("Another device keeps this score")
          : [tr("Game {number}", { number: sheet.game }), " · ", sheet.rules.title],
      ),
      languageButton(),
      noPlaceWarning(linkFailure),
    ),
    playerTiles(sheet, draw),
    h(
      "footer",
      null,
      last ? roundLine(last) : h("p", null, firstDealerText(sheet)),
      link && invitationPanel(connection, link, tr("Scan to follow the score")),
    ),
  );
}
