/** Plays a puzzle on the board, in the page's place. */
/** @import { BoardIntents, BoardState } from "../board/state.js" */
/** @import { Puzzle, Rulebook, ViewFrame } from "../protocol.js" */
/** @import { Child, View } from "../types.js" */
import { motionIsOn, resetDroppedCard } from "../board/animation.js";
import { listenToDrags } from "../board/dragging.js";
import { layout } from "../board/layout.js";
import { SceneQueue } from "../board/queue.js";
import { listenToKeys } from "../input/keyboard.js";
import { MoveInput } from "../input/moves.js";
import { loadStyles } from "../shared/dom.js";
import { isLargePrint } from "../shared/large-print.js";
import { clearToast, speak, toast, toastError } from "../shared/notices.js";
import { onPageEnd } from "../shared/page-life.js";
import { coverScreen, dialogIsOpen, focusOn, isCovered, redraw, uncoverScreen } from "../shared/screen.js";
import { tr } from "../words.js";
import { marks, scrollToHint } from "./hint.js";
import { drawPuzzle } from "./puzzle-screen.js";

/**
 * How a puzzle is presented.
 * @typedef {object} Setting
 * @property {string} title
 * @property {Child} [line] It stands under the title, and may have marked cards. It is read at each drawing.
 * @property {number} tries With Infinity, the player can ask for the answer.
 * @property {Rulebook} [rules] With these, there is a button for the rules.
 * @property {(attempt: Attempt) => Child} ending Draws the buttons for when it is over, such as Next.
 * @property {() => void} [closed] Called on the return to the page, but not when another puzzle takes over.
 */

/**
 * How far the player has got.
 * @typedef {object} Attempt
 * @property {ViewFrame} view
 * @property {string[]} tried The answers so far, as in `Puzzle.answers`. If it is `solved`, the last one is right.
 * @property {boolean} solved
 * @property {Puzzle | null} puzzle It is null until the puzzle is over.
 */

/** Adds an answer to an attempt, or with null gives up. @typedef {(attempt: Attempt, answer: string | null) => Promise<Attempt>} Judge */

/** A move stays on the table for this long before its cards go back. */
const SHOWN_MS = 700;

/**
 * Plays a puzzle full screen. It replaces any puzzle that is open, so Next can simply call this again.
 * @param {Puzzle} puzzle
 * @param {Setting & { answered?: (attempt: Attempt) => void }} setting `answered` is called after each answer, and when
 * the player asks for the answer. The attempt has its `puzzle` once it is over.
 */
export function playPuzzle(puzzle, setting) {
  /** @type {Judge} */
  const judge = async (before, answer) => {
    const tried = answer ? [...before.tried, answer] : before.tried;
    const solved = Boolean(answer && puzzle.answers[answer]?.sound);
    const isOver = solved || !answer || tried.length >= setting.tries;
    const attempt = { view: puzzle.view, tried, solved, puzzle: isOver ? puzzle : null };
    setting.answered?.(attempt);
    return attempt;
  };
  return playAttempt({ view: puzzle.view, tried: [], solved: false, puzzle: null }, judge, setting);
}

/** Returns to the page, as the browser's Back does. */
export const closePuzzle = uncoverScreen;

/** Where the page was left for the first of a run of puzzles. */
let left = { scroll: 0, key: "" };

/**
 * Like `playPuzzle`, for a puzzle whose answer is kept elsewhere.
 * @param {Attempt} attempt @param {Judge} judge @param {Setting} setting
 */
export async function playAttempt(attempt, judge, setting) {
  if (!isCovered()) left = { scroll: scrollY, key: document.activeElement?.getAttribute("data-key") ?? "" };
  await loadStyles("puzzle");
  const [table, life] = [new PuzzleTable(attempt, judge, setting), new AbortController()];
  onPageEnd(() => life.abort());
  listenToKeys(table, dialogIsOpen, { signal: life.signal });
  listenToDrags(() => table.boardState, table, { signal: life.signal });
  const ended = () => {
    life.abort();
    table.isOpen = false;
    table.scenes.stop();
    if (isCovered()) return;
    scrollTo(0, left.scroll);
    const opener = document.querySelector(`[data-key="${CSS.escape(left.key)}"]`);
    if (opener instanceof HTMLElement) opener.focus();
    setting.closed?.();
  };
  coverScreen(() => drawPuzzle(table), ended);
  scrollTo(0, 0);
  focusOn("h1");
  speak(attempt.puzzle?.advice.summary ?? table.view.prompt);
  return table;
}

/** Returns the table as a move leaves it. A draw shows nothing, as the stock is hidden. @param {View} view @param {string} answer */
function afterAnswer(view, answer) {
  const [action, given = "", taken = ""] = answer.split(" ");
  const score = view.outcomes[answer.replace("take", "discard")];
  if (!score) return view;
  /** @param {string[]} cards @param {string} out @param {string[]} into */
  const exchange = (cards, out, ...into) => cards.flatMap((code) => (code === out ? into : code));
  const [{ hand, widow, discards }, done] = [view, { ...view, score, picked: null }];
  if (given === "all") return { ...done, hand: widow, widow: hand };
  if (action === "swap") return { ...done, hand: exchange(hand, given, taken), widow: exchange(widow, taken, given) };
  if (action === "discard") return { ...done, hand: exchange(hand, given), discards: [...discards, given] };
  return { ...done, hand: exchange(hand, given, ...discards.slice(-1)), discards: [...discards.slice(0, -1), given] };
}

