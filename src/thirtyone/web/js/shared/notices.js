/** Shows toasts and the offline banner, and speaks to screen readers. */
import { spokenCards, withCards } from "../art/cards.js";
import { asSentence, tr } from "../words.js";
import { find, h } from "./dom.js";

let toastTimer = 0;

/** @param {string} message @param {string} [style] @param {number} [milliseconds] */
export function toast(message, style = "", milliseconds = 3000 + 60 * message.length) {
  find("#toast").replaceChildren(h(`p${style && `.${style}`}`, null, withCards(asSentence(message))));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, milliseconds);
}

export const clearToast = () => find("#toast").replaceChildren();

/** @param {unknown} error */
export const toastError = (error) => toast(error instanceof Error ? error.message : String(error));

/** @param {boolean} offline @param {string} [why] */
export function showOffline(offline, why) {
  const text = offline ? (why ?? tr("Offline. Reconnecting…")) : "";
  if (text !== find("#offline").textContent) find("#offline").replaceChildren(...(text ? [h("p", null, text)] : []));
}

/** Drops what was said in the last language. */
export function clearNotices() {
  const offline = find("#offline").hasChildNodes();
  for (const id of ["#offline", "#toast", "#spoken"]) find(id).replaceChildren();
  showOffline(offline);
}

/** @type {HTMLElement | null} */
let paragraph = null;

/** Announces a sentence to screen readers. @param {string} sentence */
export function speak(sentence) {
  const log = find("#spoken");
  // Orca may read paragraphs that come together in the wrong order, so those of one event are joined.
  if (paragraph?.isConnected) paragraph.textContent += ` ${spokenCards(sentence)}`;
  else paragraph = log.appendChild(h("p", null, spokenCards(sentence)));
  queueMicrotask(() => {
    paragraph = null;
  });
  while (log.childElementCount > 20) log.firstElementChild?.remove();
}

/** Empties the log of what was said, which names the cards of whoever had the device. */
export const forgetSpoken = () => find("#spoken").replaceChildren();
