/** Stores preferences and rooms in localStorage. What the browser refuses to store lasts as long as the page. */
/** @import { Options, Room } from "../types.js" */

/**
 * Holds what this browser keeps about one table or score sheet.
 * @typedef {object} SavedRoom
 * @property {string} secret It owns the seat, or the right to keep the score.
 * @property {[game: number, rounds: number]} [read] The player has read this many showdowns of this game.
 * @property {string} [label] The start screen lists the room under this, unless it is empty.
 * @property {number} [seen] The room was last open at this time.
 * @property {{ id: string } | null} [pending] This move or change has not been answered.
 */

/** @type {Map<string, string>} */
const unstored = new Map();

/** @param {string} key */
function load(key) {
  try {
    return JSON.parse(unstored.get(key) ?? localStorage.getItem(`thirtyone.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
function store(key, value) {
  try {
    localStorage.setItem(`thirtyone.${key}`, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, JSON.stringify(value));
  }
}

const DEFAULT_PREFERENCES = {
  name: "",
  game: "draw",
  house: /** @type {{ title: string, options: Options } | null} */ (null),
  players: /** @type {string[]} */ ([]),
  level: "steady",
  bots: 3,
  sound: true,
  fourColours: false,
  shortcuts: true,
};

/** @returns {typeof DEFAULT_PREFERENCES} */
export const preferences = () => ({ ...DEFAULT_PREFERENCES, ...load("preferences") });

/** @param {Partial<typeof DEFAULT_PREFERENCES>} changes */
export function setPreferences(changes) {
  store("preferences", { ...preferences(), ...changes });
  applyPreferences();
}

export function applyPreferences() {
  document.documentElement.classList.toggle("four-colours", preferences().fourColours);
}

/** Gives 128 random bits in hex. Browsers withhold `crypto.randomUUID` on plain HTTP. */
export function randomToken() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A room is stored under its prefix and its id. Browsers hold these already, so they do not follow the pages' URLs. */
const KEY_PREFIXES = { table: "/t/", sheet: "/s/", scoreboard: "/b/" };

/** Lists every room that this browser has opened. @returns {(SavedRoom & { room: Room })[]} */
export function savedRooms() {
  const kinds = /** @type {Room["kind"][]} */ (Object.keys(KEY_PREFIXES));
  return Object.entries(load("seats") ?? {}).flatMap(([key, saved]) => {
    const kind = kinds.find((each) => key.startsWith(KEY_PREFIXES[each]));
    return kind ? [{ ...saved, room: { kind, id: key.slice(KEY_PREFIXES[kind].length) } }] : [];
  });
}

/** Gives what is kept about a room. A room that is new to this browser gets its secret here. @param {Room} room */
export const savedRoom = (room) => saveRoom(room, {});

/** @param {Room} room @param {Partial<SavedRoom>} changes @returns {SavedRoom} */
export function saveRoom({ kind, id }, changes) {
  const [all, key] = [load("seats") ?? {}, KEY_PREFIXES[kind] + id];
  const saved = { secret: randomToken(), ...all[key], ...changes };
  store("seats", { ...all, [key]: saved });
  return saved;
}
