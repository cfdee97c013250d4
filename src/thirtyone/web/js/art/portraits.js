/** Draws the portraits of people and bots, and the faces that can be sent as reactions. */
/** @import { Mood } from "./characters.js" */
/** @import { TableMember } from "../protocol.js" */

import { characterFace } from "./characters.js";
import { box, dot, line, mirrored, oval, shape } from "./shapes.js";
import { svgPicture } from "./svg.js";

/** @typedef {NonNullable<TableMember["face"]>} Face */

const EYES = mirrored(dot(37, 53, 4.2));
const MUZZLE = oval(50, 65, 5.5, 4) + line("M41 72q5 5 9-2 4 7 9 2");

/** @type {Record<Face, string[]>} */
const ANIMALS = {
  cat: [
    mirrored(shape("M19 48l3-32 24 17z", "#6f7684") + shape("M25 38l1-14 11 9z", "#f3b8bd")),
    oval(50, 59, 33, 29, "#7f8796"),
    mirrored(oval(37, 54, 6, 5.5, "#d9ee8a") + oval(37, 54, 2.2, 5) + line("M31 66l-16-2M31 71l-14 4", 2, "#fff")),
    shape("M44 63h12l-6 7z", "#f3b8bd"),
    line("M42 74q5 4 8-3 3 7 8 3"),
  ],
  dog: [
    oval(50, 56, 29, 32, "#f3e2c4"),
    oval(63, 51, 10, 11, "#c58a4e"),
    mirrored(shape("M34 26C16 22 8 48 12 66c12 6 20-14 22-40z", "#7a4a25")),
    EYES,
    oval(50, 78, 5, 7, "#e2596a"),
    MUZZLE,
  ],
  fox: [
    mirrored(shape("M17 50l3-37 27 20z", "#d9601f") + shape("M24 37l1-15 12 10z")),
    shape("M10 60c6-20 20-31 40-31s34 11 40 31L50 88z", "#ec7a2e"),
    mirrored(shape("M10 60c18-4 33 4 40 22v6C34 86 18 74 10 60z", "#fff8ee")),
    EYES,
    oval(50, 81, 6, 5),
  ],
  bear: [
    mirrored(dot(25, 30, 13, "#7d4f2b") + dot(25, 30, 7, "#d3a578")),
    oval(50, 57, 33, 31, "#8f5d35"),
    oval(50, 70, 16, 13, "#e6c398"),
    EYES,
    MUZZLE,
  ],
  panda: [
    mirrored(dot(24, 30, 13)),
    oval(50, 57, 34, 31, "#fffdf7"),
    mirrored(shape("M42 45c-10-5-20 10-15 17 8 6 20-9 15-17z") + dot(36, 53, 3, "#fff")),
    MUZZLE,
  ],
  rabbit: [
    mirrored(oval(37, 26, 9, 23, "#fffdf7") + oval(37, 26, 4, 16, "#f3b8bd")),
    oval(50, 65, 29, 26, "#fffdf7"),
    mirrored(dot(38, 60, 4)),
    shape("M45 68h10l-5 6z", "#e2788a"),
    line("M42 77q5 4 8-3 3 7 8 3"),
  ],
  pig: [
    mirrored(shape("M19 46l-2-27 27 11z", "#d96f86")),
    oval(50, 57, 33, 31, "#fbc3cb"),
    mirrored(dot(35, 50, 4)),
    oval(50, 67, 16, 12, "#e57f95"),
    mirrored(oval(44, 67, 2.8, 4.5, "#7c2f42")),
  ],
  frog: [
    mirrored(dot(31, 36, 15, "#3f9a48")),
    oval(50, 62, 37, 26, "#3f9a48"),
    mirrored(dot(31, 36, 9.5, "#fff") + dot(32, 37, 5) + dot(46, 55, 1.6)),
    line("M28 65q22 17 44 0", 3.5),
  ],
  owl: [
    shape("M16 17l20 9q14-4 28 0l20-9v45a34 30 0 0 1-68 0z", "#75523a"),
    mirrored(dot(34, 52, 16, "#f5e6c8") + dot(35, 52, 9.5, "#f2b21e") + dot(35, 52, 5.5)),
    shape("M43 63h14l-7 15z", "#f08a24"),
  ],
  lion: [
    mirrored(
      dot(38, 24, 16, "#9c4e1b") + dot(21, 42, 16, "#9c4e1b") + dot(21, 64, 16, "#9c4e1b") + dot(38, 80, 16, "#9c4e1b"),
    ),
    mirrored(dot(30, 33, 8, "#f6c967")),
    dot(50, 56, 28, "#f6c967"),
    mirrored(dot(39, 51, 3.8)),
    MUZZLE,
  ],
  penguin: [
    shape("M15 100V55a35 37 0 0 1 70 0v45z", "#27303f"),
    mirrored(shape("M51 46C40 26 18 42 25 66q-2 20 2 34h24z", "#fffdf7")),
    EYES,
    shape("M39 63q11-7 22 0L50 75z", "#f59a23"),
  ],
};

