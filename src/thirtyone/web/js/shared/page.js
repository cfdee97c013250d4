/** Drawing the current screen and its dialog, and keeping the focus somewhere sensible. */
/** @import { Child, Dialog } from "../types.js" */
import { find, patch } from "./dom.js";

/** @typedef {{ screen: Child, dialog?: Dialog | null | undefined }} Page */

const box = /** @type {HTMLDialogElement} */ (find("dialog"));
/** @type {() => Page} */
let draw = () => ({ screen: null });
/** @type {Dialog | null} */
let open = null;
let openedAt = 0;

/** @param {() => Page} drawing */
export function show(drawing) {
  draw = drawing;
  redraw();
}

export function redraw() {
  const { screen, dialog = null } = draw();
  const hadFocus = document.activeElement !== document.body;
  patch(find("#app"), screen);
  const changed = dialog?.key !== open?.key;
  open = dialog;
  if (changed && box.open) box.close();
  box.className = dialog?.style ?? "";
  patch(find("dialog > div"), dialog?.content);
  if (changed) {
    openedAt = performance.now();
    // A modal dialog silences everything outside it, so the notices go where the user is.
    (dialog ? box : document.body).append(find("#notices"));
  }
  if (dialog && !box.open) {
    box.showModal();
    box.querySelector("div")?.scrollTo(0, 0);
  }
  if (hadFocus && (document.activeElement === document.body || (!dialog && box.contains(document.activeElement)))) {
    focusOn(dialog ? "dialog button" : "[data-home]", "h1");
  }
}

/** Focus the first of these that is in the page. @param {string[]} selectors */
export function focusOn(...selectors) {
  const target = selectors.map((selector) => document.querySelector(selector)).find(Boolean);
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

export const dialogIsOpen = () => open !== null;

box.addEventListener("cancel", (event) => {
  event.preventDefault();
  open?.close();
});
// A second Escape closes a dialog whatever the page says.
box.addEventListener("close", () => {
  if (open && !box.open) redraw();
});
box.addEventListener("click", (event) => {
  if (event.target === box && !open?.sticky) open?.close();
});

const DOUBLE_TAP = 350;
const TIME_TO_NOTICE = 500;
let last = { at: -1000, x: 0, y: 0, label: "" };

/**
 * The second tap of a double tap must not undo the first, nor land on whatever the first put under the finger.
 * Nor may a tap that was meant for the table dismiss a result that has only just appeared.
 * @param {MouseEvent} event
 */
function isSlip({ target, detail, timeStamp, clientX: x, clientY: y }) {
  if (!detail || !(target instanceof Element) || target.closest("label, input, select")) return false;
  if (open?.sticky && timeStamp - openedAt < TIME_TO_NOTICE) return true;
  const control = target.closest("button, a, dialog");
  const label = control ? (control.getAttribute("data-key") ?? control.textContent ?? "") : "";
  const again = Math.hypot(x - last.x, y - last.y) < 24 && timeStamp - last.at < DOUBLE_TAP;
  if (again && (label !== last.label || target.closest(".slot, .actions, .showdown"))) return true;
  last = { at: timeStamp, x, y, label };
  return false;
}

document.addEventListener(
  "click",
  (event) => {
    if (!isSlip(event)) return;
    event.stopPropagation();
    event.preventDefault();
  },
  true,
);
// A key held down would press one button after another, through a showdown and beyond.
document.addEventListener("keydown", (event) => {
  if (event.repeat && (event.key === "Enter" || event.key === "Escape")) event.preventDefault();
});
