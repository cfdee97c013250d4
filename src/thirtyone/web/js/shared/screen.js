/** Draws the current screen and its dialog, and keeps the focus somewhere sensible. */
/** @import { Child, Dialog } from "../types.js" */
import { find, patch } from "./dom.js";
import { clearToast } from "./notices.js";
import { noteNewDialog } from "./taps.js";

/** @typedef {{ screen: Child, dialog?: Dialog | null | undefined }} Drawing */

const dialogElement = /** @type {HTMLDialogElement} */ (find("dialog"));
/** @type {() => Drawing} */
let drawScreen = () => ({ screen: null });
/** A screen that is shown in the page's place for a while. @type {{ draw: () => Drawing, ended: () => void } | null} */
let cover = null;
/** @type {Dialog | null} */
let shownDialog = null;
/** The browser's current entry is the one that a dialog added to its history. */
let onDialogsEntry = Boolean(history.state?.dialog);
let dialogsUrl = location.href;

/** Sets the function that every `redraw` draws from, and draws it. @param {() => Drawing} draw */
export function showScreen(draw) {
  drawScreen = draw;
  redraw();
}

/**
 * Shows another screen in the page's place, until `uncoverScreen`, the browser's Back or the next cover.
 * @param {() => Drawing} draw @param {() => void} ended
 */
export function coverScreen(draw, ended) {
  const last = cover;
  cover = { draw, ended };
  last?.ended();
  noteNewDialog(false);
  redraw();
}

export function uncoverScreen() {
  const last = cover;
  if (!last) return;
  cover = null;
  noteNewDialog(false);
  redraw();
  last.ended();
}

export const isCovered = () => cover !== null;

/** Clears the screen for the next page, whose entry in the browser's history is now the current one. */
export function clearScreen() {
  cover = null;
  [onDialogsEntry, dialogsUrl] = [Boolean(history.state?.dialog), location.href];
  showScreen(() => ({ screen: null }));
  find("#animations").replaceChildren();
  scrollTo(0, 0);
}

export function redraw() {
  const { screen, dialog = null } = (cover?.draw ?? drawScreen)();
  const hadFocus = document.activeElement !== document.body;
  patch(find("#app"), screen);
  const changed = dialog?.key !== shownDialog?.key;
  shownDialog = dialog;
  if (changed && dialogElement.open) dialogElement.close();
  dialogElement.className = dialog?.style ?? "";
  patch(find("dialog > div"), dialog?.content);
  if (changed) {
    noteNewDialog(Boolean(dialog?.sticky));
    // A modal dialog silences everything outside it, so the notices go where the user is.
    (dialog ? dialogElement : document.body).append(find("#notices"));
  }
  if ((dialog || cover) && !history.state?.dialog) {
    history.pushState({ ...history.state, dialog: true }, "");
    [onDialogsEntry, dialogsUrl] = [true, location.href];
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

/** Goes back from any entry that a dialog added to the history, so that the page's own entry can be replaced. */
export async function leaveDialogsEntry() {
  if (!history.state?.dialog) return;
  // This step is not the player's Back, which would go on to the page before.
  onDialogsEntry = false;
  history.back();
  await new Promise((arrived) => addEventListener("popstate", arrived, { once: true }));
}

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

// Back closes a dialog or a cover. One that was closed otherwise leaves its entry, because going back to drop that would cancel
// any page that is being opened. Back then passes over it.
addEventListener("popstate", ({ state }) => {
  const leftIt = onDialogsEntry && !state?.dialog && location.href === dialogsUrl;
  onDialogsEntry = Boolean(state?.dialog);
  if (leftIt && shownDialog) shownDialog.close();
  else if (leftIt && cover) uncoverScreen();
  else if (leftIt) history.back();
});
addEventListener("pagehide", clearToast);
