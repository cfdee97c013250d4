/** Lets the player try a costly decision again. The answer stays hidden until it is found or asked for. */
/** @import { Choice, Puzzle } from "../protocol.js" */
/** @import { Options } from "../types.js" */
import { withCards } from "../art/cards.js";
import { h } from "../shared/dom.js";
import { focusOn, redraw } from "../shared/screen.js";
import { button } from "../shared/widgets.js";
import { tr, trn } from "../words.js";
import { advisedMove, allChoices, explainedMove, oddsTable, positionCards } from "./advice.js";

/**
 * The moves that have been tried, which are the same in any language.
 * @typedef {{ tried: string[], solved: boolean }} Attempt
 */

/** A take is listed twice where the game's discard was not the best. @param {Choice} choice */
const keyOf = ({ move, discard, knocks }) => `${move} ${discard} ${knocks}`;

/** @param {number} cost */
function costOf(cost) {
  const points = Math.round(100 * cost);
  if (!points) return tr("That move costs less than a percentage point of the chance of winning.");
  return trn(
    "That move costs one percentage point of the chance of winning.",
    "That move costs {count} percentage points of the chance of winning.",
    points,
  );
}

/**
 * How a puzzle is shown.
 * @typedef {object} Setting
 * @property {number} [number] It marks the puzzle in a review's graph.
 * @property {string | undefined} [whose] It names the player, unless that is the reader.
 * @property {boolean} [madeUp] Nobody played the wrong move, which is only tempting.
 * @property {(found: boolean) => void} [answered] It is told whether the player found the answer, or asked for it.
 */

/** @param {Puzzle} puzzle @param {Attempt} attempt @param {boolean} [madeUp] @returns {string[]} */
function feedback({ played, advice }, { tried, solved }, madeUp) {
  const last = allChoices(advice).find((choice) => keyOf(choice) === tried.at(-1));
  if (last && last === advice.choices[0]) return [tr("Yes, that is the coach's move.")];
  if (last?.sound) return [tr("Yes, that is good too.")];
  if (solved) return [tr("Here is the answer.")];
  if (!last) return [tr("What would you do?")];
  const trap = madeUp ? tr("Tempting, but not the best.") : tr("That is the move that was played.");
  const verdict = last.label === played ? trap : tr("Not the best.");
  return [verdict, costOf(last.cost), tr("Try another.")];
}

/** @param {Puzzle} puzzle @param {Attempt} attempt @param {Options} rules @param {Setting} setting */
export function puzzleCard(puzzle, attempt, rules, { number = 0, whose, madeUp, answered }) {
  /** @param {Choice} [choice] Without one, the player gives up. */
  const answer = (choice) => {
    if (choice) attempt.tried.push(keyOf(choice));
    attempt.solved = choice?.sound ?? true;
    if (attempt.solved) answered?.(Boolean(choice));
    redraw();
    if (attempt.solved) focusOn(`#response-${number}`);
    document.querySelector(`#response-${number}`)?.scrollIntoView({ block: "nearest" });
  };
  // The coach's order would give the answer away.
  const choices = allChoices(puzzle.advice).sort((a, b) => keyOf(a).localeCompare(keyOf(b)));
  const options = choices.map((choice) =>
    button(h("span", null, withCards(choice.label)), () => answer(choice), "small", {
      key: keyOf(choice),
      class: { tried: attempt.tried.includes(keyOf(choice)) },
    }),
  );
  const why = [...puzzle.why, costOf(puzzle.cost)].join(" ");
  const played = explainedMove(madeUp ? tr("Tempting") : tr("Played"), puzzle.played, [why], ".best-move.played");
  return h(
    "section.puzzle",
    { key: number },
    h(
      number ? "h4" : "h3",
      null,
      number > 0 && [h("span.mark", null, number), " "],
      // Translators: A lap is one turn for each player.
      tr("Round {round}, lap {lap}", { round: puzzle.round, lap: puzzle.lap }),
    ),
    h("p.note", null, withCards(puzzle.situation.join(" "))),
    positionCards(puzzle.hand, puzzle.face_up, whose),
    h(
      "p.response",
      { id: `response-${number}`, role: "status", tabindex: -1 },
      feedback(puzzle, attempt, madeUp).join(" "),
    ),
    attempt.solved
      ? [advisedMove(puzzle.advice), played, oddsTable(puzzle.advice, rules, madeUp ? undefined : puzzle.played)]
      : [h(".options", null, options), button(tr("Show the answer"), () => answer(), "quiet")],
  );
}
