/**
 * Cards on their way. The page is always drawn in its final state first, and can be used at once;
 * what moves is a copy above it, or a card easing into the place that it already has.
 */
/** @import { Told, View } from "../types.js" */
import { card } from "../art/cards.js";
import { find, h } from "../shared/dom.js";

const EASE = "cubic-bezier(.25, .8, .3, 1)";
const TRIP = 420;
const CUT = 1400;

const still = () => matchMedia("(prefers-reduced-motion: reduce)").matches || document.hidden;

/** @param {string} selector */
const spot = (selector) => document.querySelector(selector)?.getBoundingClientRect();
/** @param {string} code */
const cardAt = (code) => `.slot .card[data-key="${code}"]`;
/** @param {number | null} seat */
const seatAt = (seat) => `[data-seat="${seat}"] .held`;
const PILE = "[data-place=pile] .well";

function faceUpCards() {
  /** @type {Map<string, DOMRect>} */
  const places = new Map();
  for (const each of document.querySelectorAll(".slot .card:not(.back)")) {
    places.set(each.getAttribute("data-key") ?? "", each.getBoundingClientRect());
  }
  return places;
}

/** The transform that puts a card lying at `to` onto `from`. @param {DOMRect} from @param {DOMRect} to */
function offset(from, to) {
  const [x, y] = [from.x + from.width / 2 - to.x - to.width / 2, from.y + from.height / 2 - to.y - to.height / 2];
  return `translate(${x}px, ${y}px) scale(${Math.min(from.width, from.height / 1.4) / to.width})`;
}

/** @param {string} code @param {DOMRect | undefined} from @param {number} [delay] */
function arrive(code, from, delay = 0) {
  const element = document.querySelector(cardAt(code));
  if (!element || !from) return;
  for (const running of element.getAnimations()) running.finish();
  const transform = offset(from, element.getBoundingClientRect());
  const frames = [{ transform, zIndex: 8, opacity: delay ? 0 : 1 }, { opacity: 1, offset: 0.1 }, { zIndex: 8 }];
  element.animate(frames, { duration: TRIP, delay, easing: EASE, fill: "backwards" });
}

/**
 * Fly a copy of a card to a place that does not show it.
 * @param {string | null} code @param {DOMRect | undefined} from @param {DOMRect | undefined} to
 * @param {{ delay?: number, linger?: number }} [timing]
 */
function fly(code, from, to, { delay = 0, linger = 0 } = {}) {
  if (!from || !to) return;
  const copy = find("#flights").appendChild(card(code));
  const here = copy.getBoundingClientRect();
  const [start, end, duration] = [offset(from, here), offset(to, here), TRIP + 120 + linger];
  const frames = [
    { transform: start, opacity: 1, easing: EASE },
    { transform: end, opacity: 1, offset: TRIP / duration },
    { transform: end, opacity: 1, offset: (TRIP + linger) / duration },
    { transform: end, opacity: 0 },
  ];
  copy.animate(frames, { duration, delay }).onfinish = () => copy.remove();
}

/** @type {HTMLElement | null} */
let dropped = null;

/** A dragged card lies where it was dropped until `letGo`. @param {HTMLElement} element */
export function leave(element) {
  letGo();
  dropped = element;
}

/** @param {boolean} [gently] Ease it back to its place, as when the drop came to nothing. */
export function letGo(gently = false) {
  if (!dropped) return;
  const { translate } = dropped.style;
  dropped.style.cssText = "";
  if (gently && !still())
    dropped.animate(
      [
        { translate, zIndex: 9 },
        { translate: "0 0", zIndex: 9 },
      ],
      { duration: 200, easing: EASE },
    );
  dropped = null;
}

/** Run a change of the page, and let each card that it moved travel there. @param {() => void} change */
export function glide(change) {
  const before = faceUpCards();
  change();
  if (still()) return before;
  for (const [code, to] of faceUpCards()) {
    const from = before.get(code);
    if (from && Math.hypot(from.x - to.x, from.y - to.y) > 16) arrive(code, from);
  }
  return before;
}

