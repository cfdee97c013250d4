/** Explains a tap that comes out of turn. */
/** @import { BoardState } from "./state.js" */
import { tr } from "../words.js";
import { lessonPage } from "./guide.js";
import { isMyTurn, nextHolder } from "./state.js";

/** Returns why the player cannot move, or "". @param {BoardState} state */
export function whyNotNow(state) {
  const { seat, turn, players, last_turns, prompt, shared, guide } = state.view;
  const next = nextHolder(state);
  if (state.waiting) return tr("Your move is kept, and is sent as soon as the connection allows.");
  // Translators: "Next" is the label of the lesson's button.
  if (lessonPage(state)?.more || guide?.waits) return tr("Tap Next to read on.");
  if (next) return tr("Pass this device to {name}", { name: next.name });
  if (isMyTurn(state.view)) return "";
  if (seat === null && !shared.length) return tr("You are watching this game.");
  if (turn === null) return prompt;
  const name = players[turn] ?? "";
  return last_turns ? tr("It is {name}'s last turn.", { name }) : tr("It is {name}'s turn.", { name });
}
