/** Lists the tables and score sheets that this browser has opened. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Catalogue } from "../protocol.js" */
/** @import { Listing } from "../shared/storage.js" */
/** @import { Child } from "../types.js" */
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { savedRooms } from "../shared/storage.js";
import { iconButton, panelDialog } from "../shared/widgets.js";
import { dayOf, listOf, tr } from "../words.js";
import { rulesTitle } from "./house-rules.js";

const MAX_LISTED = 12;

/** @param {Catalogue} catalogue @param {Listing} listing */
function labelOf(catalogue, listing) {
  const names = listOf(listing.names);
  if ("rules" in listing) return `${names} · ${rulesTitle(catalogue, listing.rules)}`;
  // Translators: These list a score sheet that this device keeps, and one that it only watches.
  return listing.keeper ? tr("Score: {names}", { names }) : tr("Scoreboard: {names}", { names });
}

/** @param {Connection} connection @param {Catalogue} catalogue */
const newestFirst = (connection, catalogue) =>
  savedRooms()
    .map(({ room, listing, label = "", seen = 0 }) => ({
      url: connection.pageUrl(room),
      label: listing ? labelOf(catalogue, listing) : label,
      seen,
    }))
    .filter(({ label }) => label)
    .sort((a, b) => b.seen - a.seen)
    .slice(0, MAX_LISTED);

/** @param {{ url: string, label: string }} room @param {Child} note */
const roomLink = ({ url, label }, note) =>
  h("a.recent", { href: url }, h("span", null, label), " ", note, icon("next"));

/**
 * Draws the way back to the latest room in one row, so that the start screen fits a phone.
 * @param {Connection} connection
 * @param {Catalogue} catalogue
 * @param {() => void} showAll
 */
export function latestRoomLink(connection, catalogue, showAll) {
  const [latest, another] = newestFirst(connection, catalogue);
  if (!latest) return null;
  return h(
    "nav.recents",
    { "aria-label": tr("Your latest game") },
    // Translators: This is a short verb: it goes back to the latest game.
    roomLink(latest, h("b", null, tr("Resume"))),
    another && iconButton("history", tr("Earlier games"), showAll),
  );
}

/** @param {Connection} connection @param {Catalogue} catalogue @param {() => void} close */
export function recentRoomsDialog(connection, catalogue, close) {
  const links = newestFirst(connection, catalogue).map((room) =>
    roomLink(room, h("small", null, h("time", null, dayOf(room.seen)))),
  );
  return panelDialog("rooms", tr("Your games"), close, links);
}
