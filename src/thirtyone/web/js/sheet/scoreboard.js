/** The standing for those who only read it: on a television, or on their own phones. */
/** @import { Sheet } from "./types.js" */
import { invitation } from "../screens/invitation.js";
import { h } from "../shared/dom.js";
import { plate, roundLine, roundTitle, standing } from "./players.js";

/** Null if no other device can reach the server. @param {Sheet} sheet */
export const boardLink = ({ site, board }) => site && `${site}/b/${board}`;

/** @param {Sheet} sheet @param {boolean} keepersLink Whether this is the keeper's link, on another device. */
export function scoreboard(sheet, keepersLink) {
  const [last, link, over] = [sheet.rounds.at(-1), boardLink(sheet), sheet.winner !== null];
  const pieces = Array.from({ length: 24 }, () => h("i"));
  /** @param {number} seat */
  const draw = (seat) => {
    const charge = !over && last?.charges[seat];
    return h(
      ".plate",
      { class: { pays: charge } },
      plate(sheet, seat),
      charge ? h("span.mark", null, `−${charge}`) : "",
    );
  };
  return h(
    "main.scoreboard",
    { key: "scoreboard" },
    over && h(".confetti", { "aria-hidden": true }, pieces),
    h(
      "header",
      null,
      h("h1", { tabindex: -1 }, sheet.announcement || roundTitle(sheet)),
      h("p", null, keepersLink ? "Another device keeps this score" : `Game ${sheet.game} · ${sheet.rules.title}`),
    ),
    standing(sheet, draw),
    h(
      "footer",
      null,
      last ? roundLine(last) : h("p", null, `${sheet.players[sheet.dealer]} deals first.`),
      link && invitation(link, "Scan to follow the score"),
    ),
  );
}
