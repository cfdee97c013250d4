/**
 * Moves cards and tokens across the board. The board is always drawn in its new state first, and can be used at once:
 * what moves is a copy above it. The DOM is asked only where a spot is on the screen.
 */
/** @import { Flight, Layout, Spot } from "./layout.js" */
import { card } from "../art/cards.js";
import { find, h } from "../shared/dom.js";
import { difference } from "./layout.js";

const EASE = "cubic-bezier(.25, .8, .3, 1)";
const FLIGHT_MS = 260;
const DEAL_MS = 480;
const TOKEN_MS = 650;

export const motionIsOn = () => !matchMedia("(prefers-reduced-motion: reduce)").matches && !document.hidden;

/** @type {Set<Animation>} */
const running = new Set();

/**
 * Starts an animation that `endAnimations` can end. An element that was added for it is removed afterwards.
 * @param {Element} element @param {Parameters<Element["animate"]>[0]} frames @param {KeyframeAnimationOptions} timing
 */
export function animate(element, frames, timing) {
  const animation = element.animate(frames, timing);
  running.add(animation);
  animation.onfinish = () => {
    running.delete(animation);
    if (element.parentElement?.id === "animations") element.remove();
  };
  return animation;
}

export function endAnimations() {
  for (const animation of running) animation.finish();
  find("#animations").replaceChildren();
}

/** Returns the card at a spot or, if that is not drawn, the nearest thing that is. @param {Spot} spot */
function elementAt({ place, at }) {
  const holder = document.querySelector(`[data-spot="${place}"]`) ?? document.querySelector(".centre");
  const cards = place === "stock" && holder?.matches(".centre") ? [] : [...(holder?.querySelectorAll(".card") ?? [])];
  // Only the top of the pile is drawn.
  return (place === "pile" ? cards.at(-1) : cards[at]) ?? holder;
}

/** Returns the middle of an element, and the width of a card that lies there. @param {Element | null | undefined} element */
export function pointOf(element) {
  const box = element?.getBoundingClientRect();
  if (!element || !box) return null;
  if (!box.width) return pointOf(element.parentElement);
  const width =
    element instanceof HTMLElement && element.matches(".card") ? element.offsetWidth : Math.min(box.width, 36);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, width };
}

/** @typedef {NonNullable<ReturnType<typeof pointOf>>} Point */

/** Returns the transform that centres something in #animations on a point. @param {Point} point */
export const placedAt = ({ x, y }, scale = 1) => `translate(${x}px, ${y}px) translate(-50%, -50%) scale(${scale})`;

/**
 * Calls `draw`, and animates the difference between the layouts before and after it.
 * @param {Layout | null} before @param {Layout | null} after @param {() => void} draw @param {number} timeScale
 */
export function animateChange(before, after, draw, timeScale) {
  if (!after || !motionIsOn()) return draw();
  const { flights, paid } = difference(before, after);
  const starts = flights.map(({ from }) => from && before && pointOf(elementAt(from)));
  if (flights.length) resetDroppedCard();
  draw();
  // Everything is measured before anything is added, so that the page is laid out only once.
  const stock = flights.length ? pointOf(elementAt({ place: "stock", at: 0 })) : null;
  const targets = flights.map(({ to }) => elementAt(to));
  const ends = targets.map(pointOf);
  flights.forEach((flight, nth) => {
    const [start, end, target] = [starts[nth] ?? stock, ends[nth], targets[nth]];
    const delay = before ? 0 : (nth / flights.length) * DEAL_MS;
    if (start && end && target) fly(flight, start, end, target, { duration: FLIGHT_MS * timeScale, delay });
  });
  paid.forEach(slideToken);
}

/** @param {Flight} flight @param {Point} start @param {Point} end @param {Element} target @param {{ duration: number, delay: number }} timing */
function fly({ face, from, to }, start, end, target, timing) {
  const isCard = target.matches(".card") && to.place !== "stock";
  if (!from) {
    const frames = { transform: ["perspective(20rem) rotateY(90deg)", "perspective(20rem)"] };
    if (isCard) animate(target, frames, { ...timing, delay: to.at * 60, fill: "backwards" });
    return;
  }
  const [copy, width] = [find("#animations").appendChild(card(face)), Math.max(start.width, end.width)];
  copy.style.setProperty("--card", `${width}px`);
  const frames = {
    transform: [placedAt(start, start.width / width), placedAt(end, end.width / width)],
    opacity: [1, 1],
  };
  animate(copy, frames, { ...timing, easing: EASE });
  if (isCard) animate(target, { opacity: [0, 0] }, { duration: timing.duration + timing.delay });
}

/** @param {number} seat @param {number} nth */
function slideToken(seat, nth) {
  const [token, start] = [find(".pot")?.children[nth], pointOf(find(`[data-seat="${seat}"] .lives`))];
  const end = pointOf(token);
  if (!token || !start || !end) return;
  const away = `translate(${start.x - end.x}px, ${start.y - end.y}px) scale(0.5)`;
  const frames = { transform: [away, "scale(1.35)", "none"], offset: [0, 0.8, 1] };
  animate(token, frames, { duration: TOKEN_MS, delay: nth * 70, easing: "ease-in-out", fill: "backwards" });
}

/** @type {HTMLElement | null} */
let dropped = null;

/** Leaves a dragged card where it was dropped, until `resetDroppedCard`. @param {HTMLElement} element */
export function holdDroppedCard(element) {
  resetDroppedCard();
  dropped = element;
}

/** Takes the drag's offset off the dropped card. @param {boolean} [animated] It eases back, as the drop came to nothing. */
export function resetDroppedCard(animated = false) {
  if (!dropped) return;
  const { translate } = dropped.style;
  dropped.style.cssText = "";
  const frames = { translate: [translate, "0 0"], zIndex: [9, 9] };
  if (animated && motionIsOn()) animate(dropped, frames, { duration: 200, easing: EASE });
  dropped = null;
}

/** Runs the turn timer's bar down. @param {number} seconds @param {number} whole */
export function animateTimer(seconds, whole) {
  const frames = [{ scale: `${Math.min(1, seconds / whole)} 1` }, { scale: "0 1" }];
  const easing = motionIsOn() ? "linear" : `steps(${Math.max(1, Math.ceil(seconds))})`;
  document.querySelector(".timer")?.animate(frames, { duration: seconds * 1000, easing, fill: "forwards" });
}

/** Adds something to the layer above the page. @param {Parameters<typeof h>} parts */
export const overlay = (...parts) => find("#animations").appendChild(h(...parts));
