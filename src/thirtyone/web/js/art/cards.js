/** Draws, names and sorts cards. A card is given by its code, such as "TH". */
/** @import { Reader } from "../types.js" */
import { h } from "../shared/dom.js";
import { tr, trc } from "../words.js";
import { svgPicture } from "./svg.js";

/** @type {Record<string, [symbol: string, path: string]>} */
const SUITS = {
  S: [
    "♠",
    "M50 3C32 25 6 39 6 60c0 12 9 20 20 20 8 0 15-4 19-10-1 11-5 19-12 26h34c-7-7-11-15-12-26 4 6 11 10 19 10 11 0 20-8 20-20C94 39 68 25 50 3Z",
  ],
  H: ["♥", "M50 94C24 69 4 53 4 31 4 17 15 7 28 7c9 0 18 5 22 15C54 12 63 7 72 7c13 0 24 10 24 24 0 22-20 38-46 63Z"],
  C: [
    "♣",
    "M50 3a21 21 0 0 0-14 37 21 21 0 1 0 10 27c-1 13-6 22-13 29h34c-7-7-12-16-13-29a21 21 0 1 0 10-27A21 21 0 0 0 50 3Z",
  ],
  D: ["♦", "M50 1C61 19 74 36 90 50 74 64 61 81 50 99 39 81 26 64 10 50 26 36 39 19 50 1Z"],
};
const RANKS = "AKQJT98765432";
export const SUIT_ORDER = "SHCD";

/** @typedef {typeof import("./german.js")} GermanDeck */

/** @type {GermanDeck | null} */
let germanDeck = null;
/** Set while German suits are in use. @type {GermanDeck | null} */
let german = null;

/** Few players choose the German deck, so it is fetched only for them. */
export async function loadGermanDeck() {
  germanDeck = await import("./german.js");
}

/** @param {Reader["suits"]} suits */
export function useSuits(suits) {
  german = suits === "german" ? germanDeck : null;
}

let bigIndexes = false;

/** In large print, every card shows only its index and its suit. @param {boolean} on */
export function useBigIndexes(on) {
  bigIndexes = on;
}

const GOLD = "#e2ae3f";
const ROBE = `<path d="M12 140c0-19 14-27 38-27s38 8 38 27z"/><path d="M33 115l17 19 17-19-7-2-10 10-10-10z" fill="${GOLD}"/>`;
const FACE = `<path d="M44 104h12v11l-6 7-6-7z" fill="#e9bb92"/><ellipse cx="50" cy="93" rx="15" ry="17" fill="#f7d6b3"/>
  <g fill="#33261f"><circle cx="44" cy="92" r="1.6"/><circle cx="56" cy="92" r="1.6"/></g>`;
const SMILE = '<path d="M45 101q5 4 10 0" fill="none" stroke="#a8423a" stroke-width="1.8" stroke-linecap="round"/>';

/** @type {Record<string, string>} */
const COURTS = {
  K: `<path d="M31 80h38l3 26H28z" fill="#b9b6b0"/>${ROBE}${FACE}
    <path d="M35 96q8 5 15 1 7 4 15-1c1 14-6 22-15 27-9-5-16-13-15-27z" fill="#dcd9d2"/>${SMILE}
    <path d="M32 83l-5-25 13 11 10-16 10 16 13-11-5 25z" fill="${GOLD}"/><circle cx="50" cy="74" r="3.5"/>`,
  Q: `<path d="M50 71c-17 0-22 12-22 24 0 9-6 14-4 22h52c2-8-4-13-4-22 0-12-5-24-22-24z" fill="#7a4424"/>${ROBE}${FACE}${SMILE}
    <path d="M34 92c0-22 32-22 32 0-7-2-13-6-16-11-3 5-9 9-16 11z" fill="#7a4424"/>
    <path d="M36 77l-4-14 11 6 7-11 7 11 11-6-4 14q-14-5-28 0z" fill="${GOLD}"/>
    <circle cx="50" cy="57" r="3"/><circle cx="32" cy="62" r="2.5"/><circle cx="68" cy="62" r="2.5"/>`,
  J: `<path d="M32 82h36l2 21H30z" fill="#c98a35"/>${ROBE}${FACE}${SMILE}
    <path d="M58 76c2-12 10-19 24-20-2 12-9 19-24 20z" fill="${GOLD}"/>
    <path d="M28 82c-4-10 8-17 22-17s24 6 20 15z"/><path d="M32 80h36v5H32z" fill="${GOLD}"/>`,
};

/** @param {string} code @param {string} index */
function artwork(code, index) {
  const [rank, path] = [code.charAt(0), SUITS[code.charAt(1)]?.[1]];
  /** @param {number} x @param {number} y @param {number} size */
  const pip = (x, y, size) => `<path transform="translate(${x} ${y}) scale(${size / 100})" d="${path}"/>`;
  const corner =
    rank === "T"
      ? '<text x="4" y="43" textLength="52" lengthAdjust="spacingAndGlyphs">10</text>'
      : `<text x="8" y="43">${index}</text>`;
  const ace = `<circle cx="50" cy="93" r="37" fill="none" stroke="${GOLD}" stroke-width="2"/>${pip(25, 67, 50)}`;
  return corner + pip(61, 11, 32) + (COURTS[rank] ?? (rank === "A" ? ace : pip(18, 62, 64)));
}

/** @param {string} rank */
function indexOf(rank) {
  // Translators: This is the letter in the corner of an Ober, the queen of the German deck.
  if (german && rank === "Q") return trc("card index", "O");
  // Translators: This is the letter in the corner of an Unter, the jack of the German deck.
  if (german && rank === "J") return trc("card index", "U");
  if (rank === "A") return trc("card index", "A");
  if (rank === "K") return trc("card index", "K");
  if (rank === "Q") return trc("card index", "Q");
  if (rank === "J") return trc("card index", "J");
  return rank === "T" ? "10" : rank;
}

