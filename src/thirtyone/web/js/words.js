/**
 * Translation. An entry's id is its English text, and `make words` finds entries by the calls of `tr`, `trc` and `trn`.
 * So the text is a literal in the call, and no call is nested in another.
 */
/** @import { Child, Words } from "./types.js" */

/** @type {Words | null} */
let catalogue = null;
let locale = "en";

/** @param {string} code @param {Words | null} words English has none. */
export function useWords(code, words) {
  catalogue = words;
  // The browser may know the reader's region too, which decides how a date is written.
  locale = navigator.languages.find((tag) => tag.startsWith(`${code}-`) && isLocale(tag)) ?? code;
}

/** Some systems report tags that `Intl` refuses, such as "en-US@posix". @param {string} tag */
function isLocale(tag) {
  try {
    return Boolean(new Intl.Locale(tag));
  } catch {
    return false;
  }
}

/** @typedef {Record<string, string | number | Node>} Values */
/** @template V @typedef {Extract<V[keyof V], Node> extends never ? string : Child} Said */

/**
 * Fills placeholders in one pass, so that a name which looks like one stays as it is.
 * @template {Values} V
 * @param {string} text @param {V} [values]
 */
function fill(text, values) {
  const parts = text.split(/\{(\w+)\}/).map((part, at) => {
    const value = at % 2 ? (values?.[part] ?? "") : part;
    return typeof value === "number" ? value.toLocaleString(locale) : value;
  });
  return /** @type {Said<V>} */ (parts.some((part) => part instanceof Node) ? parts : parts.join(""));
}

/** @param {string} key @param {number} [form] */
function lookUp(key, form = 0) {
  const found = catalogue?.words[key];
  return Array.isArray(found) ? found[form] : found;
}

/**
 * Translates a whole sentence or label. The result is a string, unless a value is an element.
 * @template {Values} [V={}]
 * @param {string} text @param {V} [values]
 */
export const tr = (text, values) => fill(lookUp(text) ?? text, values);

/**
 * Like `tr`, with a context for English that is ambiguous by itself.
 * @template {Values} [V={}]
 * @param {string} context @param {string} text @param {V} [values]
 */
export const trc = (context, text, values) => fill(lookUp(`${context}\x04${text}`) ?? text, values);

/**
 * Like `tr`, with plural forms. `{count}` is the count.
 * @param {string} one @param {string} several @param {number} count @param {Record<string, string | number>} [values]
 */
export function trn(one, several, count, values) {
  const form = Number(catalogue?.plurals[count < 200 ? count : 100 + (count % 100)]);
  return fill(lookUp(one, form) ?? (count === 1 ? one : several), { count, ...values });
}

/** @param {string[]} items */
export const listOf = (items) => new Intl.ListFormat(locale, { style: "narrow" }).format(items);

/** @param {number} share */
export const percentOf = (share, decimals = 0) =>
  share.toLocaleString(locale, { style: "percent", minimumFractionDigits: decimals });

/** @param {number} number */
export const signed = (number) => (number || 0).toLocaleString(locale, { signDisplay: "always" }).replace("-", "−");

/** @param {number} number @param {number} decimals */
export const decimal = (number, decimals) =>
  number.toLocaleString(locale, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

/** Formats a date, with its year unless that is this one. @param {number} time */
export function dayOf(time) {
  const day = new Date(time);
  const year = day.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return day.toLocaleDateString(locale, { day: "numeric", month: "short", year });
}

/** Formats a time of day, with its weekday unless that is today, or its date if a weekday could mislead. @param {number} time */
export function timeOf(time) {
  const [then, now] = [new Date(time), new Date()];
  if (Math.abs(time - now.getTime()) > 6 * 86_400_000) return dayOf(time);
  const weekday = then.toDateString() === now.toDateString() ? undefined : "short";
  return then.toLocaleString(locale, { weekday, hour: "numeric", minute: "2-digit" });
}

/** Adds a full stop to a refusal, which lacks one because programs print it inside a line. @param {string} text */
export const asSentence = (text) =>
  /(^|[.!?…]\s?\p{P}?)$/u.test(text) ? text : trc("a sentence's ending", "{sentence}.", { sentence: text });
