/** @type {Map<string, Element>} */
const drawn = new Map();

/**
 * A picture from our own markup, which never holds anyone's text.
 * @param {string} key @param {string} box @param {string} style @param {() => string} markup
 */
export function picture(key, box, style, markup) {
  if (!drawn.has(key)) {
    const holder = document.createElement("div");
    holder.innerHTML = `<svg viewBox="${box}" class="${style}" data-key="${key}" aria-hidden="true">${markup()}</svg>`;
    drawn.set(key, /** @type {Element} */ (holder.firstElementChild));
  }
  return /** @type {Element} */ (drawn.get(key)).cloneNode(true);
}
