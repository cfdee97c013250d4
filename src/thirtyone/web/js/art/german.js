/** Draws the German-suited deck: acorns (C), leaves (S), hearts (H) and bells (D). */
import { dot, line, mirrored, shape } from "./shapes.js";

const GOLD = "#e2ae3f";
const RED = "#c81e2d";
const GREEN = "#17692f";
const BROWN = "#5c3213";
const CREAM = "#fff3d1";

/** @param {number} x @param {number} y @param {number} scale @param {string} markup */
const placed = (x, y, scale, markup) => `<g transform="translate(${x} ${y}) scale(${scale})">${markup}</g>`;

/** @type {Record<string, [ink: string, robe: string, trim: string, sign: string]>} */
const SUITS = {
  C: [
    BROWN,
    "#74401a",
    GREEN,
    shape("M50 0c2 4 5 5 9 7 14 8 18 28 17 51H24c-1-23 3-43 17-51 4-2 7-3 9-7z", "#8a4a17") +
      shape("M50 9C33 15 28 34 29 58h21z", "#f0b92e") +
      line("M50 82q1 9-6 13", 9, GREEN) +
      shape("M22 51q28-6 56 0c9 2 7 10 3 12-3 15-15 23-31 23S22 78 19 63c-4-2-6-10 3-12z", GREEN) +
      line("M27 60q6 8 12-1 11 11 22 0 6 9 12 1M37 72q6 7 13 0 7 7 13 0", 3, "#7cc05a"),
  ],
  S: [
    GREEN,
    GREEN,
    RED,
    shape("M50 1C41 19 8 29 8 58c0 23 24 32 42 18 18 14 42 5 42-18C92 29 59 19 50 1z", GREEN) +
      shape("M50 9C39 24 12 33 12 58c0 20 22 27 38 13z", "#58ad42") +
      line("M50 70q0 18-9 25", 7, GREEN) +
      line("M49 66 24 55M49 52 29 41M49 38l-9-7", 3, GREEN) +
      line("M52 66l24-11M52 52l19-11M52 38l8-7", 3, "#7cc05a"),
  ],
  H: [
    RED,
    RED,
    GREEN,
    shape("M50 95C36 74 4 58 4 32 4 3 41-2 50 24 59-2 96 3 96 32c0 26-32 42-46 63z", "#b01625") +
      shape("M50 88C35 69 8 56 8 32 8 7 42 2 50 32z", "#e6333a") +
      line("M17 32q0-11 10-13", 4, "#ffb9ad"),
  ],
  D: [
    "#965a00",
    "#24528f",
    RED,
    dot(50, 11, 11, "#965a00") +
      dot(50, 10, 5, CREAM) +
      dot(50, 57, 42, "#965a00") +
      dot(50, 57, 38.5, "#e8a317") +
      shape("M50 18.5a38.5 38.5 0 0 0 0 77z", "#fbcf3b") +
      shape("M10 44q40 8 80 0 3 9 2 18-42 9-84 0-1-9 2-18z", RED) +
      mirrored(dot(22, 55, 3, CREAM) + dot(40, 57, 3, CREAM) + dot(37, 78, 5, BROWN)) +
      line("M37 78q13 5 26 0M50 81v14", 4, BROWN),
  ],
};

const ROBE = "M12 140c0-19 14-27 38-27s38 8 38 27z";
const NARROW_ROBE = "M18 140c0-19 11-27 32-27s32 8 32 27z";
const FACE = `${shape("M44 104h12v11l-6 7-6-7z", "#e9bb92")}<ellipse cx="50" cy="93" rx="15" ry="17" fill="#f7d6b3"/>
  ${mirrored(dot(44, 92, 1.6, "#33261f"))}`;
const SMILE = line("M45 102q5 4 10 0", 1.8, "#a8423a");
const MOUSTACHE = "M50 97c-5-3-8 4-14 0 1 7 10 7 14 3z";

/** @param {string} robe @param {string} trim */
const king = (robe, trim) =>
  mirrored(shape("M50 80H32c-4 8-1 13-5 20-2 6 3 9 9 8h14z", "#b9b6b0")) +
  shape(ROBE, robe) +
  mirrored(shape("M51 112c-12 0-21 2-27 6 3 10 12 13 19 14v8h8z", GOLD) + dot(33, 122, 2, trim)) +
  FACE +
  shape("M35 96q8 5 15 1 7 4 15-1c3 16-4 26-15 31-11-5-18-15-15-31z", "#e6e3dc") +
  mirrored(shape(MOUSTACHE, "#a5a19a")) +
  line("M47 105q3 2 6 0", 1.8, "#a8423a") +
  shape("M33 76c-4-24 38-24 34 0z", RED) +
  shape("M32 84l-6-22 14 10 10-16 10 16 14-10-6 22z", GOLD) +
  shape("M31 79h38l-1 5H32z", "#c48a1e") +
  mirrored(dot(26, 61, 3, GOLD)) +
  dot(50, 55, 3.5, GOLD) +
  dot(50, 73, 3, trim);

