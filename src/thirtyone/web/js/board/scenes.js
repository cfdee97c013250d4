/** Breaks the change from one view to the next into scenes, each with one thing happening. It is pure, with no DOM. */
/** @import { DescribedEvent, Showdown } from "../protocol.js" */
/** @import { UnreadShowdown, View } from "../types.js" */
import { lastDeal, shownValue } from "./state.js";

/**
 * A view as the board draws it at one moment.
 * @typedef {View & SceneExtras} Scene
 * @typedef {object} SceneExtras
 * @property {DescribedEvent} [event] What has just happened.
 * @property {Record<number, string>} [cut] The card that each seat has cut for the deal.
 * @property {boolean} [interim] It only leads to the next, so nobody is to move in it.
 * @property {boolean} [lowWidow] The widow is 7, 8 and 9, and is about to be replaced.
 * @property {{ result: Showdown, turned: number[], settled: boolean }} [showdown] `turned` has the hands that are
 * face up, in order. Once it is `settled`, the losers have paid.
 */

/** After more events than this, as after a lost connection, the board jumps to the end. */
const MOST_EVENTS = 8;
const NO_MOVES = { legal_moves: [], outcomes: {}, final_moves: {}, seconds_left: null };

/** Returns the table at the end of a round, once everyone has paid. @param {UnreadShowdown} unread @returns {Scene} */
export function showdownScene({ result, view }) {
  const ends = view.events.flatMap((event, at) => (event.kind === "round_end" ? [at] : []));
  return {
    ...view,
    ...NO_MOVES,
    // Nothing of a later round may show.
    ...{ widow: [], discards: [], known: [], picked: null, turn: null, phase: "over", prompt: "" },
    ...{ standing: [], last_turns: false, swapped_all: [] },
    winner: result.number === view.results.length ? view.winner : null,
    events: view.events.slice(0, (ends[result.number - 1] ?? 0) + 1),
    results: view.results.slice(0, result.number - 1),
    hand: result.hands[view.seat ?? -1] ?? [],
    score: result.scores[view.seat ?? -1] ?? null,
    ...{ dealer: result.dealer, knocker: result.knocker, lives: result.lives, out: result.out },
    showdown: { result, turned: revealOrder(result, view), settled: true },
  };
}

/**
 * Returns the other hands with the one that the reader has to beat last, so that the result stays open.
 * @param {Showdown} result @param {View} view
 */
function revealOrder({ scores, charges, holders }, { seat: own, rules }) {
  const seats = scores.flatMap((score, seat) => (score && seat !== own ? [seat] : []));
  seats.sort((a, b) => (scores[b]?.value ?? 0) - (scores[a]?.value ?? 0) || (charges[a] ?? 0) - (charges[b] ?? 0));
  return rules.showdown_charges === "all_but_highest" && !holders.length ? seats.reverse() : seats;
}

/** @param {Scene} one @param {Scene} other */
export const isSameMoment = (one, other) =>
  one.game === other.game && one.events.length === other.events.length && !one.showdown === !other.showdown;

/** Returns the scenes that lead to `after`, which is the last. @param {Scene | null} before @param {Scene} after */
export function scenesBetween(before, after) {
  const moves = moveScenes(before?.game === after.game ? before : null, after);
  if (after.showdown) return [...moves, ...revealScenes(after, after.showdown)];
  const event = moves.at(-1)?.event;
  return [...moves.slice(0, -1), event ? { ...after, event } : after];
}

/** @param {Scene | null} before @param {Scene} after @returns {Scene[]} */
function moveScenes(before, after) {
  const [dealt, end] = [lastDeal(after.events), after.events.length - (after.showdown ? 1 : 0)];
  if (dealt < 0) return [];
  const newRound = !before || before.events.length <= dealt;
  const events = after.events.slice(newRound ? dealt + 1 : before.events.length, end);
  // What the hands were at the deal is not known once someone has moved.
  if (events.length > MOST_EVENTS || (newRound && events.some((event) => event.seat !== null))) return [];
  const scenes = newRound ? dealScenes(after, dealt) : [];
  // A hand that has just been covered must not show in the scenes on the way.
  const covered = before?.seat === after.seat ? {} : { seat: after.seat, hand: after.hand, score: after.score };
  let scene = scenes.at(-1) ?? { .../** @type {Scene} */ (before), ...covered };
  for (const event of events) {
    if (event.kind === "new_widow" && scene.events.at(-1)?.kind !== "pass" && scenes.length) scene.lowWidow = true;
    scene = afterEvent(scene, event, after);
    scenes.push(scene);
  }
  return scenes;
}

