/** The one queue through which the board changes. It shows scenes in order, and animates the difference between them. */
/** @import { Layout } from "./layout.js" */
/** @import { Scene } from "./scenes.js" */
import { animateChange, endAnimations, motionIsOn } from "./animation.js";
import { holdOf, isSameMoment, scenesBetween } from "./scenes.js";

/** A queue that has fallen this far behind drops its older scenes. */
const MOST_WAITING = 14;
const HURRIED = 0.3;

export class SceneQueue {
  /** @type {Scene | null} */
  shown = null;
  /** Scenes go by faster, until the reader has something to do. */
  hurried = false;
  /** When skipping or hurrying last brought the board to something that a tap would act on. */
  caughtUpAt = -Infinity;
  /** @type {Scene[]} */
  #waiting = [];
  /** @type {Layout | null} */
  #drawn = null;
  #timer = 0;
  #draw;
  #layOut;
  #began;

  /**
   * @param {() => void} draw Draws the page, with `shown` on the board.
   * @param {(scene: Scene) => Layout} layOut
   * @param {(scene: Scene) => void} began Called once for each scene, after it has been drawn or passed over.
   */
  constructor(draw, layOut, began) {
    this.#draw = draw;
    this.#layOut = layOut;
    this.#began = began;
  }

  /** Goes on to a view, by way of the scenes between. Null clears the board. @param {Scene | null} target */
  show(target) {
    // A hand that has been covered, or a game that has been replaced, goes at once.
    if (target?.seat !== this.shown?.seat || target?.game !== this.shown?.game) this.stop();
    const last = this.#waiting.at(-1) ?? this.shown;
    if (target && !(last && isSameMoment(last, target))) {
      this.#waiting = [...this.#waiting, ...scenesBetween(last, target)].slice(-MOST_WAITING);
      // Otherwise the timer draws next, and a redraw now would only take a frame from the cards in flight.
      if (!this.#timer) this.#advance();
      return;
    } else if (target && this.#waiting.pop())
      this.#waiting.push({ ...target, ...(last?.event && { event: last.event }) });
    else this.shown = target;
    this.redraw();
  }

  /** Takes a scene as the one on the board, with nothing leading up to it. It draws nothing. @param {Scene} scene */
  startAt(scene) {
    this.stop();
    [this.shown, this.#drawn] = [scene, this.#layOut(scene)];
  }

  /** Draws the current scene again, and animates any card that has moved. */
  redraw(before = this.#drawn) {
    this.#drawn = this.shown && this.#layOut(this.shown);
    animateChange(before, this.#drawn, this.#draw, this.hurried ? HURRIED : 1);
  }

  /** Like `finish`, but a showdown that has not begun is still played, as a tap was not meant for that. */
  skip() {
    const reveal = this.shown?.showdown ? -1 : this.#waiting.findIndex((scene) => scene.showdown);
    if (this.#waiting.length) this.caughtUpAt = performance.now();
    if (reveal < 0) return this.finish();
    this.#waiting = this.stop().slice(reveal);
    this.#advance();
    return true;
  }

  /** Jumps to the last scene. Returns whether any was waiting. */
  finish() {
    const passed = this.stop();
    if (!passed.length) return false;
    this.shown = /** @type {Scene} */ (passed.at(-1));
    this.hurried &&= !this.shown.legal_moves.length && !this.shown.showdown;
    this.redraw(this.#layOut(this.shown));
    for (const scene of passed) this.#began(scene);
    return true;
  }

  /** Stops where it is, and returns the scenes that were waiting. */
  stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    endAnimations();
    return this.#waiting.splice(0);
  }

  #advance() {
    const [motion, before] = [motionIsOn(), this.shown];
    const held = this.#waiting.findIndex((scene) => !document.hidden && holdOf(scene, motion));
    const scenes = this.#waiting.splice(0, held < 0 ? Infinity : held + 1);
    const scene = scenes.at(-1);
    this.#timer = 0;
    if (!scene) return;
    this.shown = scene;
    if (this.hurried && (scene.legal_moves.length || scene.showdown)) {
      [this.hurried, this.caughtUpAt] = [false, performance.now()];
    }
    const dealt = scene.event?.kind === "cut" || scene.event?.kind === "deal";
    const jumped = !scene.event && !(scene.showdown && before?.events.length === scene.events.length);
    this.redraw(dealt ? null : jumped ? this.#layOut(scene) : this.#drawn);
    if (held >= 0)
      this.#timer = setTimeout(() => this.#advance(), holdOf(scene, motion) * (this.hurried ? HURRIED : 1));
    for (const each of scenes) this.#began(each);
  }
}
