/** Fetches the review of a finished game, and shows it. */
/** @import { Connection } from "../connection/types.js" */
/** @import { GameRecord, Puzzle, Review } from "../protocol.js" */
/** @import { Dialog } from "../types.js" */

import { indexCard, sortedCards, withCards } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { speak, toast } from "../shared/notices.js";
import { reader } from "../shared/reader.js";
import { redraw } from "../shared/screen.js";
import { button, field, select } from "../shared/widgets.js";
import { signed, tr, trc } from "../words.js";

export class ReviewLoader {
  /**
   * @param {Connection} connection @param {string} table @param {number} game
   * @param {number | null} seat If it is null, the seat is the reader's, or else the first.
   * @param {string | number} me It is the reader's name or seat. Any other player is spoken of by name.
   */
  constructor(connection, table, game, seat, me) {
    this.game = game;
    this.seat = seat;
    this.byName = false;
    /** @type {GameRecord | null} */
    this.record = null;
    this.progress = 0;
    /** @type {Review | null} */
    this.review = null;
    /** It is fetched late, to keep the first deal light. @type {typeof import("./graph.js") | null} */
    this.graphs = null;
    this.failure = "";
    /** Another review or another language is wanted, so the loading should stop. */
    this.abandoned = false;
    this.load(connection, table, me)
      .catch((error) => {
        this.failure = error.message;
      })
      .then(redraw);
  }

  /** @param {Connection} connection @param {string} table @param {string | number} me */
  async load(connection, table, me) {
    this.record = await connection.call({ type: "record", table, game: this.game }, reader());
    const own = typeof me === "number" ? me : this.record.players.indexOf(me);
    this.seat ??= Math.max(0, own);
    this.byName = this.seat !== own;
    redraw();
    this.graphs = await import("./graph.js").catch(() => null);
    if (!this.graphs) throw new Error(tr("You are offline. Try again in a moment."));
    const wanted = { table, game: this.game, seat: this.seat, voice: this.byName ? "name" : "you" };
    for await (const line of connection.stream({ type: "review", ...wanted }, reader(this.record.rules))) {
      if (this.abandoned) return;
      if ("message" in line) throw new Error(line.message);
      if ("review" in line) {
        this.review = line.review;
        speak(line.review.summary.join(" "));
        return;
      }
      this.progress = line.progress;
      redraw();
    }
    throw new Error(tr("The review was cut short. Check the connection, and try again."));
  }
}

/** @param {Puzzle} puzzle */
function momentOf({ round, lap }) {
  // Translators: A lap is one turn for each player.
  return tr("Round {round}, lap {lap}", { round, lap });
}

/** Plays one of the review's mistakes, and offers the next. @param {Review} review @param {number} at */
async function tryAgain(review, at) {
  const [table, puzzle] = [await import("./puzzle.js").catch(() => null), review.puzzles[at]];
  if (!table || !puzzle) return toast(tr("You are offline. Try again in a moment."));
  const ending = () =>
    review.puzzles[at + 1]
      ? button(tr("Next"), () => tryAgain(review, at + 1), "primary")
      : button(tr("Done"), table.closePuzzle, "primary");
  table.playPuzzle(puzzle, { title: momentOf(puzzle), tries: Infinity, ending });
}

/** @param {Review} review @param {Puzzle} puzzle @param {number} at */
function mistakeButton(review, puzzle, at) {
  const hand = sortedCards(puzzle.hand).map((code) => indexCard(code));
  const label = [
    h("span.mark", null, at + 1),
    " ",
    h("b", null, momentOf(puzzle)),
    h("span.cards", { "aria-hidden": true }, hand),
    icon("next"),
  ];
  return button(label, () => tryAgain(review, at), "mistake", { key: `mistake ${at}` });
}

/** @param {ReviewLoader} loader @param {Review} review */
function findings({ byName, graphs }, review) {
  const whose = byName ? review.players[review.seat] : undefined;
  const luck = Math.round(100 * review.luck);
  const figures = [
    [tr("Decisions"), review.decisions],
    [tr("Mistakes"), review.mistakes],
    [tr("Luck, in percentage points"), signed(luck)],
  ];
  const puzzles = review.puzzles.map((puzzle, at) => mistakeButton(review, puzzle, at));
  return [
    graphs?.chanceGraph(review, whose),
    h(
      "dl.figures",
      null,
      figures.map(([name, value]) => h("div", null, h("dt", null, name), h("dd", null, value))),
    ),
    h("p", null, withCards(review.summary.join(" "))),
    h(
      "p.note",
      null,
      tr("Each move is judged on what could be known then, by the chance of winning. A lap is one turn each."),
    ),
    puzzles.length > 0 && [h("h3", null, trc("heading of the puzzles", "Try again")), puzzles],
  ];
}

/** @param {ReviewLoader} loader @param {(seat?: number) => void} reload @param {() => void} close @returns {Dialog} */
export function reviewDialog(loader, reload, close) {
  const { game, seat, record, review, progress, failure } = loader;
  /** @type {[number, string][] | undefined} */
  const seats = record?.players.map((name, at) => [at, name]);
  const waiting = failure
    ? [h("p.warning", { role: "alert" }, failure), button(tr("Try again"), () => reload(seat ?? undefined))]
    : h("label.working", null, tr("The coach is going through the game…"), h("progress", { value: progress }));
  const body = review ? findings(loader, review) : waiting;
  // Translators: This labels the choice of the player whose game is reviewed.
  const chooser = seats && field(tr("In the seat of"), select(seats, seat, reload));
  const title = tr("Review of game {number}", { number: game });
  return { ...panelDialog("review", title, close, chooser, body), style: "panel-dialog review" };
}
