/** Fetches the review of a finished game, and shows it. */
/** @import { Connection } from "../connection/types.js" */
/** @import { GameRecord, Review } from "../protocol.js" */
/** @import { Dialog, Options } from "../types.js" */
/** @import { Attempt } from "./puzzle.js" */
import { h } from "../shared/dom.js";
import { speak } from "../shared/notices.js";
import { redraw } from "../shared/screen.js";
import { button, field, lifeWord, panelDialog, select } from "../shared/widgets.js";
import { chanceGraph } from "./graph.js";
import { puzzleCard } from "./puzzle.js";

const CUT_SHORT = "The review was cut short. Check the connection, and try again";

/** Fetches one seat's review of one game, and holds the player's attempts at its puzzles. */
export class ReviewLoader {
  /**
   * @param {Connection} connection @param {string} table @param {number} game
   * @param {number | null} seat If it is null, the seat is that of the player called `name`, or else the first.
   * @param {string} name
   */
  constructor(connection, table, game, seat, name) {
    this.game = game;
    this.seat = seat;
    /** @type {GameRecord | null} */
    this.record = null;
    this.progress = 0;
    /** @type {Review | null} */
    this.review = null;
    /** @type {Attempt[]} */
    this.attempts = [];
    this.failure = "";
    /** Another review has taken this one's place, so the loading should stop. */
    this.abandoned = false;
    this.load(connection, table, name)
      .catch((error) => {
        this.failure = `${error.message}.`;
      })
      .then(redraw);
  }

  /** @param {Connection} connection @param {string} table @param {string} name */
  async load(connection, table, name) {
    this.record = await connection.record(table, this.game);
    this.seat ??= Math.max(0, this.record.players.indexOf(name));
    redraw();
    for await (const line of connection.review(table, this.game, this.seat)) {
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
    throw new Error(CUT_SHORT);
  }
}

/** @param {ReviewLoader} loader @param {Review} review @param {Options} rules */
function findings({ game, seat, attempts }, review, rules) {
  const luck = Math.round(100 * review.luck);
  const figures = [
    ["Decisions", review.decisions],
    ["Mistakes", review.mistakes],
    ["Luck", luck < 0 ? `−${-luck}` : `+${luck}`],
  ];
  const puzzles = review.puzzles.map((puzzle, at) => {
    attempts[at] ??= { tried: [], solved: false };
    return puzzleCard(puzzle, at + 1, attempts[at], lifeWord(rules, 1));
  });
  return [
    chanceGraph(review, `graph ${game} ${seat}`),
    h(
      "dl.figures",
      null,
      figures.map(([name, value]) => h("div", null, h("dt", null, name), h("dd", null, value))),
    ),
    h("p", null, review.summary.join(" ")),
    h(
      "p.note",
      null,
      "Each move is judged on what you could know then, by the chance of winning. A lap is one turn each.",
    ),
    puzzles.length > 0 && [h("h3", null, "Try again"), puzzles],
  ];
}

/** @param {ReviewLoader} loader @param {(seat?: number) => void} reload @param {() => void} close @returns {Dialog} */
export function reviewDialog(loader, reload, close) {
  const { game, seat, record, review, progress, failure } = loader;
  /** @type {[number, string][] | undefined} */
  const seats = record?.players.map((name, at) => [at, name]);
  const waiting = failure
    ? [h("p.warning", { role: "alert" }, failure), button("Try again", () => reload(seat ?? undefined))]
    : h("label.working", null, "The coach is going through the game…", h("progress", { value: progress }));
  const body = review && record ? findings(loader, review, record.rules) : waiting;
  const chooser = seats && field("In the seat of", select(seats, seat, reload));
  return { ...panelDialog(`Review of game ${game}`, close, chooser, body), style: "panel-dialog review" };
}
