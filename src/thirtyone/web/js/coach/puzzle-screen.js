/** Draws a puzzle: the board with its own top bar, verdict and buttons, and the reasons for the answer. */
/** @import { Puzzle } from "../protocol.js" */
/** @import { Attempt, PuzzleTable } from "./puzzle.js" */
import { withCards } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { drawBoard, promptBar } from "../board/board.js";
import { historyList } from "../board/history.js";
import { moveDialog } from "../input/confirming.js";
import { rulesDialog } from "../screens/rulebook.js";
import { panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { isLargePrint } from "../shared/large-print.js";
import { showCardsOf } from "../shared/reader.js";
import { uncoverScreen } from "../shared/screen.js";
import { button, iconButton } from "../shared/widgets.js";
import { tr, trn } from "../words.js";
import { advisedMove, explainedMove, oddsTable, positionCards } from "./advice.js";

/** @param {PuzzleTable} table */
export function drawPuzzle(table) {
  const { attempt, setting, boardState } = table;
  showCardsOf(table.view.rules);
  const screen = drawBoard(boardState, table, {
    bar: topBar(table),
    prompt: [verdictBar(table) ?? promptBar(boardState), helpButton(table)],
    actions: attempt.puzzle && h(".actions.ending", { key: "ending" }, setting.ending(attempt)),
  });
  screen.classList.add("puzzle");
  return { screen, dialog: openDialog(table) };
}

/** @param {PuzzleTable} table */
function topBar(table) {
  const { title, line, rules, tries } = table.setting;
  return h(
    "header.bar",
    null,
    iconButton("back", tr("Back"), uncoverScreen),
    h("h1", { tabindex: -1 }, title),
    iconButton("history", tr("History"), () => table.openDialog("history")),
    rules && iconButton("help", tr("Rules"), () => table.openDialog("rules")),
    h(
      "p.line",
      null,
      line && h("span", null, typeof line === "string" ? withCards(line) : line),
      squares(table.attempt, tries),
    ),
  );
}

/** @param {number} count */
const triesLeft = (count) => trn("One try left.", "{count} tries left.", count);

/** @param {Attempt} attempt @param {number} tries */
function squares({ tried, solved, puzzle }, tries) {
  if (tries === 1 || tries === Infinity || isLargePrint()) return null;
  const drawn = Array.from({ length: tries }, (_, at) => {
    if (at >= tried.length) return h("i");
    return solved && at === tried.length - 1 ? h("i.right", null, icon("tick")) : h("i.wrong", null, icon("close"));
  });
  const label = puzzle ? { "aria-hidden": true } : { role: "img", "aria-label": triesLeft(tries - tried.length) };
  return h("span.tries", label, drawn);
}

/** @param {Attempt} attempt @param {number} tries */
function verdictText({ tried, solved, puzzle }, tries) {
  if (solved) return Object.keys(puzzle?.answers ?? {})[0] === tried.at(-1) ? tr("Right!") : tr("Yours is good too.");
  if (puzzle) return tried.length < tries ? tr("Here is the answer.") : tr("Not this time.");
  return `${tr("Not the best.")} ${tries === Infinity ? tr("Try another.") : triesLeft(tries - tried.length)}`;
}

/** Takes the prompt's place, unless that says why this is a last turn or how a move goes on. @param {PuzzleTable} table */
function verdictBar({ attempt, setting, view, taking, chosen, knocking, busy }) {
  const attributes = { tabindex: -1, "data-home": true };
  if (busy) return h("h2.prompt.judging", { ...attributes, key: "judging" }, tr("One moment…"));
  const { tried, solved, puzzle } = attempt;
  if (taking || chosen || knocking) return null;
  if (!puzzle && !tried.length)
    return view.last_turns || view.picked ? null : h("h2.prompt", attributes, tr("Find the best move"));
  const classes = { right: solved, wrong: !solved && (!puzzle || tried.length >= setting.tries) };
  // With a new key it is animated and read out again, even if it says the same.
  return h("h2.prompt", { ...attributes, key: tried.length, class: classes }, verdictText(attempt, setting.tries));
}

/** @param {PuzzleTable} table */
function helpButton(table) {
  if (table.attempt.puzzle)
    return button([icon("help"), h("span", null, tr("Why?"))], () => table.askForHint(), "hint.why", { key: "why" });
  // Translators: This is a noun, on a small button that shows a puzzle's answer.
  const label = [icon("hint"), h("span", null, tr("Answer"))];
  return table.setting.tries === Infinity && button(label, () => table.answer(null), "hint.reveal", { key: "reveal" });
}

/** @param {PuzzleTable} table */
function openDialog(table) {
  const { dialog, view, proposal, attempt, setting } = table;
  const close = () => table.closeDialog();
  if (dialog === "confirm") return proposal && moveDialog(table, view, proposal);
  if (dialog === "rules") return setting.rules && rulesDialog(setting.rules, close);
  if (dialog === "history")
    return panelDialog("history", tr("History"), close, historyList({ view, timedOut: [] }, 300));
  if (dialog !== "why" || !attempt.puzzle) return null;
  const { hand, face_up, advice, answers, played } = attempt.puzzle;
  const tried = attempt.tried.flatMap((answer) => answers[answer] ?? []);
  const odds = oddsTable(advice, view.rules, played, tried);
  return panelDialog(
    "why",
    tr("Why?"),
    close,
    positionCards(hand, face_up),
    advisedMove(advice),
    playedMove(attempt.puzzle),
    odds,
  );
}

/** @param {Puzzle} puzzle */
function playedMove({ played, why, cost }) {
  const points = Math.round(100 * cost);
  const price = points
    ? trn(
        "That move costs one percentage point of the chance of winning.",
        "That move costs {count} percentage points of the chance of winning.",
        points,
      )
    : tr("That move costs less than a percentage point of the chance of winning.");
  return played && explainedMove(tr("Played"), played, [[...why, price].join(" ")], ".best-move.played");
}
