/** Lets cards be dragged. A drop only does what a tap could. */
/** @import { BoardIntents, BoardState } from "./state.js" */
import { find } from "../shared/dom.js";
import { whilePageLasts } from "../shared/page-life.js";
import { holdDroppedCard, resetDroppedCard } from "./animation.js";
import { isDiscarding } from "./state.js";

const DRAG_THRESHOLD_PX = 14;

/** @param {BoardState} state @param {BoardIntents} intents @param {HTMLElement} slot @param {Element | null} target */
function drop(state, intents, slot, target) {
  const { place, code = "" } = slot.dataset;
  const onto = target?.closest(".slot");
  const other = onto instanceof HTMLElement ? onto.dataset : {};
  if (place === "stock" && target?.closest(".mine")) intents.move("draw");
  else if (place === "pile" && target?.closest(".mine")) intents.move("take");
  else if (place === "hand" && isDiscarding(state) && target?.closest(".board")) intents.tapCard(code);
  else if (other.code && [place, other.place].sort().join() === "hand,widow") intents.swap(code, other.code);
}

/** A drag that ends where it began is a change of mind, so the click that follows it must not count as a tap. */
function ignoreNextClick() {
  /** @param {Event} click */
  const ignore = (click) => click.stopPropagation();
  find("#app").addEventListener("click", ignore, true);
  setTimeout(() => find("#app").removeEventListener("click", ignore, true));
}

/** @param {() => BoardState | null} currentState @param {BoardIntents} intents */
export function listenToDrags(currentState, intents, until = whilePageLasts()) {
  /** @param {PointerEvent} down */
  const begin = (down) => {
    const slot = currentState() && down.target instanceof Element ? down.target.closest(".slot.playable") : null;
    const dragged = slot?.querySelector(".card:last-of-type");
    if (!(slot instanceof HTMLElement && dragged instanceof HTMLElement) || down.button || !down.isPrimary) return;
    const listening = new AbortController();
    const { signal } = listening;
    let dragging = false;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
      dragging ||= Math.hypot(x, y) > DRAG_THRESHOLD_PX;
      if (dragging) Object.assign(dragged.style, { translate: `${x}px ${y}px`, zIndex: "9", pointerEvents: "none" });
    };
    /** @param {PointerEvent} event */
    const release = (event) => {
      listening.abort();
      const target = document.elementFromPoint(event.clientX, event.clientY);
      if (!dragging) return;
      ignoreNextClick();
      holdDroppedCard(dragged);
      const state = currentState();
      if (state && event.type === "pointerup") drop(state, intents, slot, target);
      // A card that was played waits where it was dropped, and travels on from there.
      if (!currentState()?.sending) resetDroppedCard(true);
    };
    addEventListener("pointermove", follow, { signal });
    addEventListener("pointerup", release, { signal });
    addEventListener("pointercancel", release, { signal });
  };
  addEventListener("pointerdown", begin, until);
}
