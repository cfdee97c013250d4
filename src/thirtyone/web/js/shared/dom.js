/** Builds and updates elements. Text only ever becomes text nodes, so a name cannot turn into markup. */
/** @import { Child } from "../types.js" */
import { onPageEnd } from "./page-life.js";

const EVENT_HANDLERS = /** @type {const} */ (["onclick", "onchange", "oninput", "onsubmit"]);

/**
 * @param {string} selector It is a tag with any classes, such as "p.note".
 * @param {Record<string, unknown> | null} [attributes] `key` keeps an element's identity from one drawing to the next.
 * @param {Child[]} children
 */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) Object.assign(element, { [name]: value });
    else if (name === "class") element.classList.add(...enabledClasses(/** @type {Record<string, unknown>} */ (value)));
    else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value !== false)
      element.setAttribute(name === "key" ? "data-key" : name, value === true ? "" : `${value}`);
  }
  element.append(...toNodes(children));
  return element;
}

/** @param {Record<string, unknown>} classes */
const enabledClasses = (classes) => Object.keys(classes).filter((name) => classes[name]);

/** @param {Child} child @returns {Node[]} */
function toNodes(child) {
  if (Array.isArray(child)) return child.flatMap(toNodes);
  if (child === null || child === undefined || child === false || child === "") return [];
  return [child instanceof Node ? child : document.createTextNode(String(child))];
}

/** @param {Node} node */
const identity = (node) => `${node.nodeName} ${node instanceof Element ? node.getAttribute("data-key") : ""}`;

/**
 * Makes `parent` hold `content`, and keeps the elements that stay. Replacing them would drop the focus, and a tap that
 * had begun.
 * @param {Element} parent
 * @param {Child} content
 */
export function patch(parent, content) {
  const unmatched = [...parent.childNodes];
  const wanted = toNodes(content).map((fresh) => {
    const at = unmatched.findIndex((old) => identity(old) === identity(fresh));
    return at < 0 ? fresh : update(/** @type {Node} */ (unmatched.splice(at, 1)[0]), fresh);
  });
  for (const old of unmatched) old.remove();
  wanted.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/** @param {Node} old @param {Node} fresh */
function update(old, fresh) {
  if (!(old instanceof HTMLElement && fresh instanceof HTMLElement)) {
    // Pictures are told apart by their keys, so only text can differ.
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  const chosen = fresh instanceof HTMLSelectElement ? fresh.value : "";
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open" && name !== "style") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const name of EVENT_HANDLERS) Object.assign(old, { [name]: fresh[name] });
  patch(old, [...fresh.childNodes]);
  if (old instanceof HTMLSelectElement) old.value = chosen;
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement) {
    old.checked = fresh.checked;
    if (old !== document.activeElement && fresh.hasAttribute("value")) old.value = fresh.value;
  }
  return old;
}

/** Finds an element that is always in the page. @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {Event} event */
export const inputValue = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/** The style sheets that this page has asked for, by name. @type {Map<string, Promise<unknown>>} */
const requestedStyles = new Map();

/** Loads a style sheet that is not always needed. @param {string} name @param {boolean} [forAllPages] */
export async function loadStyles(name, forAllPages = false) {
  // The site's page has them all already, switched off.
  const known = document.querySelector(`link[media][href$="/${name}.css"]`);
  const href = new URL(`../../css/${name}.css`, import.meta.url);
  const link = known ?? document.head.appendChild(h("link", { rel: "stylesheet", href }));
  if (!known) requestedStyles.set(name, new Promise((done) => Object.assign(link, { onload: done, onerror: done })));
  link.setAttribute("media", "all");
  if (!forAllPages) onPageEnd(() => link.setAttribute("media", "not all"));
  await requestedStyles.get(name);
}

/**
 * Reads a value from after the # of the page's URL, which no server is sent. A link that was pasted may have picked up
 * capitals, or the end of its sentence.
 * @param {string} name
 */
export function linkParameter(name) {
  const found = location.hash.replaceAll("%20", "").match(new RegExp(`[#&]${name}\\b=?([\\w-]*)`, "i"))?.[1];
  return found && /^[\dA-F]+$/.test(found) ? found.toLowerCase() : (found ?? null);
}