/** What a game's board can ask for, and a puzzle's never does. */
const nothing = () => {};

/** @implements {BoardIntents} */
export class PuzzleTable extends MoveInput {
  isOpen = true;
  /** An answer is being judged, or its cards have yet to go back. */
  busy = false;
  /** The answer whose cards are shown as played, or "". */
  laid = "";
  turnLessonPage = nothing;
  look = nothing;
  skipLesson = nothing;
  skipToResult = nothing;
  finishReading = nothing;
  dealAgain = nothing;
  setStandIn = nothing;

  /** @param {Attempt} attempt @param {Judge} judge @param {Setting} setting */
  constructor(attempt, judge, setting) {
    super();
    this.attempt = attempt;
    this.judge = judge;
    this.setting = setting;
    this.scenes = new SceneQueue(redraw, (scene) => layout(scene, this.taking), nothing);
    this.scenes.startAt(this.boardState.view);
  }

  /** The position of the puzzle. No move is final here, so none asks first. */
  get view() {
    const { view } = this.attempt;
    const players = view.players?.map((name, seat) => (seat === view.seat ? tr("You") : name));
    return /** @type {View} */ ({ ...view, players, final_moves: {} });
  }

  /** @returns {BoardState} */
  get boardState() {
    const { taking, knocking, chosen, laid, busy } = this;
    const advice = this.attempt.puzzle?.advice;
    const advised = advice?.choices[0];
    const view = afterAnswer(this.view, laid);
    return {
      view: advice ? { ...view, legal_moves: [], turn: null } : view,
      ...{ taking, knocking, chosen, sending: busy, largePrint: isLargePrint(), showsKnownCards: true },
      hint: advised ? { text: advice.summary, points: laid ? [] : marks(advised, false) } : null,
      ...{ members: [], me: undefined, levelNames: {}, reactions: [], timedOut: [], hostNote: "", objection: "" },
      ...{ isHost: false, hintsOn: false, isAwaited: false, mayHurry: false, mayDealAgain: false, page: 0 },
      ...{ hasFreeSeat: false, waiting: false },
    };
  }

  stateIfReady() {
    return this.busy || this.attempt.puzzle ? null : this.boardState;
  }

  redrawCards() {
    if (!this.isOpen) return;
    this.scenes.show(this.boardState.view);
    resetDroppedCard();
  }

  askForHint() {
    if (this.attempt.puzzle) this.openDialog("why");
  }

  /** @param {string} code */
  tapCard(code) {
    // To throw the taken card back would be no move, so it must not cost a try.
    if (this.taking && code === this.view.discards.at(-1)) this.cancel();
    else super.tapCard(code);
  }

  /** @param {string} move @param {string} [discard] */
  play(move, discard) {
    const { legal_moves, outcomes, prompt } = this.view;
    const answer = discard ? `${move} ${discard}` : move;
    if (!legal_moves.includes(move) || (discard && !outcomes[`discard ${discard}`])) return toast(prompt);
    if (this.attempt.tried.includes(answer)) return toast(tr("You have tried that."));
    this.answer(answer);
  }

  /** @param {string | null} answer With null, the player asks for the answer. */
  async answer(answer) {
    if (this.busy) return;
    clearToast();
    Object.assign(this, { busy: true, laid: answer ?? "", taking: false, knocking: false, chosen: null });
    this.redrawCards();
    const cardsMoved = motionIsOn() && this.boardState.view.hand !== this.view.hand;
    const seen = new Promise((done) => setTimeout(done, cardsMoved ? SHOWN_MS : 0));
    const attempt = await this.judge(this.attempt, answer).catch(toastError);
    // Only the coach's own move stays, because its sentence is about that one.
    const stays = attempt?.puzzle && Object.keys(attempt.puzzle.answers)[0] === answer;
    if (!stays) await seen;
    Object.assign(this, { busy: false, laid: stays ? answer : "" });
    this.show(attempt ?? this.attempt);
  }

  /** Shows how things stand, which may have been decided on another device. @param {Attempt} attempt */
  show(attempt) {
    const isAnother = attempt.view.hand.join() !== this.view.hand.join();
    if (attempt.puzzle || isAnother) Object.assign(this, { taking: false, knocking: false, chosen: null });
    this.attempt = attempt;
    if (isAnother && this.isOpen) this.scenes.startAt(this.boardState.view);
    this.redrawCards();
    if (!this.isOpen || dialogIsOpen() || !(attempt.puzzle || attempt.tried.length)) return;
    // The focus moves first, because a screen reader stops speaking when it does.
    focusOn("[data-home]");
    scrollToHint();
    if (attempt.puzzle) speak(attempt.puzzle.advice.summary);
  }
}
