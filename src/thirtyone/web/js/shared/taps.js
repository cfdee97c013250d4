/** Drops the taps and key presses that nobody meant. */

export const DOUBLE_TAP_MS = 350;
const TIME_TO_NOTICE_MS = 500;
/** On a slow link, someone who sees nothing happen taps again within this time. */
const IMPATIENCE_MS = 4000;
/** No phone changes hands in less, so a tap on the same spot is still the last player's. */
const HAND_OVER_MS = 2000;
/** These would act twice, where other buttons are tapped in quick succession on purpose. */
const ONLY_ONCE = ".slot, .actions, .prompt-row, .showdown, .add-bots, .member-list, .reactions";

let lastTap = { at: -IMPATIENCE_MS, x: 0, y: 0, control: /** @type {Element | null} */ (null), label: "" };
let dialog = { since: -TIME_TO_NOTICE_MS, sticky: false };

/** Notes that a dialog has just opened, closed or made way for another. @param {boolean} sticky */
export function noteNewDialog(sticky) {
  dialog = { since: performance.now(), sticky };
}

/**
 * The second tap of a double tap must not undo the first, nor land on whatever the first put under the finger.
 * Nor may a tap that was meant for the table dismiss a result that has only just appeared.
 * @param {MouseEvent} event
 */
function isAccidentalTap({ target, detail, timeStamp, clientX: x, clientY: y }) {
  if (!detail || !(target instanceof Element)) return false;
  const unnoticed = timeStamp - dialog.since < TIME_TO_NOTICE_MS;
  if (dialog.sticky && unnoticed) return true;
  const control = target.closest("label, button, a, summary, dialog");
  const label = control?.getAttribute("data-key") ?? control?.textContent ?? "";
  const [near, elapsed] = [Math.hypot(x - lastTap.x, y - lastTap.y) < 24, timeStamp - lastTap.at];
  // A label passes its tap on to its field, which is no second tap.
  const moved = control !== lastTap.control || (label !== lastTap.label && !control?.matches("label"));
  if (near && moved && (elapsed < DOUBLE_TAP_MS || (unnoticed && elapsed < IMPATIENCE_MS))) return true;
  if (near && elapsed < HAND_OVER_MS && target.closest(".show-cards") && moved) return true;
  if (near && elapsed < DOUBLE_TAP_MS && target.closest(ONLY_ONCE)) return true;
  lastTap = { at: timeStamp, x, y, control, label };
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
