/** Decides when a character speaks. It is pure, and reads only what everyone has seen, so no word gives a hand away. */
/** @import { Scene } from "../board/scenes.js" */
/** @import { Showdown } from "../protocol.js" */
import { stops } from "../board/moods.js";

/**
 * @typedef {"hello" | "stops" | "worried" | "pleased" | "pays" | "out" | "won" | "beaten" | "answer"} Cue
 * @typedef {{ at: number, seat: number, cue: Cue, variant: number }} Remark `at` is the index of its event.
 * @typedef {Pick<Scene, "events" | "results" | "rules" | "showdown">} Seen
 */

/** A character has this many lines for each cue, and says none of them twice in a game. */
export const VARIANTS = 2;
/** The per cent of the chances to speak that are taken. */
const READINESS = { hello: 60, stops: 50, worried: 25, pleased: 40, pays: 30, out: 70 };

const AFTER_ROUND = /** @type {const} */ (["out", "pleased", "pays"]);

/** Returns a number that looks random, and is the same on every device. @param {unknown[]} parts */
function hash(...parts) {
  let mixed = 0;
  for (const letter of parts.join()) mixed = Math.imul(mixed ^ letter.charCodeAt(0), 0x9e3779b1) ^ (mixed >>> 15);
  return mixed >>> 8;
}

/** The cards that were cut for the deal make each game's talk different. @param {Seen["events"]} events */
export const seedOf = (events) => hash(events.slice(0, 2).map(({ laid }) => laid));

/** @param {Showdown} result @param {number} seat @returns {keyof typeof READINESS | null} */
function cueAfterRound({ charges, out, holders, knocker }, seat) {
  if (charges[seat]) return out.includes(seat) ? "out" : "pays";
  return holders.includes(seat) || seat === knocker ? "pleased" : null;
}

/**
 * Returns a game's remarks so far: a greeting, and in each round at most one at the knock and one at the showdown.
 * @param {Seen} seen @param {number[]} cast The seats of the characters.
 */
export function remarksOf({ events, results, rules, showdown }, cast) {
  const [seed, ended] = [seedOf(events), showdown?.settled ? [...results, showdown.result] : results];
  /** @type {Remark[]} */
  const remarks = [];
  /** Lets one of the seats speak, if any wants to. @param {number} at @param {keyof typeof READINESS} cue @param {number[]} seats */
  const offer = (at, cue, seats) => {
    const seat = seats[hash(seed, at) % seats.length];
    const said = remarks.filter((each) => each.seat === seat && each.cue === cue).length;
    if (seat === undefined || said >= VARIANTS || hash(seed, at, cue) % 100 >= READINESS[cue]) return false;
    remarks.push({ at, seat, cue, variant: (hash(seed, seat, cue) + said) % VARIANTS });
    return true;
  };
  let [round, stopped] = [0, false];
  events.forEach((event, at) => {
    const [result, playing] = [ended[round], cast.filter((seat) => !ended[round - 1]?.out.includes(seat))];
    if (event.kind === "deal" && !round) offer(at, "hello", playing);
    else if (event.kind === "round_end" && result) {
      /** @param {Cue} cue */
      const moved = (cue) => playing.filter((seat) => cueAfterRound(result, seat) === cue);
      // The winner's screen has the last word on a game.
      if (result.lives.length - result.out.length > 1) AFTER_ROUND.some((cue) => offer(at, cue, moved(cue)));
      [round, stopped] = [round + 1, false];
    } else if (!stopped && stops(event, rules)) {
      stopped = true;
      const [own, others] = [
        playing.filter((seat) => seat === event.seat),
        playing.filter((seat) => seat !== event.seat),
      ];
      if (!offer(at, "stops", own)) offer(at, "worried", others);
    }
  });
  return remarks;
}
