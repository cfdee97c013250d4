/** Lists what has happened, newest first, and marks what came since the player's last turn. */
/** @import { DescribedEvent, Showdown } from "../protocol.js" */
/** @import { View } from "../types.js" */
import { withCards } from "../art/cards.js";
import { h } from "../shared/dom.js";
import { tr } from "../words.js";

/**
 * Says whether the next event is a discard, whose sentence tells the whole turn.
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

/** @param {View} view @param {number} limit */
function entries(view, limit) {
  const found = [];
  let [round, missed] = [view.results.length, true];
  for (let at = view.events.length - 1; at >= 0 && found.length < limit; at--) {
    const event = /** @type {DescribedEvent} */ (view.events[at]);
    if (isToldLater(event, view.events[at + 1])) continue;
    const result = event.kind === "round_end" ? view.results[--round] : undefined;
    missed &&= !result && (event.seat !== view.seat || event.kind === "deal" || event.kind === "cut");
    const text = result ? roundText(result) : event.text;
    found.push({ at, text, missed, kind: event.kind });
  }
  return found;
}

/** @param {ReturnType<typeof entries>[number]} entry */
const entryLine = ({ at, text, missed, kind }) => h(`li.is-${kind}`, { key: at, class: { missed } }, withCards(text));

/** @param {View} view @param {number} limit */
export const historyList = (view, limit) => h("ol.history", null, entries(view, limit).map(entryLine));

/** Draws the last few lines of this round, for a screen with no room for more. @param {View} view */
export function latestEvents(view) {
  const recent = entries(view, 3);
  const dealt = recent.findIndex((entry) => entry.kind === "deal");
  return h("ol.latest", { "aria-hidden": true }, recent.slice(0, dealt < 0 ? 3 : dealt + 1).map(entryLine));
}
