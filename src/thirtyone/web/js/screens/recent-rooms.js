/** Lists the tables and score sheets that this browser has opened. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Child } from "../types.js" */
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { savedRooms } from "../shared/storage.js";
import { iconButton, panelDialog } from "../shared/widgets.js";

const MAX_LISTED = 12;

/** @param {Connection} connection */
const newestFirst = (connection) =>
  savedRooms()
    .filter((saved) => saved.label)
    .map(({ room, label = "", seen = 0 }) => ({ url: connection.pageUrl(room), label, seen }))
    .sort((a, b) => b.seen - a.seen)
    .slice(0, MAX_LISTED);

/** @param {{ url: string, label: string }} room @param {Child} note */
const roomLink = ({ url, label }, note) =>
  h("a.recent", { href: url }, h("span", null, label), " ", note, icon("next"));

/**
 * Draws the way back to the latest room in one row, so that the start screen fits a phone.
 * @param {Connection} connection
 * @param {() => void} showAll
 */
export function latestRoomLink(connection, showAll) {
  const [latest, another] = newestFirst(connection);
  if (!latest) return null;
  return h(
    "nav.recents",
    { "aria-label": "Your latest game" },
    roomLink(latest, h("b", null, "Resume")),
    another && iconButton("history", "Earlier games", showAll),
  );
}

/** @param {Connection} connection @param {() => void} close */
export function recentRoomsDialog(connection, close) {
  /** @param {number} seen */
  const day = (seen) => new Date(seen).toLocaleDateString(undefined, { day: "numeric", month: "short" });
  const links = newestFirst(connection).map((room) => roomLink(room, h("small", null, day(room.seen))));
  return panelDialog("Your games", close, links);
}