/** The Ober is an officer in a plumed hat. @param {string} robe @param {string} trim */
const ober = (robe, trim) =>
  mirrored(shape("M50 80H34l-3 21q3 5 10 4z", BROWN)) +
  shape(NARROW_ROBE, robe) +
  shape("M65 115l8 4-20 21H41z", GOLD) +
  FACE +
  mirrored(shape("M50 118l-6-7-9 4 7 11z", "#dcd9d2") + shape(MOUSTACHE, BROWN)) +
  line("M47 104q3 1.5 6 0", 1.6, "#a8423a") +
  shape("M44 108q6-1 12 0-2 5-6 8-4-3-6-8z", BROWN) +
  shape("M60 75c-3-13 5-23 20-24 1 5-1 9-5 11l3 1q-2 5-7 6l2 2q-6 4-13 4z", trim) +
  line("M62 73q4-11 13-17", 1.2, GOLD) +
  shape("M36 79l3-18q11-5 22 0l3 18z", "#2b2d3a") +
  shape("M37 72h26l1 6H36z", GOLD) +
  shape("M24 76q26 4 52 0c-3 12-49 12-52 0z", "#2b2d3a");

/** The Unter is a lad in a soft cap. @param {string} robe @param {string} trim */
const unter = (robe, trim) =>
  mirrored(shape("M50 80H33q-4 10-1 17l10 2z", "#c98a35")) +
  shape(NARROW_ROBE, robe) +
  FACE +
  SMILE +
  mirrored(shape("M50 118l-7-7-9 3 1 9 7-2 3 7 5-4z", GOLD)) +
  dot(50, 133, 2, GOLD) +
  shape("M35 81h27q-4 7-13 7l2-3q-8 5-16 4z", "#c98a35") +
  line("M52 67l2-4", 3, robe) +
  shape("M33 80c-9-7 5-15 20-14s28 10 21 16q-3 2-8 0z", robe) +
  shape("M33 78q17-4 34 1v5q-17-5-34-1z", GOLD) +
  dot(40, 78, 3.5, trim);

/** The Daus has its sign in a wreath, above a ribbon. @param {string} robe @param {string} sign */
function daus(robe, sign) {
  const leaves = shape("M50 129q-3-9-13-9 2 8 13 9-7 7-15 2 6-5 15-2z", "#c9962b");
  const branch = [14, 36, 58, 80, 102, 124, 146].map((turn) => `<g transform="rotate(${turn} 50 91)">${leaves}</g>`);
  const ribbon = shape("M50 125l-27 1 5 5-4 6 26-5z", robe);
  const wreath = dot(50, 91, 32, CREAM) + mirrored(branch.join("") + ribbon) + dot(50, 128, 5, GOLD);
  return placed(3, 6.5, 0.94, wreath) + placed(24, 66, 0.52, sign);
}

/** Draws a suit's sign for a viewBox of "0 0 100 100". @param {string} suit */
export const germanSuitSymbol = (suit) => SUITS[suit]?.[3] ?? "";

/**
 * Draws a card for a viewBox of "0 0 100 140". The Ober has his sign high and the Unter has his low.
 * @param {string} code
 * @param {string} index The text in the corner, which is not escaped.
 */
export function germanArtwork(code, index) {
  const [ink, robe, trim, sign] = SUITS[code.charAt(1)] ?? ["", "", "", ""];
  /** @type {Record<string, string>} */
  const pictures = {
    A: daus(robe, sign),
    K: king(robe, trim),
    Q: placed(13, 0, 1, ober(robe, trim)) + placed(3, 53, 0.35, sign),
    J: placed(16, 0, 1, unter(robe, trim)) + placed(3, 98, 0.33, sign),
  };
  const place = index.length > 1 ? 'x="4" textLength="52" lengthAdjust="spacingAndGlyphs"' : 'x="8"';
  const corner = `<text ${place} y="43" fill="${ink}">${index}</text>${placed(59, 9, 0.36, sign)}`;
  return corner + (pictures[code.charAt(0)] ?? placed(15, 58, 0.7, sign));
}
