/** Draws, names and sorts cards. A card is given by its code, such as "TH". */
import { h } from "../shared/dom.js";
import { svgPicture } from "./svg.js";

/** @type {Record<string, [symbol: string, name: string, path: string]>} */
const SUITS = {
  S: [
    "♠",
    "spades",
    "M50 3C32 25 6 39 6 60c0 12 9 20 20 20 8 0 15-4 19-10-1 11-5 19-12 26h34c-7-7-11-15-12-26 4 6 11 10 19 10 11 0 20-8 20-20C94 39 68 25 50 3Z",
  ],
  H: [
    "♥",
    "hearts",
    "M50 94C24 69 4 53 4 31 4 17 15 7 28 7c9 0 18 5 22 15C54 12 63 7 72 7c13 0 24 10 24 24 0 22-20 38-46 63Z",
  ],
  C: [
    "♣",
    "clubs",
    "M50 3a21 21 0 0 0-14 37 21 21 0 1 0 10 27c-1 13-6 22-13 29h34c-7-7-12-16-13-29a21 21 0 1 0 10-27A21 21 0 0 0 50 3Z",
  ],
  D: ["♦", "diamonds", "M50 1C61 19 74 36 90 50 74 64 61 81 50 99 39 81 26 64 10 50 26 36 39 19 50 1Z"],
};
export const RANKS = "AKQJT98765432";
export const SUIT_ORDER = "SHCD";
/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };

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

/** @param {string} code */
const rankAndSuit = (code) => ({ rank: code.charAt(0), suit: SUITS[code.charAt(1)] ?? ["", "", ""] });

/** @param {string} code */
function artwork(code) {
  const { rank, suit } = rankAndSuit(code);
  /** @param {number} x @param {number} y @param {number} size */
  const pip = (x, y, size) => `<path transform="translate(${x} ${y}) scale(${size / 100})" d="${suit[2]}"/>`;
  const index =
    rank === "T"
      ? '<text x="4" y="43" textLength="52" lengthAdjust="spacingAndGlyphs">10</text>'
      : `<text x="8" y="43">${rank}</text>`;
  const ace = `<circle cx="50" cy="93" r="37" fill="none" stroke="${GOLD}" stroke-width="2"/>${pip(25, 67, 50)}`;
  return index + pip(61, 11, 32) + (COURTS[rank] ?? (rank === "A" ? ace : pip(18, 62, 64)));
}

/** Names a card in words, such as "10 of hearts". @param {string} code */
export const cardName = (code) => `${RANK_NAMES[code.charAt(0)] ?? code.charAt(0)} of ${rankAndSuit(code).suit[1]}`;

/** Writes a card as it is printed, such as "10♥". @param {string} code */
export const cardFace = (code) => code.charAt(0).replace("T", "10") + rankAndSuit(code).suit[0];

/**
 * Draws a card, face down if there is no code.
 * @param {string | null | undefined} code
 * @param {Record<string, unknown>} [attributes]
 */
export function card(code, attributes = {}) {
  if (!code) return h("span.card.back", { key: "back", ...attributes });
  const art = svgPicture(code, "0 0 100 140", "", () => artwork(code));
  return h(`span.card.suit-${code.charAt(1)}`, { key: code, ...attributes }, art);
}

/** Draws a card that a screen reader names. @param {string} code @param {boolean} [counts] */
export const namedCard = (code, counts = false) =>
  card(code, { role: "img", "aria-label": cardName(code) + (counts ? ", counts" : ""), class: { counts } });

/** Sorts cards by suit, highest first. @param {string[]} cards */
export function sortedCards(cards) {
  /** @param {string} code */
  const place = (code) => SUIT_ORDER.indexOf(code.charAt(1)) * 13 + RANKS.indexOf(code.charAt(0));
  return [...cards].sort((a, b) => place(a) - place(b));
}

const CARD_IN_TEXT = /((?:10|[2-9JQKA])[♠♥♣♦])/;

/** @param {string} face */
const codeOf = (face) => face.slice(0, -1).replace("10", "T") + SUIT_ORDER.charAt("♠♥♣♦".indexOf(face.slice(-1)));

/** Draws a sentence with each card in it as a little card. @param {string} sentence */
export function withCards(sentence) {
  return sentence.split(CARD_IN_TEXT).map((part, at) => {
    if (at % 2 === 0) return part;
    const code = codeOf(part);
    // The selector keeps an iPhone from drawing the suit as an emoji, in the emoji's own colour.
    return h(`span.chip.suit-${code.charAt(1)}`, { role: "img", "aria-label": cardName(code) }, `${part}\ufe0e`);
  });
}

/** Puts a sentence's cards into words, for a screen reader. @param {string} sentence */
export const spokenCards = (sentence) =>
  sentence.replace(new RegExp(CARD_IN_TEXT, "g"), (face) => cardName(codeOf(face)));
