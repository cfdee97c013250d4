/** Follows the reader's language and suits, and draws the controls that choose them. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Catalogue } from "../protocol.js" */
/** @import { Options, Reader } from "../types.js" */
import { loadGermanDeck, useSuits } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { tr, useWords } from "../words.js";
import { find, h } from "./dom.js";
import { clearNotices, toastError } from "./notices.js";
import { redraw, uncoverScreen } from "./screen.js";
import { preferences, setPreferences } from "./storage.js";
import { field, select } from "./widgets.js";

/** @typedef {Pick<ReturnType<typeof preferences>, "language" | "suits">} Choice */

/** @type {Connection} */
let connection;
/** Every screen holds this one object, so a new language is copied into it. */
const catalogue = /** @type {Catalogue} */ ({});
/** Each language's own name, by its code. @type {Record<string, string>} */
let languages = {};
/** @type {Choice} */
let loaded = { language: "", suits: "french" };
/** @type {Options | undefined} */
let rulesOnScreen;
/** Counts the loads, so that a slow one cannot undo a later choice. */
let loads = 0;
let changed = () => {};

/** Returns the language and suits for a game with these rules. @param {Options} [rules] @returns {Reader} */
export const reader = (rules = rulesOnScreen) => ({
  lang: loaded.language,
  suits: Number(rules?.deck) < 52 ? loaded.suits : "french",
});

/** Sets which game the cards on the screen belong to, as only the short decks have German suits. @param {Options} [rules] */
export function showCardsOf(rules) {
  rulesOnScreen = rules;
  useSuits(reader().suits);
}

/** Sets the page's listener for a change of language or suits. @param {() => void} listener */
export function onReaderChange(listener) {
  changed = listener;
}

/** Loads the reader's language, and returns the catalogue in it. @param {Connection} given */
export async function loadReader(given) {
  connection = given;
  languages = await connection.languages();
  await load(preferences());
  addEventListener("languagechange", () => choose({}));
  // Another tab may have made a choice.
  addEventListener("storage", () => choose({}));
  return catalogue;
}

/** Returns the first available language that the player or the browser asks for. @param {string} chosen */
function bestLanguage(chosen) {
  const tags = [chosen, ...navigator.languages].flatMap((tag) => [tag, tag.split("-")[0] ?? ""]);
  return tags.find((tag) => Object.hasOwn(languages, tag)) ?? "en";
}

/**
 * Fetches all that a choice needs before any of it is used. Returns whether anything changed.
 * @param {Choice} choice
 */
async function load({ language: chosen, suits }) {
  const [language, number] = [bestLanguage(chosen), ++loads];
  if (language === loaded.language && suits === loaded.suits) return false;
  const [words, forms] = await Promise.all([
    language === "en" ? null : connection.words(language),
    connection.call({ type: "catalogue" }, { lang: language, suits: "french" }),
  ]);
  // A browser remembers a module that failed to load, so this waits until the server has answered.
  if (suits === "german") await loadGermanDeck();
  if (number !== loads) return false;
  loaded = { language, suits };
  useWords(language, words);
  Object.assign(catalogue, forms);
  document.documentElement.lang = language;
  document.title = tr("Thirty-one");
  find("meta[name=description]").setAttribute("content", tr("The card game 31, for 2 to 9 players."));
  return true;
}

/**
 * Makes a choice, which is taken back if it cannot be loaded. An empty one catches up with what is stored.
 * @param {Partial<Choice>} choice
 */
async function choose(choice) {
  const { language, suits } = preferences();
  const chosen = Object.keys(choice).length > 0;
  if (chosen) setPreferences(choice);
  try {
    if (!(await load(preferences()))) return;
  } catch (error) {
    if (!chosen) return;
    setPreferences({ language, suits });
    toastError(error);
    redraw();
    return;
  }
  clearNotices();
  // Its sentences came in the last language.
  uncoverScreen();
  redraw();
  changed();
}

function languageSelect() {
  const control = select(Object.entries(languages), loaded.language, (language) => choose({ language }));
  for (const option of control.querySelectorAll("option")) option.lang = option.value;
  return control;
}

/** It has a globe, for someone who cannot read the label. Its key keeps the focus on it through a change. */
export const languageField = () =>
  h(
    "label.field.language",
    { key: "language" },
    icon("globe"),
    h("span", null, h("b", null, tr("Language"))),
    languageSelect(),
  );

/** Draws only the globe, for a screen with no room. */
export const languageButton = () =>
  h(
    "label.icon-button.language-button",
    { key: "language" },
    icon("globe"),
    h("span.visually-hidden", null, tr("Language")),
    languageSelect(),
  );

export function suitsField() {
  /** @type {[Choice["suits"], string][]} */
  const choices = [
    // Translators: These are the suits clubs, spades, hearts and diamonds.
    ["french", tr("French suits")],
    // Translators: These are the suits acorns, leaves, hearts and bells.
    ["german", tr("German suits")],
  ];
  const control = select(choices, loaded.suits, (suits) => choose({ suits }));
  return field(tr("Cards"), control, tr("For games with 32 or 36 cards."));
}