/** @param {Scene} after @param {number} dealt The index of the deal. @returns {Scene[]} */
function dealScenes(after, dealt) {
  const { showdown: _, ...view } = after.showdown ? unsettled(after) : after;
  const event = /** @type {DescribedEvent} */ (after.events[dealt]);
  const middle = after.rules.exchange === "pile" ? { discards: event.laid } : { widow: event.laid };
  const deal = { ...view, ...NO_MOVES, ...middle, event, events: after.events.slice(0, dealt + 1), turn: null };
  if (after.results.length || after.guide?.lesson) return [deal];
  const cuts = after.events.slice(0, dealt);
  const cut = Object.fromEntries(cuts.map(({ seat, laid }) => [seat, laid[0]]));
  return [{ ...deal, cut, event: cuts.at(-1) ?? event, events: [], dealer: -1, hand: [], score: null }, deal];
}

/** @param {Scene} scene @param {DescribedEvent} event @param {Scene} after @returns {Scene} */
function afterEvent({ lowWidow: _, ...scene }, event, after) {
  // Cards that are shown become known, as if they had been taken, and none leaves the hand.
  const moved = event.kind === "show" ? { ...event, laid: [], taken: event.laid } : event;
  const { kind, seat, laid, taken } = moved;
  const picksUp = kind === "draw" || kind === "take";
  /** @param {string[]} cards @param {string[]} gained */
  const exchanged = (cards, gained) => [...new Set([...cards.filter((code) => !laid.includes(code)), ...gained])];
  const mine = seat !== null && seat === scene.seat;
  const gained = mine && (kind === "draw" || kind === "swap_blind") ? ownNewCards(scene, after, kind) : taken;
  return {
    ...scene,
    ...NO_MOVES,
    ...middleAfter(scene, moved),
    ...{ interim: true, guide: after.guide },
    ...{ event, events: [...scene.events, event], turn: seat, phase: picksUp ? "discard" : "turn" },
    knocker: kind === "knock" ? seat : scene.knocker,
    last_turns: scene.last_turns || kind === "knock" || kind === "show",
    known: scene.known.map((cards, each) => (each === seat ? exchanged(cards, taken) : cards)),
    hand: mine ? exchanged(scene.hand, gained) : scene.hand,
    picked: mine && picksUp ? (gained[0] ?? null) : null,
  };
}

/** Finds the cards that only the reader saw come into their hand. @param {Scene} scene @param {Scene} after @param {string} kind */
function ownNewCards(scene, after, kind) {
  const laidLater = after.events.slice(scene.events.length + 1).flatMap((e) => (e.seat === scene.seat ? e.laid : []));
  return [...laidLater, ...after.hand].filter((code) => !scene.hand.includes(code)).slice(0, kind === "draw" ? 1 : 3);
}

/** @param {Scene} scene @param {DescribedEvent} event @returns {Partial<Scene>} */
function middleAfter({ discards, widow, stock_size }, { kind, laid, taken }) {
  if (kind === "draw") return { stock_size: stock_size - 1 };
  if (kind === "take") return { discards: discards.slice(0, -1) };
  if (kind === "discard") return { discards: [...discards, ...laid] };
  if (kind === "reshuffle") return { discards: discards.slice(-1), stock_size: stock_size + discards.length - 1 };
  if (kind === "swap") return { widow: widow.map((code) => (code === taken[0] ? (laid[0] ?? code) : code)) };
  return laid.length ? { widow: laid } : {};
}

/** Returns a showdown as it was before anyone paid. @param {Scene} scene @returns {Scene} */
export function unsettled(scene) {
  const { lives = scene.players.map(() => Number(scene.rules.lives)), out = [] } = scene.results.at(-1) ?? {};
  return { ...scene, lives, out };
}

/** @param {Scene} settled @param {NonNullable<Scene["showdown"]>} showdown @returns {Scene[]} */
function revealScenes(settled, { result, turned }) {
  const turning = Array.from({ length: turned.length + 1 }, (_, count) => ({
    ...unsettled(settled),
    showdown: { result, turned: turned.slice(0, count), settled: false },
  }));
  // The hands that were shown are the best, and stay face up.
  return [...turning.slice(turned.filter((seat) => shownValue(settled, seat)).length), settled];
}

/** The hands of a showdown take about this long to turn over, however many there are. */
const REVEAL_MS = 1950;
/** @type {Partial<Record<DescribedEvent["kind"], number>>} */
const HOLDS_MS = { cut: 1300, deal: 800, knock: 900, show: 1400, draw: 170, take: 280, reshuffle: 500, pass: 350 };

/** Returns how long a scene stays before the next may follow. @param {Scene} scene @param {boolean} motion */
export function holdOf({ lowWidow, showdown, event, seat, shared }, motion) {
  // Without this pause the widow would change with no cause to be seen, so it is kept when motion is off.
  if (lowWidow) return 1800;
  if (!motion || showdown?.settled) return 0;
  // The board showed the reader's own take before it was sent.
  if (event?.kind === "take" && [seat, ...shared].includes(event.seat)) return 0;
  if (!showdown) return event ? (HOLDS_MS[event.kind] ?? 270) : 0;
  const hands = showdown.result.scores.filter(Boolean).length - 1;
  return showdown.turned.length ? Math.min(1000, REVEAL_MS / hands) : 550;
}
