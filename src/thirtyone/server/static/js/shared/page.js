/** Drawing the current screen and its dialog, and keeping the focus somewhere sensible. */
/** @import { Child, Dialog } from "../types.js" */
import { find, patch } from "./dom.js";

/** @typedef {{ screen: Child, dialog?: Dialog | null | undefined }} Page */

const box = /** @type {HTMLDialogElement} */ (find("dialog"));
/** @type {() => Page} */
let draw = () => ({ screen: null });
/** @type {Dialog | null} */
let open = null;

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

/** The second tap of a double tap must not land on whatever the first one put under the finger. */
let last = { at: -1000, x: 0, y: 0, label: "" };
document.addEventListener(
  "click",
  (event) => {
    if (!event.detail || !(event.target instanceof Element) || event.target.closest("label, input, select")) return;
    const control = event.target.closest("button, a, dialog");
    const label = control ? (control.getAttribute("data-key") ?? control.textContent ?? "") : "";
    const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < 24;
    if (near && event.timeStamp - last.at < 350 && label !== last.label) {
      event.stopPropagation();
      event.preventDefault();
    } else last = { at: event.timeStamp, x: event.clientX, y: event.clientY, label };
  },
  true,
);
