/** Lists what has happened, newest first, and marks what came since the player's last turn. */
/** @import { DescribedEvent, Showdown } from "../protocol.js" */
/** @import { BoardState } from "./state.js" */
import { withCards } from "../art/cards.js";
import { h } from "../shared/dom.js";
import { quote, reactionLine } from "../shared/widgets.js";
import { timeOf, tr } from "../words.js";
import { moodOf } from "./moods.js";
import { ownSeat } from "./state.js";

const MOST_MISSED = 100;
const NOT_MOVES = ["cut", "deal", "show", "round_end"];

/** @typedef {Pick<BoardState, "view" | "timedOut">} Told */

/**
 * Returns whether the next event is a discard, whose sentence tells the whole turn.
 * @param {DescribedEvent} event
 * @param {DescribedEvent | undefined} next
 */
const isToldLater = (event, next) => next?.kind === "discard" && event.kind !== "discard";

/** @param {Showdown} result */
function roundText({ number, lines }) {
  const result = lines.join(" ");
  // Translators: {result} is the whole sentences that say how the round ended.
  return tr("Round {number}: {result}", { number, result });
}

/** @param {DescribedEvent} event */
function lateText({ text: move }) {
  // Translators: {move} is a whole sentence, such as "Ann passed." A bot made that move when the timer ran out.
  return tr("Time ran out, so a bot moved: {move}", { move });
}

/** @param {Told} state @param {number} limit */
function entries({ view, timedOut }, limit) {
  const found = [];
  /** @param {number | null} seat */
  const isOwn = (seat) => seat !== null && seat === (view.shared.length ? ownSeat(view) : view.seat);
  let [round, missed] = [view.results.length, true];
  for (let at = view.events.length - 1; at >= 0 && found.length < limit; at--) {
    const event = /** @type {DescribedEvent} */ (view.events[at]);
    if (isToldLater(event, view.events[at + 1])) continue;
    // While the hands turn over, the round's result is not among the view's.
    if (view.showdown && at === view.events.length - 1) continue;
    const result = event.kind === "round_end" ? view.results[--round] : undefined;
    missed &&= !result && (!isOwn(event.seat) || event.kind === "deal" || event.kind === "cut");
    const text = result ? roundText(result) : timedOut.includes(at) ? lateText(event) : event.text;
    found.push({ at, text, missed, kind: event.kind });
  }
  return found;
}

/** @param {ReturnType<typeof entries>[number]} entry */
const entryLine = ({ at, text, missed, kind }) => h(`li.is-${kind}`, { key: at, class: { missed } }, withCards(text));

/** @param {Told} state @param {number} limit */
export const historyList = (state, limit) => h("ol.history", null, entries(state, limit).map(entryLine));

/** Returns how many events there had been when the player last moved for themselves. @param {Told["view"]} view @param {number[]} timedOut */
export function lastOwnMove({ events, seat }, timedOut) {
  const isOwn = events.map(
    (event, at) => event.seat === seat && !NOT_MOVES.includes(event.kind) && !timedOut.includes(at),
  );
  return seat === null ? 0 : isOwn.lastIndexOf(true) + 1;
}

/** Lists the events from one on, the earliest first, under their times. @param {Told} state @param {number} from */
export function eventsSince(state, from) {
  const missed = entries(state, MOST_MISSED).filter(({ at, kind }) => at >= from && kind !== "cut");
  let last = "";
  const lines = missed.reverse().flatMap((entry) => {
    const time = state.view.times.find(([events]) => events > entry.at)?.[1];
    const [before, when] = [last, time ? timeOf(1000 * time) : last];
    last = when;
    return [when !== before && h("li.when", null, h("time", null, when)), entryLine({ ...entry, missed: false })];
  });
  return h("ol.history", null, lines);
}

/** Draws the last few lines of this round, for a screen with no room for more. @param {BoardState} state */
export function latestEvents(state) {
  const recent = entries(state, 3);
  const dealt = recent.findIndex((entry) => entry.kind === "deal");
  return h("ol.latest", { "aria-hidden": true }, recent.slice(0, dealt < 0 ? 3 : dealt + 1).map(entryLine));
}

/** Takes the place of those lines to show a watcher's reaction, a character's remark, or else a note about the host. @param {BoardState} state */
export function tableTalk({ reactions, members, hostNote, view, remark }) {
  const watcher = reactions.find(({ sent }) => members.every((member) => member?.id !== sent.member));
  const mover = members[view.turn ?? -1];
  if (watcher) return h("p.table-talk", null, h("span", null, reactionLine(watcher.name, watcher.sent)));
  if (remark)
    return h("p.table-talk", null, quote(remark.member, moodOf(view, members.indexOf(remark.member)), remark.text));
  return hostNote && mover && !mover.bot && !mover.here ? h("p.table-talk", null, hostNote) : null;
}
