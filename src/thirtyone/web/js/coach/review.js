/** The review of a finished game: fetching it, and showing it. */
/** @import { Session } from "../table/session.js" */
/** @import { Dialog, Options, Review } from "../types.js" */
/** @import { Attempt } from "./puzzle.js" */
import { h } from "../shared/dom.js";
import { request } from "../shared/http.js";
import { speak } from "../shared/notices.js";
import { redraw } from "../shared/page.js";
import { button, field, lifeWord, select, sheet } from "../shared/widgets.js";
import { graph } from "./graph.js";
import { puzzleCard } from "./puzzle.js";

const CUT_SHORT = "The review was cut short. Check the connection, and try again";

/** Each line of JSON, as it arrives. @param {Response} response */
async function* lines(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  try {
    for (;;) {
      const chunk = await reader?.read().catch(() => null);
      if (!chunk || chunk.done) return;
      const parts = (rest + chunk.value).split("\n");
      rest = parts.pop() ?? "";
      yield* parts.map((part) => JSON.parse(part));
    }
  } finally {
    // So that the server stops working on a review that nobody waits for.
    reader?.cancel().catch(() => {});
  }
}

/** One seat's review of one game. */
export class Reviewing {
  /** @param {Session} session @param {number} game @param {number} [seat] By default, the player's own. */
  constructor(session, game, seat) {
    this.game = game;
    this.seat = seat ?? (session.view?.game === game ? session.view.seat : null);
    /** @type {{ players: string[], rules: Options } | null} */
    this.record = null;
    this.progress = 0;
    /** @type {Review | null} */
    this.review = null;
    /** @type {Attempt[]} */
    this.attempts = [];
    this.failure = "";
    this.abandoned = false;
    this.load(`/api/tables/${session.id}/games/${game}`, session.me?.name)
      .catch((error) => {
        this.failure = `${error.message}.`;
      })
      .then(redraw);
  }

  /** @param {string} path @param {string | undefined} name */
  async load(path, name) {
    const record = await (await request(`${path}/record`)).json();
    this.record = record;
    this.seat ??= Math.max(0, record.players.indexOf(name));
    redraw();
    for await (const { progress, review, message } of lines(await request(`${path}/review/${this.seat}`))) {
      if (this.abandoned) return;
      if (message) throw new Error(message);
      if (review) {
        this.review = review;
        speak(review.summary.join(" "));
        return;
      }
      this.progress = progress;
      redraw();
    }
    throw new Error(CUT_SHORT);
  }
}

/** @param {Reviewing} reviewing @param {Review} review @param {Options} rules */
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
    graph(review, `graph ${game} ${seat}`),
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

/** @param {Reviewing} reviewing @param {(seat?: number) => void} again @param {() => void} close @returns {Dialog} */
export function reviewDialog(reviewing, again, close) {
  const { game, seat, record, review, progress, failure } = reviewing;
  /** @type {[number, string][] | undefined} */
  const seats = record?.players.map((name, at) => [at, name]);
  const waiting = failure
    ? [h("p.warning", { role: "alert" }, failure), button("Try again", () => again(seat ?? undefined))]
    : h("label.working", null, "The coach is going through the game…", h("progress", { value: progress }));
  const body = review && record ? findings(reviewing, review, record.rules) : waiting;
  const chooser = seats && field("In the seat of", select(seats, seat, again));
  return { ...sheet(`Review of game ${game}`, close, chooser, body), style: "sheet review" };
}
