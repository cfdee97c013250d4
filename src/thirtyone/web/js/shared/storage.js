/** Stores preferences and rooms in the browser. What the browser refuses to store lasts as long as the page. */
/** @import { Drilled, Settings } from "../protocol.js" */
/** @import { Options, Reader, Room, RulesName } from "../types.js" */
import { trc } from "../words.js";

/**
 * What this browser stores about one table, score sheet or tournament.
 * @typedef {object} SavedRoom
 * @property {string} secret It is this browser's token in that room.
 * @property {[game: number, rounds: number]} [read] The player has read this many showdowns of this game.
 * @property {[game: number, events: number]} [shown] At a slow table, they have seen this many events of this game.
 * @property {number} [told] The player has been told who won this game.
 * @property {number} [closed] They have gone on from this game's result.
 * @property {Listing | null} [listing] The start screen lists the room by this.
 * @property {string} [label] An earlier version listed the room under this English text, unless it is empty.
 * @property {string} [loss] The player has been told this of a seat that they lost.
 * @property {string} [knockAt] The game and position at which the knock switch is on.
 * @property {boolean} [deleted] The room was on a phone, which no longer answers for it.
 * @property {string} [hostName] The room is on this person's phone.
 * @property {object[]} [waiting] These changes to a tournament come after the pending one.
 * @property {number} [seen] The room was last open at this time.
 * @property {{ id: string } | null} [pending] This move or change has not been answered.
 */

/** @typedef {{ names: string[], rules: RulesName } | { names: string[], keeper: boolean }
 *   | { title: string | null, keeper: boolean }} Listing */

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

const TYPED = "thirtyone.typed";

/** @template T @param {(storage: Storage) => T} use It does nothing if the browser refuses. */
function inTab(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

/** Keeps what has been typed in one room through a reload, but no longer than the tab. @param {Room} room @param {object} typed */
export const saveTyped = ({ id }, typed) => inTab((storage) => storage.setItem(TYPED, JSON.stringify({ [id]: typed })));

/** @param {Room} room */
export const savedTyped = ({ id }) => inTab((storage) => JSON.parse(storage.getItem(TYPED) ?? "{}")[id]);

/** Returns whether the rooms' secrets would be lost with this page. */
export const storageIsRefused = () => unstored.has("seats");

/** Forgets the name and the rooms of whoever used this browser, and keeps how the page looks. */
export function becomePlayer(name = "") {
  store("seats", {});
  inTab((storage) => storage.removeItem(TYPED));
  setPreferences({ name, face: null, players: [], unsentSets: [], returning: false, hosted: [], relaysAgreed: false });
  // The next person is asked for themselves. "on" stays, so that the page goes on to end the subscription.
  if (preferences().notify === "off") setPreferences({ notify: "" });
}

export function usualGame() {
  // Translators: Write draw, widow, schwimmen, scat or eenendertigen: whichever your readers know best.
  return trc("the preset that a new visitor starts on", "draw");
}

const defaultPreferences = () => ({
  /** While this is empty, the browser's language is followed. */
  language: "",
  suits: /** @type {Reader["suits"]} */ ("french"),
  name: "",
  game: usualGame(),
  /** An earlier version stored an English `title` in place of `preset`. */
  house: /** @type {{ preset?: string, title?: string, options: Options } | null} */ (null),
  players: /** @type {string[]} */ ([]),
  face: /** @type {string | null} */ (null),
  level: "steady",
  pace: /** @type {Settings["pace"]} */ ("normal"),
  bots: 3,
  /** The characters that the player picked. While there are none, `level` and `bots` decide. */
  cast: /** @type {string[]} */ ([]),
  /** This browser has opened a table before, so the start screen folds its form away. */
  returning: false,
  sound: true,
  largePrint: false,
  speech: false,
  confirmMoves: false,
  judgeMoves: false,
  /** The results of drills that have yet to reach the server. */
  unsentSets: /** @type {Omit<Drilled, "type">[]} */ ([]),
  /** How often the player has knocked. */
  knocks: 0,
  fourColours: false,
  shortcuts: true,
  reactions: true,
  /** The characters may speak. */
  banter: true,
  /** The answer to the offer of notifications, or "" while there is none. */
  notify: /** @type {"" | "on" | "off"} */ (""),
  /** The server has taken this browser's stored rooms over, for the cookie with this tag. */
  adopted: "",
  /** This browser has used or shown a personal link, so its player may have seen results elsewhere. */
  linked: false,
  /** The player has been told who sees their address at a phone's table, and has gone on. */
  relaysAgreed: false,
  /** The links to each room that this device has shared. They are here so that a saved file has them. */
  hosted: /** @type {(Room & { key: string, pair: JsonWebKey })[][]} */ ([]),
});

/** @returns {ReturnType<typeof defaultPreferences>} */
export const preferences = () => ({ ...defaultPreferences(), ...load("preferences") });

/**
 * Stores only what was chosen, because a default can change with the language.
 * @param {Partial<ReturnType<typeof defaultPreferences>>} changes
 */
export function setPreferences(changes) {
  store("preferences", { ...storedPreferences(), ...changes });
  applyPreferences();
}

export const storedPreferences = () => load("preferences") ?? {};

/** Takes over the preferences from a saved file, apart from any of the wrong type. @param {Record<string, unknown>} saved */
export function replacePreferences(saved) {
  const fits = Object.entries(defaultPreferences()).filter(
    ([name, usual]) => name in saved && (usual === null || saved[name]?.constructor === usual.constructor),
  );
  // Seats on other phones are in no saved file, and would be lost.
  const elsewhere = Object.entries(load("seats") ?? {}).filter(([, seat]) => "hostName" in seat);
  store("seats", Object.fromEntries(elsewhere));
  store("preferences", Object.fromEntries(fits.map(([name]) => [name, saved[name]])));
}

export function applyPreferences() {
  document.documentElement.classList.toggle("four-colours", preferences().fourColours);
}

/** Returns 128 random bits in hex. Browsers withhold `crypto.randomUUID` on plain HTTP. */
export function randomToken() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A room is stored under its prefix and its id. Browsers hold these already, so they do not follow the pages' URLs. */
const KEY_PREFIXES = { table: "/t/", sheet: "/s/", scoreboard: "/b/", evening: "/e/", projector: "/p/" };

/** @returns {(SavedRoom & { room: Room })[]} */
export function savedRooms() {
  const kinds = /** @type {Room["kind"][]} */ (Object.keys(KEY_PREFIXES));
  return Object.entries(load("seats") ?? {}).flatMap(([key, saved]) => {
    const kind = kinds.find((each) => key.startsWith(KEY_PREFIXES[each]));
    return kind ? [{ ...saved, room: { kind, id: key.slice(KEY_PREFIXES[kind].length) } }] : [];
  });
}

/** Returns what is stored about a room, creating its secret if it is new to this browser. @param {Room} room */
export const savedRoom = (room) => saveRoom(room, {});

/** @param {Room} room @param {Partial<SavedRoom>} changes @returns {SavedRoom} */
export function saveRoom({ kind, id }, changes) {
  const [all, key] = [load("seats") ?? {}, KEY_PREFIXES[kind] + id];
  const saved = { secret: randomToken(), ...all[key], ...changes };
  store("seats", { ...all, [key]: saved });
  return saved;
}

/**
 * Keeps the secret of a room that this browser has made. Where nothing can be stored, it returns the state for the
 * tab's history, which is then the only way in which the secret reaches the next page.
 * @param {Room} room @param {string} secret
 */
export function keepNewRoom(room, secret) {
  saveRoom(room, { secret });
  return storageIsRefused() ? { secret } : undefined;
}
