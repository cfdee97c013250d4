/** Lets the player try a costly decision again. The answer stays hidden until it is found or asked for. */
/** @import { Choice, Puzzle } from "../protocol.js" */
/** @import { Options } from "../types.js" */
import { withCards } from "../art/cards.js";
import { h } from "../shared/dom.js";
import { focusOn, redraw } from "../shared/screen.js";
import { button } from "../shared/widgets.js";
import { tr, trn } from "../words.js";
import { bestMove, oddsTable, positionCards } from "./advice.js";

/**
 * Holds the moves that have been tried, which are the same in any language.
 * @typedef {{ tried: string[], solved: boolean }} Attempt
 */

/** @param {number} cost */
function playedCost(cost) {
  const points = Math.round(100 * cost);
  if (!points) return tr("Your move in the game cost less than a percentage point.");
  return trn(
    "Your move in the game cost one percentage point.",
    "Your move in the game cost {count} percentage points.",
    points,
  );
}

/** @param {number} cost @param {boolean} played It is the move that was made in the game. */
function triedCost(cost, played) {
  const points = Math.round(100 * cost);
  if (played && !points) return tr("That is what you played. It costs less than a percentage point. Try another.");
  if (played)
    return trn(
      "That is what you played. It costs one percentage point. Try another.",
      "That is what you played. It costs {count} percentage points. Try another.",
      points,
    );
  if (!points) return tr("That costs less than a percentage point. Try another.");
  return trn(
    "That costs one percentage point. Try another.",
    "That costs {count} percentage points. Try another.",
    points,
  );
}

/** @param {Puzzle} puzzle @param {Attempt} attempt @returns {string[]} */
function feedback({ played, cost, advice }, { tried, solved }) {
  const last = advice.choices.find((choice) => choice.move === tried.at(-1));
  if (last && last === advice.choices[0]) return [tr("Yes, that is the best move."), playedCost(cost)];
  if (last?.sound) return [tr("Yes, that is as good as the best."), playedCost(cost)];
  if (solved) return [playedCost(cost)];
  if (!last) return [tr("What would you do?")];
  return [triedCost(last.cost, last.label === played)];
}

/** @param {Puzzle} puzzle @param {number} number @param {Attempt} attempt @param {Options} rules */
export function puzzleCard(puzzle, number, attempt, rules) {
  /** @param {Choice} [choice] Without one, the player gives up. */
  const answer = (choice) => {
    if (choice) attempt.tried.push(choice.move);
    attempt.solved = choice?.sound ?? true;
    redraw();
    if (attempt.solved) focusOn(`#response-${number}`);
    document.querySelector(`#response-${number}`)?.scrollIntoView({ block: "nearest" });
  };
  // The coach's order would give the answer away.
  const choices = [...puzzle.advice.choices].sort((a, b) => a.move.localeCompare(b.move));
  const options = choices.map((choice) =>
    button(h("span", null, withCards(choice.label)), () => answer(choice), "small", {
      key: choice.move,
      class: { tried: attempt.tried.includes(choice.move) },
    }),
  );
  return h(
    "section.puzzle",
    { key: number },
    h(
      "h4",
      null,
      h("span.mark", null, number),
      " ",
      // Translators: A lap is one turn for each player.
      tr("Round {round}, lap {lap}", { round: puzzle.round, lap: puzzle.lap }),
    ),
    h("p.note", null, withCards(puzzle.situation.join(" "))),
    positionCards(puzzle.hand, puzzle.face_up),
    h("p.response", { id: `response-${number}`, role: "status", tabindex: -1 }, feedback(puzzle, attempt).join(" ")),
    attempt.solved
      ? [bestMove(puzzle.advice), oddsTable(puzzle.advice, rules, puzzle.played)]
      : [h(".options", null, options), button(tr("Show the answer"), () => answer(), "quiet")],
  );
}
