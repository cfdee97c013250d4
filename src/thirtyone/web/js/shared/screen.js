/** Draws the current screen and its dialog, keeps the focus somewhere sensible, and drops accidental taps. */
/** @import { Child, Dialog } from "../types.js" */
import { find, patch } from "./dom.js";

/** @typedef {{ screen: Child, dialog?: Dialog | null | undefined }} Drawing */

const dialogElement = /** @type {HTMLDialogElement} */ (find("dialog"));
/** @type {() => Drawing} */
let drawScreen = () => ({ screen: null });
/** @type {Dialog | null} */
let shownDialog = null;
let openedAt = 0;

/** Sets the function that every `redraw` draws from, and draws it. @param {() => Drawing} draw */
export function showScreen(draw) {
  drawScreen = draw;
  redraw();
}

export function redraw() {
  const { screen, dialog = null } = drawScreen();
  const hadFocus = document.activeElement !== document.body;
  patch(find("#app"), screen);
  const changed = dialog?.key !== shownDialog?.key;
  shownDialog = dialog;
  if (changed && dialogElement.open) dialogElement.close();
  dialogElement.className = dialog?.style ?? "";
  patch(find("dialog > div"), dialog?.content);
  if (changed) {
    openedAt = performance.now();
    // A modal dialog silences everything outside it, so the notices go where the user is.
    (dialog ? dialogElement : document.body).append(find("#notices"));
  }
  if (dialog && !dialogElement.open) {
    dialogElement.showModal();
    dialogElement.querySelector("div")?.scrollTo(0, 0);
  }
  if (
    hadFocus &&
    (document.activeElement === document.body || (!dialog && dialogElement.contains(document.activeElement)))
  ) {
    focusOn(dialog ? "dialog button" : "[data-home]", "h1");
  }
}

/** Focuses the first of these that is in the page. @param {string[]} selectors */
export function focusOn(...selectors) {
  const target = selectors.map((selector) => document.querySelector(selector)).find(Boolean);
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

export const dialogIsOpen = () => shownDialog !== null;

dialogElement.addEventListener("cancel", (event) => {
  event.preventDefault();
  shownDialog?.close();
});
// A second Escape closes a dialog whatever the page says.
dialogElement.addEventListener("close", () => {
  if (shownDialog && !dialogElement.open) redraw();
});
dialogElement.addEventListener("click", (event) => {
  if (event.target === dialogElement && !shownDialog?.sticky) shownDialog?.close();
});

export const DOUBLE_TAP_MS = 350;
const TIME_TO_NOTICE_MS = 500;
let lastTap = { at: -1000, x: 0, y: 0, label: "" };

/**
 * The second tap of a double tap must not undo the first, nor land on whatever the first put under the finger.
 * Nor may a tap that was meant for the table dismiss a result that has only just appeared.
 * @param {MouseEvent} event
 */
function isAccidentalTap({ target, detail, timeStamp, clientX: x, clientY: y }) {
  if (!detail || !(target instanceof Element) || target.closest("label, input, select")) return false;
  if (shownDialog?.sticky && timeStamp - openedAt < TIME_TO_NOTICE_MS) return true;
  const control = target.closest("button, a, dialog");
  const label = control ? (control.getAttribute("data-key") ?? control.textContent ?? "") : "";
  const isSecondTap = Math.hypot(x - lastTap.x, y - lastTap.y) < 24 && timeStamp - lastTap.at < DOUBLE_TAP_MS;
  if (isSecondTap && (label !== lastTap.label || target.closest(".slot, .actions, .showdown"))) return true;
  lastTap = { at: timeStamp, x, y, label };
  return false;
}

document.addEventListener(
  "click",
  (event) => {
    if (!isAccidentalTap(event)) return;
    event.stopPropagation();
    event.preventDefault();
  },
  true,
);
// A key held down would press one button after another, through a showdown and beyond.
document.addEventListener("keydown", (event) => {
  if (event.repeat && (event.key === "Enter" || event.key === "Escape")) event.preventDefault();
});
