/**
 * Animates the cards. The page is always drawn in its final state first, and can be used at once: what moves is a copy
 * above it, or a card easing into the place that it already has.
 */
/** @import { DescribedEvent } from "../protocol.js" */
/** @import { View } from "../types.js" */
import { card } from "../art/cards.js";
import { find, h } from "../shared/dom.js";
import { tr } from "../words.js";
import { lastDeal } from "./state.js";

const EASE = "cubic-bezier(.25, .8, .3, 1)";
const TRAVEL_MS = 420;
const CUT_MS = 1400;
const DEAL_MS = 600;
const KNOCK_MS = 1200;
const LOW_WIDOW_MS = 1800;

const motionIsOff = () => matchMedia("(prefers-reduced-motion: reduce)").matches || document.hidden;

/** @param {string} selector */
const rectOf = (selector) => document.querySelector(selector)?.getBoundingClientRect();
/** @param {string} code */
const cardSelector = (code) => `.slot .card[data-key="${code}"]`;
/** @param {number | null} seat */
const seatSelector = (seat) => `[data-seat="${seat}"] .held`;
const PILE_SELECTOR = "[data-place=pile] .card-place";

/** Says where each face-up card lies, by its code. */
function faceUpCards() {
  /** @type {Map<string, DOMRect>} */
  const places = new Map();
  for (const each of document.querySelectorAll(".slot .card:not(.back)")) {
    places.set(each.getAttribute("data-key") ?? "", each.getBoundingClientRect());
  }
  return places;
}

/** Gives the transform that puts a card lying at `to` onto `from`. @param {DOMRect} from @param {DOMRect} to */
function transformOnto(from, to) {
  const [x, y] = [from.x + from.width / 2 - to.x - to.width / 2, from.y + from.height / 2 - to.y - to.height / 2];
  return `translate(${x}px, ${y}px) scale(${Math.min(from.width, from.height / 1.4) / to.width})`;
}

/**
 * Eases a card from `from` into the place where it is drawn.
 * @param {string} code
 * @param {DOMRect | undefined} from
 * @param {number} [delay]
 */
function slideIn(code, from, delay = 0) {
  const element = document.querySelector(cardSelector(code));
  if (!element || !from) return;
  for (const running of element.getAnimations()) running.finish();
  const transform = transformOnto(from, element.getBoundingClientRect());
  const frames = [{ transform, zIndex: 8, opacity: delay ? 0 : 1 }, { opacity: 1, offset: 0.1 }, { zIndex: 8 }];
  element.animate(frames, { duration: TRAVEL_MS, delay, easing: EASE, fill: "backwards" });
}

/**
 * Flies a copy of a card to a place that does not show it.
 * @param {string | null} code
 * @param {DOMRect | undefined} from
 * @param {DOMRect | undefined} to
 * @param {{ delay?: number, linger?: number }} [timing]
 */
function flyCopy(code, from, to, { delay = 0, linger = 0 } = {}) {
  if (!from || !to) return;
  const copy = find("#animations").appendChild(card(code));
  const here = copy.getBoundingClientRect();
  const [start, end, duration] = [transformOnto(from, here), transformOnto(to, here), TRAVEL_MS + 120 + linger];
  const frames = [
    { transform: start, opacity: 1, easing: EASE },
    { transform: end, opacity: 1, offset: TRAVEL_MS / duration },
    { transform: end, opacity: 1, offset: (TRAVEL_MS + linger) / duration },
    { transform: end, opacity: 0 },
  ];
  copy.animate(frames, { duration, delay }).onfinish = () => copy.remove();
}

/** @type {HTMLElement | null} */
let dropped = null;

/** Leaves a dragged card where it was dropped, until `resetDroppedCard`. @param {HTMLElement} element */
export function holdDroppedCard(element) {
  resetDroppedCard();
  dropped = element;
}

/**
 * Takes the drag's offset off the dropped card.
 * @param {boolean} [animated] It eases back, as when the drop came to nothing.
 */
export function resetDroppedCard(animated = false) {
  if (!dropped) return;
  const { translate } = dropped.style;
  dropped.style.cssText = "";
  if (animated && !motionIsOff())
    dropped.animate(
      [
        { translate, zIndex: 9 },
        { translate: "0 0", zIndex: 9 },
      ],
      { duration: 200, easing: EASE },
    );
  dropped = null;
}

/**
 * Runs a change of the page, slides each card that it moved, and returns where the cards were.
 * @param {() => void} change
 */
export function animateChange(change) {
  const before = faceUpCards();
  change();
  if (motionIsOff()) return before;
  for (const [code, to] of faceUpCards()) {
    const from = before.get(code);
    if (from && Math.hypot(from.x - to.x, from.y - to.y) > 16) slideIn(code, from);
  }
  return before;
}

/**
 * Shows the cards of each event on their way.
 * @param {DescribedEvent[]} events
 * @param {View} view
 * @param {Map<string, DOMRect>} before It says where the face-up cards were.
 */
