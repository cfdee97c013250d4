/** Lets the player try a costly decision again. The answer stays hidden until it is found or asked for. */
/** @import { Choice, Puzzle } from "../protocol.js" */
import { withCards } from "../art/cards.js";
import { h } from "../shared/dom.js";
import { focusOn, redraw } from "../shared/screen.js";
import { button } from "../shared/widgets.js";
import { bestMove, oddsTable, positionCards } from "./advice.js";

/** @typedef {{ tried: Choice[], solved: boolean }} Attempt */

/** @param {number} chance */
function inPoints(chance) {
  const count = Math.round(100 * chance);
  return count > 1 ? `${count} percentage points` : `${count ? "one" : "less than a"} percentage point`;
}

/** @param {Puzzle} puzzle @param {Attempt} attempt */
function feedback({ played, cost, advice }, { tried, solved }) {
  const last = tried.at(-1);
  const playedCost = `Your move in the game cost ${inPoints(cost)}.`;
  if (last?.sound)
    return `${last === advice.choices[0] ? "Yes, that is the best move." : "Yes, that is as good as the best."} ${playedCost}`;
  if (solved) return playedCost;
  if (!last) return "What would you do?";
  return `${last.label === played ? "That is what you played. It" : "That"} costs ${inPoints(last.cost)}. Try another.`;
}

/** @param {Puzzle} puzzle @param {number} number @param {Attempt} attempt @param {string} life */
export function puzzleCard(puzzle, number, attempt, life) {
  /** @param {Choice} [choice] Without one, the player gives up. */
  const answer = (choice) => {
    if (choice) attempt.tried.push(choice);
    attempt.solved = choice?.sound ?? true;
    redraw();
    if (attempt.solved) focusOn(`#response-${number}`);
    document.querySelector(`#response-${number}`)?.scrollIntoView({ block: "nearest" });
  };
  // The coach's order would give the answer away.
  const choices = [...puzzle.advice.choices].sort((a, b) => a.label.localeCompare(b.label));
  const options = choices.map((choice) =>
    button(h("span", null, withCards(choice.label)), () => answer(choice), "small", {
      key: choice.label,
      class: { tried: attempt.tried.includes(choice) },
    }),
  );
  return h(
    "section.puzzle",
    { key: number },
    h("h4", null, h("span.mark", null, number), ` Round ${puzzle.round}, lap ${puzzle.lap}`),
    h("p.note", null, withCards(puzzle.situation.join(" "))),
    positionCards(puzzle.hand, puzzle.face_up),
    h("p.response", { id: `response-${number}`, role: "status", tabindex: -1 }, feedback(puzzle, attempt)),
    attempt.solved
      ? [bestMove(puzzle.advice), oddsTable(puzzle.advice, life, puzzle.played)]
      : [h(".options", null, options), button("Show the answer", () => answer(), "quiet")],
  );
}
