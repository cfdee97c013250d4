/** Declares what the board is given and what it reports, and answers questions about a state. */
/** @import { Reaction, TableMember } from "../protocol.js" */
/** @import { Options, View } from "../types.js" */
/** @import { Scene } from "./scenes.js" */
import { sortedCards } from "../art/cards.js";

/**
 * Everything that the board draws, as plain data.
 * @typedef {object} BoardState
 * @property {Scene} view
 * @property {(TableMember | undefined)[]} members They are in the order of the seats.
 * @property {TableMember | undefined} me
 * @property {boolean} isHost
 * @property {boolean} hintsOn
 * @property {{ text: string, points: string[] } | null} hint The coach's sentence, and what it marks.
 * @property {boolean} largePrint
 * @property {boolean} isAwaited Others have gone on from a showdown, or soon may, and it is the reader's turn.
 * @property {boolean} [isSlow] A turn may take hours or days.
 * @property {boolean} mayHurry A tap would hurry the bots.
 * @property {boolean} mayDealAgain The player is out, and only bots are left.
 * @property {boolean} showsKnownCards
 * @property {boolean} hasFreeSeat The next game has room for a watcher.
 * @property {boolean} [mayReact] Someone would see a reaction: a person on another device, or a character.
 * @property {Record<string, string>} levelNames
 * @property {{ name: string, sent: Reaction }[]} reactions These were sent in the last few seconds.
 * @property {{ member: TableMember, text: string } | null} [remark] A character says this about the showdown.
 * @property {number[]} timedOut The timer made the events in these places.
 * @property {string} hostNote Who will act for a host who has just gone, or is empty.
 * @property {boolean} sending A move has been made, and not yet answered.
 * @property {boolean} waiting It has gone unanswered for long enough to notice.
 * @property {boolean} taking The top discard is shown in the hand, but nobody has been told, so it can go back.
 * @property {boolean} knocking The player wants this turn's discard or swap to end with a knock.
 * @property {string | null} chosen The player has chosen this card as the first of a swap.
 * @property {number} page The lesson is open at this page, counted from its first.
 * @property {string} objection The lesson turned the last move down for this reason, unless it is empty.
 */

/**
 * Receives what the player asks for. The board changes nothing itself, and reports illegal moves too.
 * @typedef {object} BoardIntents
 * @property {(move: string) => void} move
 * @property {(code: string) => void} tapCard
 * @property {() => void} tapPile
 * @property {(one: string, other: string) => void} swap
 * @property {() => void} toggleKnocking
 * @property {() => void} cancel
 * @property {() => void} askForHint
 * @property {(name: "menu" | "players" | "history" | "rules" | "react" | `about ${string}`) => void} openDialog
 * @property {(step: 1 | -1) => void} turnLessonPage
 * @property {(seat: number | null) => void} look
 * @property {() => void} skipLesson
 * @property {() => void} skipToResult
 * @property {() => void} finishReading
 * @property {() => void} dealAgain
 * @property {(member: number, on: boolean) => void} setStandIn
 * @property {(name: string) => void} [nudge]
 */

/** @param {View} view */
export const isMyTurn = (view) => view.seat !== null && view.turn === view.seat;

/** Returns the person who needs a device that is passed round next, while no hand shows. @param {Pick<BoardState, "view" | "members">} state */
export function nextHolder({ view, members }) {
  const seat = ownSeat(view);
  if (view.seat !== null || view.turn === null || view.interim || !playsByHand(view, seat)) return undefined;
  return view.standing.includes(seat) ? undefined : members[seat];
}

/** @param {View} view @param {number} seat */
const playsByHand = ({ shared, out, standIns }, seat) =>
  shared.includes(seat) && !out.includes(seat) && !standIns?.includes(seat);

/** Returns whether the hand that shows has to go face down, as someone else on the device is to move. @param {View} view */
export const mustHide = ({ seat, turn, shared }) =>
  seat !== null && turn !== null && turn !== seat && shared.includes(turn);

/** Returns the seat that is drawn by the hand. On a device that is passed round, that is whoever needs it next. @param {Scene} view */
export function ownSeat(view) {
  const { seat, shared, out, turn, players, showdown } = view;
  if (showdown) return seat ?? shared.find((each) => showdown.result.scores[each]) ?? shared[0] ?? 0;
  const ahead = players.map((_, at) => ((turn ?? 0) + at) % players.length).filter((each) => playsByHand(view, each));
  return (
    seat ??
    ahead.find((each) => !view.standing.includes(each)) ??
    ahead[0] ??
    shared.find((each) => !out.includes(each)) ??
    shared[0] ??
    0
  );
}

/** Returns whether the bottom seat's cards lie large in front of the reader, face up or not. @param {Scene} view */
export function showsHandAtBottom(view) {
  const seat = ownSeat(view);
  const isIn = view.showdown ? Boolean(view.showdown.result.scores[seat]) : !view.out.includes(seat);
  return isIn && (seat === view.seat || view.shared.includes(seat) || Boolean(view.showdown));
}

/**
 * Sorts the hand, but leaves a card just picked up at the end, so that the others stay put.
 * @param {Pick<BoardState, "view" | "taking">} state
 */
export function handInOrder({ view, taking }) {
  const picked = taking ? view.discards.at(-1) : view.picked;
  const rest = sortedCards(view.hand.filter((code) => code !== picked));
  return picked ? [...rest, picked] : rest;
}

/** @param {BoardState} state */
export const isDiscarding = ({ view, taking }) => taking || Boolean(view.picked);

/** @param {BoardState} state @param {string} move */
export const canPlay = ({ view, taking, waiting }, move) => !taking && !waiting && view.legal_moves.includes(move);

/** Returns whether a player who passes stands, in which case nobody knocks. @param {Options} rules */
export const passIsFinal = (rules) => rules.passing === "final" && rules.exchange === "widow";

/** @param {View} view */
export const maySwapNoMore = ({ swapped_all, seat }) => swapped_all.includes(seat ?? -1);

/** Returns whether any discard or swap on offer may end with a knock. @param {View} view */
export const mayKnockAfter = (view) => Object.keys(view.outcomes).some((move) => move.endsWith(" knock"));

/** Ends a discard or a swap with a knock, if one is wanted. @param {{ knocking: boolean }} state @param {string} move */
export const withKnock = ({ knocking }, move) => (knocking ? `${move} knock` : move);

/** Writes the swap of two cards, given in either order. @param {View} view @param {string} one @param {string} other */
export const swapMove = (view, one, other) =>
  view.hand.includes(one) ? `swap ${one} ${other}` : `swap ${other} ${one}`;

/** Returns the value of the hand that a tap on this card would leave. @param {BoardState} state @param {string} code */
export function valueAfterTap(state, code) {
  const { view, chosen } = state;
  const move = isDiscarding(state) ? `discard ${code}` : chosen && swapMove(view, chosen, code);
  return move ? view.outcomes[withKnock(state, move)]?.value : undefined;
}

/** Returns the index of the last deal among these events, or -1. @param {View["events"]} events */
export const lastDeal = (events) => events.map((event) => event.kind).lastIndexOf("deal");

/** Returns the value of the 31 or the three aces that a seat has shown in this round, or 0. @param {View} view @param {number} seat */
export function shownValue({ events, rules }, seat) {
  const round = rules.blitz_last_turn ? events.slice(lastDeal(events)) : [];
  const shown = round.find((event) => event.kind === "show" && event.seat === seat);
  if (!shown) return 0;
  return shown.laid.every((code) => code.startsWith("A")) ? 32 : 31;
}
