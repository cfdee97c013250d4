/** Steps through a finished game, with every hand open. */
/** @import { Moment, MyGame, ReplayedRound } from "../protocol.js" */
/** @import { Child, Options } from "../types.js" */
/** @import { MyPage } from "./controller.js" */
import { sortedCards, withCards } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { positionCards } from "../coach/advice.js";
import { shownHand } from "../screens/showdown.js";
import { panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { toastError } from "../shared/notices.js";
import { reader } from "../shared/reader.js";
import { redraw } from "../shared/screen.js";
import { button, drawLives, field, numberChoices, select } from "../shared/widgets.js";
import { tr } from "../words.js";

class Replay {
  /** @param {MyPage} page @param {string} table @param {MyGame} game */
  constructor(page, table, game) {
    this.page = page;
    this.table = table;
    this.game = game;
    /** @type {ReplayedRound | null} */
    this.round = null;
    /** The step after a round's last moment shows its result. */
    this.step = 0;
    /** @type {Options | undefined} */
    this.rules = undefined;
  }

  /** @param {number} number @param {boolean} [atItsEnd] */
  async showRound(number, atItsEnd = false) {
    const { page, table, game } = this;
    try {
      this.rules ??= (await page.connection.call({ type: "record", table, game: game.game }, reader())).rules;
      this.round = await page.connection.call(
        { type: "replay", table, game: game.game, round: number },
        reader(this.rules),
      );
      this.step = atItsEnd ? this.round.moments.length : 0;
    } catch (error) {
      toastError(error);
    }
    redraw();
  }

  /** Returns the handler for a step back or forward, or null at either end of the game. @param {1 | -1} by */
  stepping(by) {
    if (!this.round) return null;
    const [step, number] = [this.step + by, this.round.result.number + by];
    if (step < 0 || step > this.round.moments.length)
      return number < 1 || number > this.round.rounds ? null : () => this.showRound(number, by < 0);
    return () => {
      this.step = step;
      redraw();
    };
  }
}

/** @param {ReplayedRound} round @param {Moment} moment @param {boolean} settled @param {number} own */
function seats({ players, rules, result }, moment, settled, own) {
  const { lives, out } = settled ? result : moment;
  const rows = moment.scores.map((score, seat) => {
    if (!score) return null;
    const hand = {
      name: players[seat],
      cards: sortedCards(moment.hands[seat] ?? []),
      score,
      charge: settled ? (result.charges[seat] ?? 0) : 0,
      knocked: seat === moment.knocker,
      lives: drawLives(rules, lives[seat] ?? 0, out.includes(seat)),
    };
    return shownHand(hand, { own: seat === own, moved: !settled && seat === moment.seat });
  });
  return h("ul.hands", null, rows);
}

/** @param {Replay} replay */
function replayDialog(replay) {
  const { round, step, game, page } = replay;
  const moment = round?.moments[step] ?? round?.moments.at(-1);
  if (!round || !moment) return null;
  const settled = step === round.moments.length;
  const rounds = select(numberChoices(1, round.rounds), round.result.number, (number) => replay.showRound(number));
  const dialog = panelDialog(
    "replay",
    tr("Replay"),
    page.close,
    field(tr("Round"), rounds),
    positionCards([], moment.face_up),
    seats(round, moment, settled, game.seat),
  );
  /** @param {1 | -1} by @param {Child} label */
  const stepButton = (by, label) => {
    const act = replay.stepping(by);
    return button(label, () => act?.(), by > 0 ? "primary" : "", { "aria-disabled": !act, autofocus: by > 0 });
  };
  const controls = h(
    "footer",
    null,
    h("p.verdict", { role: "status" }, withCards(settled ? round.result.lines.join(" ") : moment.text)),
    h(".buttons", null, stepButton(-1, [icon("back"), tr("Back")]), stepButton(1, [tr("Next"), icon("next")])),
  );
  return { ...dialog, style: "panel-dialog replay", content: [dialog.content, controls] };
}

/** @param {MyPage} page @param {string} table @param {MyGame} game */
export function openReplay(page, table, game) {
  const replay = new Replay(page, table, game);
  page.open({ draw: () => replayDialog(replay), rules: () => replay.rules });
  replay.showRound(1);
}