/** @param {Told[]} events @param {View} view @param {Map<string, DOMRect>} before Where face-up cards were. */
export function animate(events, view, before) {
  if (events.length) hurry();
  if (still()) return;
  const earlier = document.getAnimations();
  const cutting = events.some((event) => event.kind === "cut");
  if (cutting) ribbon("Cutting for the deal");
  for (const { kind, seat, laid, taken } of events) {
    const [mine, player, stock] = [
      seat === view.seat,
      spot(seatAt(seat)),
      spot("[data-place=stock] .card") ?? middle(),
    ];
    if (kind === "cut") fly(laid[0] ?? null, stock, grown(player), { linger: CUT - TRIP });
    else if (kind === "deal") deal(view, stock, cutting ? CUT : 0);
    else if (kind === "reshuffle") for (const delay of [0, 90, 180, 270]) fly(null, spot(PILE), stock, { delay });
    else if (kind === "knock") knock(seat);
    else if (kind === "draw" && mine) arrive(view.picked ?? "", stock);
    else if (kind === "draw") fly(null, stock, player);
    else if (kind === "keep" || kind === "new_widow") view.widow.forEach(turnUp);
    else {
      for (const code of laid) if (!before.has(code)) arrive(code, player);
      if (!mine) for (const code of taken) fly(code, before.get(code), player, { linger: 200 });
      if (kind === "swap_blind" && !mine) for (const delay of [0, 70, 140]) fly(null, middle(), player, { delay });
      if (kind === "swap_blind" && mine) for (const code of view.hand) arrive(code, middle());
    }
  }
  if (events.some((event) => event.kind === "deal"))
    dealing = document.getAnimations().filter((each) => !earlier.includes(each));
}

/** @type {Animation[]} */
let dealing = [];

/** The cut and the deal give way to anyone who is ready to play. */
function hurry() {
  for (const each of dealing.splice(0)) each.finish();
}
for (const gesture of ["pointerdown", "keydown"]) addEventListener(gesture, hurry, true);

/** @param {string} code @param {number} at */
function turnUp(code, at) {
  const frames = { transform: ["perspective(30rem) rotateY(90deg)", "perspective(30rem)"] };
  document.querySelector(cardAt(code))?.animate(frames, { duration: 300, delay: at * 70, fill: "backwards" });
}

function middle() {
  const centre = spot(".centre");
  return centre && new DOMRect(centre.x + centre.width / 2 - 30, centre.y + centre.height / 2 - 42, 60, 84);
}

/** A seat's cards are tiny, and a cut has to be read. @param {DOMRect | undefined} place */
const grown = (place) => place && new DOMRect(place.x + place.width / 2 - 21, place.y + place.height / 2 - 26, 42, 60);

/** @param {View} view @param {DOMRect | undefined} stock @param {number} wait */
function deal(view, stock, wait) {
  const count = view.players.length;
  const order = view.players.map((_, at) => (view.dealer + 1 + at) % count).filter((seat) => !view.out.includes(seat));
  const step = 600 / (3 * order.length);
  for (let at = 0; at < 3 * order.length; at++) {
    const [seat = 0, delay] = [order[at % order.length], 1 + wait + at * step];
    const nth = Math.floor(at / order.length);
    if (seat === view.seat) arrive(view.hand[nth] ?? "", stock, delay);
    else {
      fly(null, stock, spot(seatAt(seat)), { delay });
      document.querySelector(seatAt(seat))?.children[nth]?.animate({ opacity: [0, 0] }, delay + TRIP);
    }
  }
  for (const code of [...view.widow, ...view.discards]) arrive(code, stock, wait + 500);
}

/** Without a word, the cards of the cut would be taken for the players' own. @param {string} text */
function ribbon(text) {
  const [centre, label] = [spot(".centre"), find("#flights").appendChild(h("span.ribbon", null, text))];
  if (centre)
    label.style.translate = `calc(${centre.x + centre.width / 2}px - 50%) calc(${centre.y + centre.height / 2}px - 50%)`;
  label.animate({ opacity: [0, 1, 1, 0], offset: [0, 0.1, 0.9, 1] }, CUT).onfinish = () => label.remove();
}

/** @param {number | null} seat */
function knock(seat) {
  const thump = [0, 5, 0, 5, 0].map((y) => ({ transform: `translateY(${y}px)` }));
  document.querySelector(".centre")?.animate(thump, { duration: 360 });
  const [place, shout] = [spot(seatAt(seat)), find("#flights").appendChild(h("span.shout", null, "Knock!"))];
  const [here, centre] = [shout.getBoundingClientRect(), middle()];
  /** @param {DOMRect | undefined} to @param {number} scale */
  const over = (to = here, scale = 1) =>
    `translate(${to.x + to.width / 2 - here.width / 2}px, ${to.y + to.height / 2 - here.height / 2}px) scale(${scale}) rotate(-6deg)`;
  const frames = [
    { transform: over(centre, 2.2), opacity: 0 },
    { transform: over(centre), opacity: 1, offset: 0.12 },
    { transform: over(centre), opacity: 1, offset: 0.72 },
    { transform: over(place, 0.25), opacity: 0 },
  ];
  shout.animate(frames, { duration: 1200 }).onfinish = () => shout.remove();
}

/** Run the turn timer's bar down. @param {number} seconds @param {number} whole */
export function runTimer(seconds, whole) {
  const frames = [{ scale: `${Math.min(1, seconds / whole)} 1` }, { scale: "0 1" }];
  const easing = still() ? `steps(${Math.max(1, Math.ceil(seconds))})` : "linear";
  document.querySelector(".timer")?.animate(frames, { duration: seconds * 1000, easing, fill: "forwards" });
}
