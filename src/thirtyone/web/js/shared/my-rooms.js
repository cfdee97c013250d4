/** Asks the server for the player's rooms, after handing it those that only this browser knows of. */
/** @import { Connection } from "../connection/types.js" */
/** @import { AskLeague, Held } from "../protocol.js" */
/** @import { Room } from "../types.js" */
import { reader } from "./reader.js";
import { becomePlayer, preferences, savedRooms, setPreferences } from "./storage.js";

const MOST_HELD = 25;
export const KEY_LENGTH = 32;

/** A guest knows a room only by the key in its link, which is longer than an id. @param {{ id: string }} room */
export const isOnAnotherPhone = ({ id }) => id.length === KEY_LENGTH;

/** Only a channel's link can be a tournament's. @param {Room} room */
export const linkOf = ({ kind, id }) =>
  /** @type {Pick<AskLeague, "kind" | "link">} */ ({ kind: kind === "scoreboard" ? "board" : kind, link: id });

/** @returns {Held[]} */
const heldHere = () =>
  savedRooms().flatMap(({ room: { kind, id }, secret, seen = 0, listing, label }) =>
    kind !== "scoreboard" && kind !== "projector" && !isOnAnotherPhone({ id }) && (listing || label)
      ? [{ kind, id, secret, seen: seen / 1000 }]
      : [],
  );

/** Returns null if the browser has no cookie, so that the server cannot know. @param {Connection} connection */
export async function loadMyRooms(connection) {
  let answer = await connection.call({ type: "rooms" }, reader());
  if (!answer.device) return null;
  if (answer.device !== preferences().adopted) {
    for (const held = heldHere(); held.length; ) {
      answer = await connection.call({ type: "rooms", held: held.splice(0, MOST_HELD) }, reader());
    }
    // The cookie has outlived what the browser stored, or is new to it.
    if (!preferences().name && answer.name) setPreferences({ name: answer.name });
    setPreferences({ adopted: answer.device ?? "" });
  }
  // A device that has been signed out from elsewhere must not keep its former player's name or tables.
  if (preferences().linked && !answer.name && !answer.rooms.length) {
    if (heldHere().length) becomePlayer();
    setPreferences({ linked: false, name: "" });
  }
  return answer.rooms;
}
