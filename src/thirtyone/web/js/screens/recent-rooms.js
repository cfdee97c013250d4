/** Lists this browser's tables, score sheets and tournaments, and the scoreboards and other phones' rooms that it has opened. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Catalogue, MyRoom } from "../protocol.js" */
/** @import { Listing } from "../shared/storage.js" */
/** @import { Child } from "../types.js" */
import { icon } from "../art/icons.js";
import { panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { isOnAnotherPhone } from "../shared/my-rooms.js";
import { savedRooms } from "../shared/storage.js";
import { iconButton } from "../shared/widgets.js";
import { dayOf, listOf, tr } from "../words.js";
import { rulesTitle } from "./house-rules.js";

const MOST_FROM_BROWSER = 12;

/** @typedef {{ url: string, label: string, seen: number, myTurn?: boolean, solo?: boolean, over?: boolean, moved?: boolean }} Listed */

/** @param {string[]} names */
// Translators: This lists a score sheet that this device keeps.
const sheetLabel = (names) => tr("Score: {names}", { names: listOf(names) });

/** @param {MyRoom} room */
function roomLabel({ kind, title, names, rules }) {
  if (kind === "sheet") return sheetLabel(names);
  return `${title ?? (kind === "evening" ? tr("Tournament") : listOf(names))} · ${rules}`;
}

/** @param {Catalogue} catalogue @param {Listing} listing */
function labelOf(catalogue, listing) {
  if ("title" in listing) return listing.title ?? tr("Tournament");
  const names = listOf(listing.names);
  if ("rules" in listing) return `${names} · ${rulesTitle(catalogue, listing.rules)}`;
  // Translators: This lists a score sheet that this device only watches.
  return listing.keeper ? sheetLabel(listing.names) : tr("Scoreboard: {names}", { names });
}

/**
 * Lists the rooms, with those that wait for the player first.
 * @param {Connection} connection @param {Catalogue} catalogue
 * @param {MyRoom[] | null} mine Without the server's list, the browser's own has to do.
 * @returns {Listed[]}
 */
export function listRooms(connection, catalogue, mine) {
  const known = new Set(mine?.flatMap(({ id, board }) => [id, board]));
  const fromBrowser = savedRooms()
    .filter(
      ({ room, listing }) =>
        !mine || isOnAnotherPhone(room) || (!known.has(room.id) && isOnlyWatched(room.kind, listing)),
    )
    .map(({ room, listing, label = "", seen = 0 }) => ({
      url: connection.pageUrl(room),
      label: listing ? labelOf(catalogue, listing) : label,
      seen,
    }))
    .filter(({ label }) => label);
  const fromServer = (mine ?? []).map((room) => ({
    url: connection.pageUrl(room),
    label: roomLabel(room),
    seen: 1000 * room.seen,
    myTurn: room.my_turn,
    solo: room.solo,
    over: room.over,
    moved: room.seat_moved,
  }));
  const rest = [...fromServer.filter((room) => !room.myTurn), ...newestFirst(fromBrowser).slice(0, MOST_FROM_BROWSER)];
  return [...fromServer.filter((room) => room.myTurn), ...newestFirst(rest)];
}

/** @param {string} kind @param {Listing | null | undefined} listing */
const isOnlyWatched = (kind, listing) => kind === "scoreboard" || (listing && "keeper" in listing && !listing.keeper);

/** @param {Listed[]} rooms */
const newestFirst = (rooms) => [...rooms].sort((a, b) => b.seen - a.seen);

/** @param {Listed} room @param {Child} note */
const roomLink = ({ url, label }, note) =>
  h("a.recent", { href: url, key: url }, h("span", null, label), " ", note, icon("next"));

const seatMoved = () => h("b.your-turn", null, tr("Seat moved"));
const yourTurn = () => h("b.your-turn", null, tr("Your turn"));

/**
 * Draws the way back to the latest room, and above it a table at which people wait. More would not fit a phone.
 * @param {Listed[]} rooms @param {() => void} showAll
 */
export function latestRooms(rooms, showAll) {
  const [newest, waiting] = [newestFirst(rooms), rooms.find((room) => room.myTurn && !room.solo)];
  // A game against bots that is over must not hide one that is not.
  const latest = newest.find((room) => !(room.solo && room.over)) ?? newest[0];
  if (!latest) return null;
  // Translators: These are short: they go back to the latest game, or to its table once it is over.
  const onwards = latest.solo && latest.over ? tr("Rematch") : tr("Resume");
  const links = [
    waiting && roomLink(waiting, yourTurn()),
    latest !== waiting && roomLink(latest, latest.moved ? seatMoved() : h("b", null, onwards)),
  ].filter(Boolean);
  const more = rooms.length > links.length && iconButton("history", tr("All your games"), showAll);
  return h("nav.recents", { "aria-label": tr("Your games") }, h("div", null, links), more);
}

/** @param {Listed[]} rooms @param {() => void} close */
export function recentRoomsDialog(rooms, close) {
  const links = rooms.map((room) =>
    roomLink(room, [
      room.myTurn && yourTurn(),
      room.moved && seatMoved(),
      h("small", null, h("time", null, dayOf(room.seen))),
    ]),
  );
  return panelDialog("rooms", tr("Your games"), close, links);
}