export function animateEvents(events, view, before) {
  if (events.length) finishDeal();
  if (document.hidden) return;
  const earlier = document.getAnimations();
  const lowWidows = replacedLowWidows(events, view);
  if (!motionIsOff()) moveCards(events, view, before);
  if (lowWidows.length) showLowWidows(lowWidows, events, view, before);
  if (lowWidows.length || events.some((event) => event.kind === "deal"))
    dealing = document.getAnimations().filter((each) => !earlier.includes(each));
}

/** @param {DescribedEvent[]} events @param {View} view @param {Map<string, DOMRect>} before */
function moveCards(events, view, before) {
  const cutting = events.some((event) => event.kind === "cut");
  // Translators: Each player draws a card, to see who deals first.
  if (cutting) showCutLabel(tr("Cutting for the deal"));
  for (const { kind, seat, laid, taken } of events) {
    const [mine, player, stock] = [
      seat === view.seat,
      rectOf(seatSelector(seat)),
      rectOf("[data-place=stock] .card") ?? centreRect(),
    ];
    if (kind === "cut") flyCopy(laid[0] ?? null, stock, readableRect(player), { linger: CUT_MS - TRAVEL_MS });
    else if (kind === "deal") animateDeal(view, stock, cutting ? CUT_MS : 0);
    else if (kind === "reshuffle")
      for (const delay of [0, 90, 180, 270]) flyCopy(null, rectOf(PILE_SELECTOR), stock, { delay });
    else if (kind === "knock") animateKnock(seat);
    else if (kind === "draw" && mine) slideIn(view.picked ?? "", stock);
    else if (kind === "draw") flyCopy(null, stock, player);
    else if (kind === "keep" || kind === "new_widow")
      for (const [at, code] of view.widow.entries()) turnFaceUp(code, at);
    else {
      for (const code of laid) if (!before.has(code)) slideIn(code, player);
      if (!mine) for (const code of taken) flyCopy(code, before.get(code), player, { linger: 200 });
      if (kind === "swap_blind" && !mine)
        for (const delay of [0, 70, 140]) flyCopy(null, centreRect(), player, { delay });
      if (kind === "swap_blind" && mine) for (const code of view.hand) slideIn(code, centreRect());
    }
  }
}

/**
 * Gives the low widows that these events set aside unseen. One that everyone passed on has been seen already.
 * @param {DescribedEvent[]} events
 * @param {View} view
 */
function replacedLowWidows(events, view) {
  const dealt = lastDeal(events);
  const renewals = events.flatMap(({ kind }, at) => (kind === "new_widow" && at > dealt ? [events[at - 1]?.kind] : []));
  const setAside = view.discards.slice(view.discards.length - 3 * renewals.length);
  const widows = renewals.flatMap((cause, at) => (cause === "pass" ? [] : [setAside.slice(3 * at, 3 * at + 3)]));
  return view.widow.length ? widows : [];
}

/**
 * Lays each low widow on the table for a while, with a label, before the widow that is there now shows.
 * It does so with motion off too, or the cards would change with no cause to be seen.
 * @param {string[][]} widows
 * @param {DescribedEvent[]} events
 * @param {View} view
 * @param {Map<string, DOMRect>} before
 */
function showLowWidows(widows, events, view, before) {
  /** @param {string} kind */
  const moving = (kind) => !motionIsOff() && events.some((event) => event.kind === kind);
  const dealt = (moving("cut") ? CUT_MS : 0) + (moving("deal") ? DEAL_MS : 0);
  const faces = view.widow.map((code) => find(cardSelector(code)));
  for (const face of faces) for (const running of face.getAnimations()) running.finish();
  const places = faces.map((face) => face.getBoundingClientRect());
  const mover = rectOf(seatSelector(events.filter((event) => event.seat !== null).at(-1)?.seat ?? null));
  let delay = dealt;
  widows.forEach((widow, nth) => {
    // The label of a knock lies over the widow at first.
    const duration = LOW_WIDOW_MS + (!nth && moving("knock") ? KNOCK_MS : 0);
    widow.forEach((code, at) => {
      const [copy, place] = [find("#animations").appendChild(card(code)), places[at]];
      if (!place) return;
      const here = copy.getBoundingClientRect();
      const swapped = !nth && (moving("swap") || moving("swap_all"));
      const [from, transform] = [(swapped && (before.get(code) ?? mover)) || place, transformOnto(place, here)];
      const frames = [
        { transform: transformOnto(from, here), opacity: 1, easing: EASE },
        { transform, opacity: 1, offset: TRAVEL_MS / duration },
        { transform, opacity: 1, offset: 0.92 },
        { transform, opacity: 0 },
      ];
      copy.animate(frames, { duration, delay }).onfinish = () => copy.remove();
    });
    delay += duration;
  });
  const [, middle] = places;
  // Translators: This stands under a widow of 7, 8 and 9 while it is replaced. There is room for about 22 letters.
  const text = tr("7, 8, 9: a new widow");
  if (middle) showLabel(text, middle.x + middle.width / 2, middle.bottom + 20, delay - dealt, dealt);
  view.widow.forEach((code, at) => {
    faces[at]?.animate({ opacity: [0, 0] }, delay);
    if (!motionIsOff()) turnFaceUp(code, at, delay);
  });
}

