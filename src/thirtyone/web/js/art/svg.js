/** Turns the page's own SVG markup into elements. */
import { h } from "../shared/dom.js";

/** @type {Map<string, Element>} */
const cache = new Map();

/**
 * Returns a copy of the picture with this key, parsed only once. The markup must never contain user input.
 * @param {string} key
 * @param {string} viewBox
 * @param {string} style
 * @param {() => string} markup
 */
export function svgPicture(key, viewBox, style, markup) {
  if (!cache.has(key)) {
    const holder = document.createElement("div");
    holder.innerHTML = `<svg viewBox="${viewBox}" class="${style}" data-key="${key}" aria-hidden="true">${markup()}</svg>`;
    cache.set(key, /** @type {Element} */ (holder.firstElementChild));
  }
  return /** @type {Element} */ (cache.get(key)).cloneNode(true);
}

/** Escapes text for markup, such as a label from a catalogue. @param {string} text */
export const escaped = (text) => h("p", null, text).innerHTML;
