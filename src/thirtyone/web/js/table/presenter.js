/** Feeds the board's queue from the session, and gives each scene its sound, its words and the focus. */
/** @import { Scene } from "../board/scenes.js" */
/** @import { View } from "../types.js" */
/** @import { TableController } from "./controller.js" */
import { animateTimer, motionIsOn } from "../board/animation.js";
import { layout } from "../board/layout.js";
import { momentsOf, showMoment } from "../board/moments.js";
import { SceneQueue } from "../board/queue.js";
import { showdownScene } from "../board/scenes.js";
import { spokenResult } from "../board/showdown.js";
import { lastDeal, nextHolder, ownSeat } from "../board/state.js";
import { forgetSpoken } from "../shared/notices.js";
import { dialogIsOpen, focusOn, redraw } from "../shared/screen.js";
import { playSound } from "../shared/sound.js";
import { hush } from "../shared/speech.js";
import { preferences } from "../shared/storage.js";
import { noteNewDialog } from "../shared/taps.js";
import { announce, announceEvents, announceHandOver, announceTurn, soundScene } from "./announcements.js";

export class Presenter {
  #controller;
  #announced = "";

  /** @param {TableController} controller */
  constructor(controller) {
    this.#controller = controller;
    const layOut = (/** @type {Scene} */ scene) =>
      layout(scene, controller.taking, controller.session.table?.settings.known_cards);
    this.scenes = new SceneQueue(redraw, layOut, (scene) => this.#began(scene));
  }

  /** The showdown to show. A game's result comes after its own showdowns, and before those of the next game. */
  get unread() {
    const { session, results } = this.#controller;
    const result = results.due;
    return session.unread.find((each) => !result || each.view.game <= result.game);
  }

  /** Brings the board up to date. */
  update() {
    const { session, results, isDealingAgain } = this.#controller;
    const [{ unread }, { view }, before] = [this, session, this.scenes.shown];
    const playing = view?.winner === null && !results.due && !isDealingAgain;
    const target = unread ? showdownScene(unread) : playing ? view : null;
    this.scenes.show(target);
    if (unread && preferences().speech) this.scenes.finish();
    if (before?.showdown && !unread) noteNewDialog(false);
    this.#runTimer();
  }

  /** @param {Scene} scene */
  #announceShowdown(scene) {
    const key = `${scene.game} ${scene.events.length}`;
    if (!scene.showdown || key === this.#announced) return;
    this.#announced = key;
    // The focus moves first, because a screen reader stops speaking when it does.
    if (!dialogIsOpen()) focusOn("[data-key=onward]");
    announce(spokenResult(scene, scene.showdown));
  }

  /** Follows a new view from the table. @param {View} view @param {View | null} before */
  receive(view, before) {
    const { session, results } = this.#controller;
    const newGame = before?.game !== view.game;
    if (view.shared.length && view.seat !== before?.seat) forgetSpoken();
    if (view.highlight) results.highlights.set(view.game, view.highlight);
    const events = newGame ? view.events.slice(lastDeal(view.events)) : view.events.slice(before.events.length);
    const ended = events.findIndex((event) => event.kind === "round_end");
    if (ended > 0 && this.unread?.view === view) announceEvents(events.slice(0, ended), { ...view, turn: null }, false);
    this.update();
    if (this.unread || results.due || !this.scenes.shown) return;
    if (!newGame && view.shared.length && before.seat === null && before.position === view.position)
      announceTurn(view, false);
    announceEvents(events.slice(-12), view, session.isAlone);
    const next = nextHolder({ view, members: session.membersOf(view) });
    if (next && (before?.seat !== null || (events.length && view.turn === ownSeat(view)))) announceHandOver(next.name);
  }

  /** Dismisses a showdown, and goes on to the next one, the winner or the new round. */
  finishReading() {
    const { session, results } = this.#controller;
    if (!this.unread) return;
    hush();
    session.finishReading();
    this.scenes.finish();
    this.update();
    const result = results.due;
    if (this.unread) return;
    focusOn(result ? "h1" : "[data-home]");
    if (result) playSound(session.member(result.members[result.places.indexOf(1)])?.bot ? "over" : "win");
    else if (session.view)
      announceEvents(session.view.events.slice(lastDeal(session.view.events)), session.view, session.isAlone);
  }

  /** @param {Scene} scene */
  #began(scene) {
    const [moments, isShown] = [momentsOf(scene), scene === this.scenes.shown];
    if (isShown || moments.some(({ kind }) => kind === "knock" || kind === "blitz")) soundScene(scene, moments);
    if (!isShown) return;
    if (motionIsOn()) for (const moment of moments) showMoment(moment, scene);
    this.#runTimer();
    this.#announceShowdown(scene);
    this.#controller.banter.follow(scene);
    if (dialogIsOpen()) return;
    if (scene.picked && scene.event) focusOn(".hand .slot:last-child");
    // A tap that was meant for the table must not dismiss a result that has only just appeared.
    if (scene.showdown?.settled && !motionIsOn()) noteNewDialog(true);
  }

  #runTimer() {
    const { table, view } = this.#controller.session;
    if (table && view?.deadline) animateTimer(Math.max(0, view.deadline - Date.now()) / 1000, table.settings.timer);
  }
}
