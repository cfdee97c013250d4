/** Finds the moments of a game in its scenes, and gives each a look of its own. */
/** @import { Scene } from "./scenes.js" */
import { icon } from "../art/icons.js";
import { find } from "../shared/dom.js";
import { lastChanceIcon, pointsText } from "../shared/widgets.js";
import { tr, trc } from "../words.js";
import { passLabel } from "./actions.js";
import { animate, overlay, placedAt, pointOf } from "./animation.js";
import { handPlace } from "./layout.js";
import { shownValue } from "./state.js";

/** @typedef {{ kind: "knock" | "pass" | "turned" | "blitz" | "bus" | "out", seat: number }} SceneMoment */

/** @param {Scene} scene @returns {SceneMoment[]} */
export function momentsOf(scene) {
  const { event, showdown, seat: own } = scene;
  if (!showdown) {
    const { kind, seat = null } = event ?? {};
    if (seat !== null && kind === "show") return [{ kind: "blitz", seat }];
    return seat !== null && (kind === "knock" || kind === "pass") ? [{ kind, seat }] : [];
  }
  const { holders, charges, lives, out } = showdown.result;
  if (showdown.settled) {
    const broke = charges.flatMap((charge, seat) => (charge && !lives[seat] ? [seat] : []));
    return broke.map((seat) => ({ kind: out.includes(seat) ? "out" : "bus", seat }));
  }
  const seat = showdown.turned.at(-1) ?? own;
  if (seat === null || shownValue(scene, seat)) return [];
  /** @type {SceneMoment[]} */
  const turned = seat === own ? [] : [{ kind: "turned", seat }];
  return holders.includes(seat) ? [...turned, { kind: "blitz", seat }] : turned;
}

/** @param {SceneMoment} moment @param {Scene} scene */
export function showMoment({ kind, seat }, scene) {
  const hand = pointOf(find(`[data-seat="${seat}"]:not(.me *)`) ?? find(`[data-spot="${handPlace(seat)}"]`));
  const [centre, value] = [
    pointOf(find(".centre")),
    scene.showdown?.result.scores[seat]?.value ?? shownValue(scene, seat),
  ];
  if (!hand || !centre) return;
  if (kind === "turned") countUp(find(`[data-seat="${seat}"] .total`), value);
  if (kind === "pass" && seat !== scene.seat) {
    const frames = { transform: [placedAt(hand, 0.6), placedAt(hand), placedAt(hand), placedAt(hand)], opacity: FADE };
    animate(
      overlay("span.stamp.pass", null, passLabel(scene.rules)),
      { ...frames, offset: STAMP_TIMES },
      { duration: 800 },
    );
  }
  if (kind === "knock") {
    // Translators: This flashes over the table in large type when anyone knocks.
    const stamp = overlay("span.stamp.knock", null, tr("Knock!"));
    const path = [placedAt(centre, 2.2), placedAt(centre), placedAt(centre), placedAt(hand, 0.25)];
    const transform = path.map((each) => `${each} rotate(-6deg)`);
    animate(stamp, { transform, opacity: FADE, offset: STAMP_TIMES }, { duration: 1000 });
    animate(find(".seating"), { translate: ["0 0", "0 5px", "0 0", "0 5px", "0 0"] }, { duration: 360 });
  }
  if (kind === "blitz") {
    const turning = [0.2, 1, 1.15, 1.6].map((scale, at) => `${placedAt(centre, scale)} rotate(${at * 14}deg)`);
    const transform = [0.2, 1.15, 1, 1.3].map((scale) => placedAt(centre, scale));
    animate(overlay("span.rays"), { transform: turning, opacity: FADE, offset: STAMP_TIMES }, { duration: 1400 });
    animate(
      overlay("span.stamp.blitz", null, value),
      { transform, opacity: FADE, offset: STAMP_TIMES },
      { duration: 1400 },
    );
  }
  if (kind === "bus") {
    const transform = [-120, 0, 0, 120].map((x) => placedAt({ ...hand, x: hand.x + x }));
    const stamp = overlay("span.stamp.bus", null, lastChanceIcon(), trc("player", "On the bus"));
    animate(stamp, { transform, opacity: FADE, offset: STAMP_TIMES }, { duration: 1700, delay: 350 });
  }
  if (kind === "out") {
    const transform = [3, 1, 1, 1].map((scale) => `${placedAt(hand, scale)} rotate(-14deg)`);
    const stamp = overlay("span.stamp.out", null, icon("close"), trc("player", "Out"));
    animate(stamp, { transform, opacity: FADE, offset: STAMP_TIMES }, { duration: 1700, delay: 350 });
  }
}

/** A stamp comes quickly, stays and goes. */
const STAMP_TIMES = [0, 0.13, 0.75, 1];
const FADE = [0, 1, 1, 0];

/** @param {Element | null} total @param {number} value */
function countUp(total, value) {
  const text = total?.firstChild;
  if (!total || !text) return;
  const growing = animate(total, { scale: [0.6, 1.25, 1] }, { duration: 420, easing: "ease-out" });
  const step = () => {
    const progress = growing.playState === "running" ? (growing.effect?.getComputedTiming().progress ?? 1) : 1;
    text.nodeValue = pointsText(progress < 1 ? Math.floor(value * progress) : value);
    if (progress < 1) requestAnimationFrame(step);
  };
  step();
}