/** @type {Animation[]} */
let dealing = [];

/** Ends the cut, the deal and the showing of low widows at once, for a player who is ready to play. */
function finishDeal() {
  for (const each of dealing.splice(0)) each.finish();
}
for (const gesture of ["pointerdown", "keydown"]) addEventListener(gesture, finishDeal, true);

/** @param {string} code @param {number} at @param {number} [wait] */
function turnFaceUp(code, at, wait = 0) {
  const frames = { transform: ["perspective(30rem) rotateY(90deg)", "perspective(30rem)"] };
  document
    .querySelector(cardSelector(code))
    ?.animate(frames, { duration: 300, delay: wait + at * 70, fill: "backwards" });
}

function centreRect() {
  const centre = rectOf(".centre");
  return centre && new DOMRect(centre.x + centre.width / 2 - 30, centre.y + centre.height / 2 - 42, 60, 84);
}

/** Enlarges a seat's place for cards, so that the card cut there can be read. @param {DOMRect | undefined} place */
const readableRect = (place) =>
  place && new DOMRect(place.x + place.width / 2 - 21, place.y + place.height / 2 - 26, 42, 60);

/** @param {View} view @param {DOMRect | undefined} stock @param {number} wait */
function animateDeal(view, stock, wait) {
  const count = view.players.length;
  const order = view.players.map((_, at) => (view.dealer + 1 + at) % count).filter((seat) => !view.out.includes(seat));
  const step = DEAL_MS / (3 * order.length);
  for (let at = 0; at < 3 * order.length; at++) {
    const [seat = 0, delay] = [order[at % order.length], 1 + wait + at * step];
    const nth = Math.floor(at / order.length);
    if (seat === view.seat) slideIn(view.hand[nth] ?? "", stock, delay);
    else {
      flyCopy(null, stock, rectOf(seatSelector(seat)), { delay });
      document.querySelector(seatSelector(seat))?.children[nth]?.animate({ opacity: [0, 0] }, delay + TRAVEL_MS);
    }
  }
  for (const code of [...view.widow, ...view.discards]) slideIn(code, stock, wait + 500);
}

/** Labels the cut, whose cards would otherwise be taken for the players' own. @param {string} text */
function showCutLabel(text) {
  const centre = rectOf(".centre");
  if (centre) showLabel(text, centre.x + centre.width / 2, centre.y + centre.height / 2, CUT_MS);
}

/** @param {string} text @param {number} x @param {number} y @param {number} duration @param {number} [delay] */
function showLabel(text, x, y, duration, delay = 0) {
  const label = find("#animations").appendChild(h("span.table-label", null, text));
  label.style.translate = `calc(${x}px - 50%) calc(${y}px - 50%)`;
  const frames = { opacity: [0, 1, 1, 0], offset: [0, 0.1, 0.9, 1] };
  label.animate(frames, { duration, delay }).onfinish = () => label.remove();
}

/** @param {number | null} seat */
function animateKnock(seat) {
  const shake = [0, 5, 0, 5, 0].map((y) => ({ transform: `translateY(${y}px)` }));
  document.querySelector(".centre")?.animate(shake, { duration: 360 });
  const [place, label] = [
    rectOf(seatSelector(seat)),
    // Translators: This flashes over the table in large type when anyone knocks.
    find("#animations").appendChild(h("span.knock-label", null, tr("Knock!"))),
  ];
  const [here, centre] = [label.getBoundingClientRect(), centreRect()];
  /** @param {DOMRect | undefined} to @param {number} scale */
  const over = (to = here, scale = 1) =>
    `translate(${to.x + to.width / 2 - here.width / 2}px, ${to.y + to.height / 2 - here.height / 2}px) scale(${scale}) rotate(-6deg)`;
  const frames = [
    { transform: over(centre, 2.2), opacity: 0 },
    { transform: over(centre), opacity: 1, offset: 0.12 },
    { transform: over(centre), opacity: 1, offset: 0.72 },
    { transform: over(place, 0.25), opacity: 0 },
  ];
  label.animate(frames, { duration: KNOCK_MS }).onfinish = () => label.remove();
}

/** Runs the turn timer's bar down. @param {number} seconds @param {number} whole */
export function animateTimer(seconds, whole) {
  const frames = [{ scale: `${Math.min(1, seconds / whole)} 1` }, { scale: "0 1" }];
  const easing = motionIsOff() ? `steps(${Math.max(1, Math.ceil(seconds))})` : "linear";
  document.querySelector(".timer")?.animate(frames, { duration: seconds * 1000, easing, fill: "forwards" });
}