/** @param {string} rank */
function rankInName(rank) {
  if (rank === "A") return trc("rank in a card's name", "ace");
  if (rank === "K") return trc("rank in a card's name", "king");
  if (rank === "Q") return german ? trc("rank in a card's name", "Ober") : trc("rank in a card's name", "queen");
  if (rank === "J") return german ? trc("rank in a card's name", "Unter") : trc("rank in a card's name", "jack");
  return indexOf(rank);
}

/** @param {string} suit */
function suitInName(suit) {
  if (suit === "C") return german ? trc("suit in a card's name", "acorns") : trc("suit in a card's name", "clubs");
  if (suit === "S") return german ? trc("suit in a card's name", "leaves") : trc("suit in a card's name", "spades");
  if (suit === "D") return german ? trc("suit in a card's name", "bells") : trc("suit in a card's name", "diamonds");
  return trc("suit in a card's name", "hearts");
}

/** Names a suit by itself, as on a button. @param {string} suit */
export function suitName(suit) {
  if (suit === "C") return german ? trc("suit", "Acorns") : trc("suit", "Clubs");
  if (suit === "S") return german ? trc("suit", "Leaves") : trc("suit", "Spades");
  if (suit === "D") return german ? trc("suit", "Bells") : trc("suit", "Diamonds");
  return trc("suit", "Hearts");
}

/** Names a card in words, such as "10 of hearts". @param {string} code */
export function cardName(code) {
  const [rank, suit] = [rankInName(code.charAt(0)), suitInName(code.charAt(1))];
  // Translators: This is a card's name, with no article, such as "queen of hearts" or "10 of clubs".
  return trc("card's name", "{rank} of {suit}", { rank, suit });
}

/** @param {string} suit */
export function suitSymbol(suit) {
  const deck = german;
  if (deck) return svgPicture(`german ${suit}`, "0 0 100 100", "suit-symbol", () => deck.germanSuitSymbol(suit));
  // The selector keeps an iPhone from drawing the suit as an emoji, in the emoji's own colour.
  return document.createTextNode(`${SUITS[suit]?.[0]}\ufe0e`);
}

/**
 * Draws a card, face down if there is no code.
 * @param {string | null | undefined} code
 * @param {Record<string, unknown>} [attributes]
 */
export function card(code, attributes = {}) {
  if (!code) return h("span.card.back", { key: "back", ...attributes });
  if (bigIndexes) return indexCard(code, attributes);
  const [index, draw] = [indexOf(code.charAt(0)), german?.germanArtwork ?? artwork];
  const art = svgPicture(`card ${code} ${index} ${Boolean(german)}`, "0 0 100 140", "", () => draw(code, index));
  return h(`span.card.suit-${code.charAt(1)}`, { key: code, ...attributes }, art);
}

/**
 * Draws a card that is all index and suit, so that it can be read when it is small, or with weak eyes.
 * @param {string} code @param {Record<string, unknown>} [attributes]
 */
export function indexCard(code, attributes = {}) {
  const [rank, suit] = [code.charAt(0), code.charAt(1)];
  const index = indexOf(rank);
  const squeeze = rank === "T" ? 'textLength="90" lengthAdjust="spacingAndGlyphs"' : "";
  const markup = () => {
    const pip = german?.germanSuitSymbol(suit) ?? `<path d="${SUITS[suit]?.[1]}"/>`;
    return `<text x="50" y="66" text-anchor="middle" ${squeeze}>${index}</text><g transform="translate(20 75) scale(.6)">${pip}</g>`;
  };
  const art = svgPicture(`index ${code} ${index} ${Boolean(german)}`, "0 0 100 140", "", markup);
  return h(`span.card.index.suit-${suit}`, { key: code, ...attributes }, art);
}

/** Draws a card that a screen reader names. @param {string} code @param {boolean} [counts] */
export function namedCard(code, counts = false) {
  const name = cardName(code);
  const label = counts ? tr("{card}, counts", { card: name }) : name;
  return card(code, { role: "img", "aria-label": label, class: { counts } });
}

/** @param {string[]} cards */
export function sortedCards(cards) {
  /** @param {string} code */
  const place = (code) => SUIT_ORDER.indexOf(code.charAt(1)) * 13 + RANKS.indexOf(code.charAt(0));
  return [...cards].sort((a, b) => place(a) - place(b));
}

const MARKED_CARD = /\ufff9(\w\w)\ufffb/g;

/** Marks a card in one of the page's sentences, as the room does in its own. @param {string} code */
export const markedCard = (code) => `\ufff9${code}\ufffb`;

/** @param {string} code */
function chip(code) {
  const [index, suit] = [indexOf(code.charAt(0)), suitSymbol(code.charAt(1))];
  const attributes = { role: "img", "aria-label": cardName(code), class: { german } };
  return h(`span.chip.suit-${code.charAt(1)}`, attributes, trc("card", "{index}{suit}", { index, suit }));
}

/** Draws a sentence with each card in it as a little card. @param {string} sentence */
export const withCards = (sentence) => sentence.split(MARKED_CARD).map((part, at) => (at % 2 ? chip(part) : part));

/** Spells out a sentence's cards, for a screen reader or for plain text. @param {string} sentence */
export const spokenCards = (sentence) =>
  sentence.replaceAll(/\ufffb\s\ufff9/g, "\ufffb, \ufff9").replace(MARKED_CARD, (_, code) => cardName(code));