const SHOULDERS = box(42, 74, 16, 14, 0, "#39414f") + box(20, 85, 60, 30, 12, "#566174");

/** Each level has a head of its own. @type {Record<string, string[]>} */
const ROBOTS = {
  beginner: [
    line("M50 30q-6-7 3-13", 3.5, "#39414f"),
    dot(54, 15, 5.5, "#2f9e58"),
    mirrored(dot(20, 55, 7, "#39414f")),
    box(21, 29, 58, 50, 24, "#f4f6f8"),
    mirrored(dot(38, 51, 8.5, "#39414f") + dot(39, 52, 4.5, "#8ef0b0")),
    line("M42 67q8 6 16 0", 3.5, "#39414f"),
  ],
  steady: [
    line("M50 28V17", 3.5, "#39414f"),
    dot(50, 15, 5.5, "#2473d6"),
    mirrored(box(13, 43, 12, 20, 4, "#39414f")),
    box(21, 27, 58, 52, 9, "#dfe5ee"),
    box(27, 37, 46, 20, 7, "#27303f"),
    mirrored(box(34, 42, 10, 10, 3, "#74d4ff")),
    line("M38 65v6M46 65v6M54 65v6M62 65v6", 3.5, "#39414f"),
  ],
  expert: [
    mirrored(box(14, 48, 10, 17, 4, "#39414f")),
    box(21, 30, 58, 50, 15, "#f0cf74"),
    shape("M29 22h42v14H29z", "#27303f"),
    shape("M50 6l41 14-41 12L9 20z", "#39414f"),
    line("M82 22v15", 3.5, "#d6303c"),
    mirrored(dot(37, 53, 11, "#27303f") + dot(37, 53, 7.5, "#fff") + dot(38, 53, 4)),
    line("M42 70q9 4 17-2", 3.5, "#39414f"),
  ],
};

/** @type {Record<string, string>} */
const EXPRESSIONS = {
  smile: mirrored(oval(35, 41, 5.5, 7)) + line("M29 62q21 21 42 0", 6),
  laugh: mirrored(line("M26 42q8-12 17 0", 6)) + shape("M25 55h50c0 36-50 36-50 0z") + oval(50, 75, 12, 6, "#e2596a"),
  gasp: mirrored(dot(34, 41, 10, "#fff") + dot(35, 42, 5)) + oval(50, 71, 10, 13),
  groan: mirrored(line("M27 35l14 8-14 7", 6)) + line("M33 75q17-19 34 0", 6),
};

export const FACES = /** @type {Face[]} */ (Object.keys(ANIMALS));

/**
 * Returns a character's face, another bot's portrait by its level, the one that a person chose, or null.
 * @param {Partial<TableMember>} member @param {Mood} [mood]
 */
export function portrait({ bot, face, character }, mood) {
  if (character) return characterFace(character, mood);
  const parts = bot ? [SHOULDERS, ...(ROBOTS[bot] ?? ROBOTS.steady ?? [])] : face && ANIMALS[face];
  return parts
    ? svgPicture(`portrait ${bot && bot in ROBOTS ? bot : face}`, "0 0 100 100", "", () => parts.join(""))
    : null;
}

/** Returns a reaction's face, or null for one that is a phrase. @param {string} reaction */
export function expression(reaction) {
  const features = EXPRESSIONS[reaction];
  return features
    ? svgPicture(`expression ${reaction}`, "0 0 100 100", "expression", () => dot(50, 50, 48, "#f7c948") + features)
    : null;
}
