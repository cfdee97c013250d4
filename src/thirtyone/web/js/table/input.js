/** The keyboard and dragging. Both only do what a tap could. */
/** @import { Controls } from "./controls.js" */
import { find } from "../shared/dom.js";
import { preferences } from "../shared/memory.js";
import { dialogIsOpen } from "../shared/page.js";
import { leave, letGo } from "./motion.js";

/** @type {Record<string, string>} */
const MOVE_KEYS = { d: "draw", t: "take", k: "knock", p: "pass", a: "swap all" };
/** @type {Record<string, string>} */
const DIALOG_KEYS = { "?": "rules", h: "history" };
export const KEYS_HELP =
  "D draw, T take, K knock, P pass, A swap all, 1 to 4 your cards, 4 to 6 the widow, I hint, H history, ? rules";

/** @param {Controls} controls */
export function listenToKeys(controls) {
  addEventListener("keydown", (event) => {
    const { view, table } = controls.session;
    if (!view || !table?.in_play || !table.seats.length || dialogIsOpen()) return;
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const key = event.key.toLowerCase();
    if (key === "escape") controls.cancel();
    if (!preferences().shortcuts) return;
    const code = [...controls.hand, ...view.widow][Number(key) - 1];
    if (MOVE_KEYS[key]) controls.move(MOVE_KEYS[key]);
    else if (DIALOG_KEYS[key]) controls.open(DIALOG_KEYS[key]);
    else if (key === "i") controls.askForHint();
    else if (code) controls.tapCard(code);
    else return;
    event.preventDefault();
  });
}

/** @param {Controls} controls @param {HTMLElement} slot @param {Element | null} target */
function drop(controls, slot, target) {
  const { place, code = "" } = slot.dataset;
  const onto = target?.closest(".slot");
  const other = onto instanceof HTMLElement ? onto.dataset : {};
  if (place === "stock" && target?.closest(".mine")) controls.move("draw");
  else if (place === "pile" && target?.closest(".mine")) controls.move("take");
  else if (place === "hand" && controls.discarding && target?.closest(".board")) controls.tapCard(code);
  else if (other.code && [place, other.place].sort().join() === "hand,widow") controls.swap(code, other.code);
}

/** @param {Controls} controls */
export function listenToDrags(controls) {
  addEventListener("pointerdown", (down) => {
    const slot = down.target instanceof Element ? down.target.closest(".slot.live") : null;
    const card = slot?.querySelector(".card:last-of-type");
    if (!(slot instanceof HTMLElement && card instanceof HTMLElement) || down.button || !down.isPrimary) return;
    const listening = new AbortController();
    const { signal } = listening;
    let dragging = false;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
      dragging ||= Math.hypot(x, y) > 14;
      if (dragging) Object.assign(card.style, { translate: `${x}px ${y}px`, zIndex: "9", pointerEvents: "none" });
    };
    /** @param {PointerEvent} event */
    const release = (event) => {
      listening.abort();
      const target = document.elementFromPoint(event.clientX, event.clientY);
      if (!dragging) return;
      // A drag that ends where it began is a change of mind, not a tap.
      /** @param {Event} click */
      const swallow = (click) => click.stopPropagation();
      find("#app").addEventListener("click", swallow, true);
      setTimeout(() => find("#app").removeEventListener("click", swallow, true));
      leave(card);
      if (event.type === "pointerup") drop(controls, slot, target);
      // A card that was played waits where it was dropped, and travels on from there.
      if (!controls.session.pending) letGo(true);
    };
    addEventListener("pointermove", follow, { signal });
    addEventListener("pointerup", release, { signal });
    addEventListener("pointercancel", release, { signal });
  });
}
