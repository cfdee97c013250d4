/** Turns the coach's advice into what the board shows: one sentence, and the cards or buttons to mark. */
/** @import { AdviceFrame, Choice, RemarkFrame } from "../protocol.js" */
/** @import { Options, View } from "../types.js" */
import { passIsFinal } from "../board/state.js";
import { toast } from "../shared/notices.js";
import { tr, trc } from "../words.js";

const GOOD_MOVE_MS = 1200;

/**
 * Returns the hint for the position that the board shows, if there is one.
 * @param {AdviceFrame | null} frame
 * @param {View} view
 * @param {boolean} taking The top discard is already in the hand.
 */
export function hintFor(frame, view, taking) {
  const advised = frame?.advice.choices[0];
  // A hand that is face down has no moves, and its hint would give it away.
  if (!advised || frame.game !== view.game || frame.position !== view.position || !view.legal_moves.length) return null;
  return { text: frame.advice.summary, points: marks(advised, taking) };
}

/** Names the cards, places and buttons that make a move, as a lesson's page does. @param {Choice} choice @param {boolean} taking */
export function marks({ move, discard, knocks }, taking) {
  if (move === "knock") return [move];
  const [made, knock] = [move.replace(/ knock$/, ""), knocks ? ["then knock"] : []];
  if (discard) return [...(taking ? [] : ["take", "pile"]), discard, ...knock];
  if (made === "draw") return ["draw", "stock"];
  return [made, ...made.split(" ").slice(1), ...knock];
}

/** @param {Options} rules */
export const chartTitle = (rules) => (passIsFinal(rules) ? trc("a skill", "When to stand") : tr("Knock chart"));

/** Shows what the coach made of the player's last move. @param {RemarkFrame} remark */
export function showRemark({ better: advice, by_the_course }) {
  if (!advice) toast(tr("Good move."), "remark.good", GOOD_MOVE_MS);
  // Translators: {advice} is a hint: a move and its reason.
  else if (by_the_course) toast(tr("Right by the course. Even better was: “{advice}”", { advice }), "remark.good");
  else toast(tr("Mistake. Better was: “{advice}”", { advice }), "remark");
}

/** Over a new deal, a remark would read as advice. */
export const clearRemark = () => document.querySelector("#toast .remark")?.remove();

/** In large print a hint can make the page taller than the screen. The top then gives way, and not the buttons. */
export const scrollToHint = () => document.querySelector(".hinted .mine")?.scrollIntoView({ block: "nearest" });
