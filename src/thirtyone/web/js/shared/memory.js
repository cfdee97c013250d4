/** What this browser remembers. Where storage is refused, it remembers for as long as the page lives. */
/** @import { Options } from "../types.js" */

/** @typedef {{ secret: string, read?: [number, number], label?: string, seen?: number, pending?: { id: string } | null }} Seat */

/** @type {Map<string, string>} */
const fallback = new Map();

/** @param {string} key */
function recall(key) {
  try {
    return JSON.parse(fallback.get(key) ?? localStorage.getItem(`thirtyone.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
function keep(key, value) {
  try {
    localStorage.setItem(`thirtyone.${key}`, JSON.stringify(value));
  } catch {
    fallback.set(key, JSON.stringify(value));
  }
}

const DEFAULTS = {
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

/** @returns {typeof DEFAULTS} */
export const preferences = () => ({ ...DEFAULTS, ...recall("preferences") });

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  keep("preferences", { ...preferences(), ...changes });
  applyPreferences();
}

export function applyPreferences() {
  document.documentElement.classList.toggle("four-colours", preferences().fourColours);
}

/** `crypto.randomUUID` is withheld on plain HTTP; this is not. */
export function randomToken() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** This browser's places, by the path of their page. @returns {Record<string, Seat>} */
export const seats = () => recall("seats") ?? {};

/** @param {string} path @param {Partial<Seat>} [changes] @returns {Seat} */
export function seatAt(path, changes) {
  const all = seats();
  const seat = { secret: randomToken(), ...all[path], ...changes };
  keep("seats", { ...all, [path]: seat });
  return seat;
}
