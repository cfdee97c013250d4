/** Works out how a character looks. It reads only what everyone has seen, so no face gives a hand away. */
/** @import { Mood } from "../art/characters.js" */
/** @import { Scene } from "./scenes.js" */
import { lastDeal, passIsFinal } from "./state.js";

/** Returns whether a move ends its player's round. @param {Scene["events"][number]} event @param {Scene["rules"]} rules */
export const stops = ({ kind }, rules) => kind === "knock" || (kind === "pass" && passIsFinal(rules));

/**
 * @param {Pick<Scene, "events" | "results" | "rules" | "out" | "lives" | "showdown">} table @param {number} seat
 * @returns {Mood}
 */
export function moodOf({ events, results, rules, out, lives, showdown }, seat) {
  if (out.includes(seat)) return "glum";
  if (showdown?.settled) return showdown.result.charges[seat] ? "glum" : "pleased";
  const round = events.slice(lastDeal(events) + 1);
  const own = round.filter((event) => event.seat === seat);
  if (own.some(({ kind }) => kind === "show")) return "pleased";
  if (own.some((event) => stops(event, rules))) return "smug";
  if (round.some((event) => stops(event, rules) || event.kind === "show")) return "worried";
  const turn = own.filter(({ kind }) => kind !== "discard").at(-1);
  if (turn?.taken.length) return "pleased";
  if (!turn && results.at(-1)?.charges[seat]) return "glum";
  return lives[seat] === (rules.on_the_bus ? 0 : 1) && results.length ? "worried" : "calm";
}
