/** Draws the characters' faces. Each is a head of its own, with eyes, brows and a mouth that follow its mood. */
import { box, dot, line, mirrored, oval, shape } from "./shapes.js";
import { svgPicture } from "./svg.js";

/** @typedef {"calm" | "pleased" | "worried" | "smug" | "glum"} Mood */

const [LIPS, WHITE, GOLD] = ["#6b2420", "#fffdf7", "#f2b21e"];
const EYE = oval(39, 53, 3.3, 4) + dot(40, 51.6, 1.1, WHITE);

/** @type {Record<Mood, { eyes: string, brows: string, mouth: string }>} */
const MOODS = {
  calm: {
    eyes: mirrored(EYE),
    brows: "M33 44q5-3 11-1M67 44q-5-3-11-1",
    mouth: line("M42 69q8 6 16 0", 3, LIPS),
  },
  pleased: {
    eyes: mirrored(line("M34.5 55q4.5-7 9 0", 3.2)),
    brows: "M33 42q5-4 11-2M67 42q-5-4-11-2",
    mouth:
      shape("M38 66h24c-1 17-23 17-24 0z", LIPS) +
      shape("M40 66h20l-1.5 4h-17z", WHITE) +
      oval(50, 76, 5, 2.4, "#e2596a"),
  },
  worried: {
    eyes: mirrored(dot(39, 53, 5.6, WHITE) + dot(39.5, 53, 2.8)),
    brows: "M32 45q7-1 12-6M68 45q-7-1-12-6",
    mouth: oval(50, 72, 4.5, 4.2, LIPS),
  },
  smug: {
    eyes: [39, 61].map((x) => shape(`M${x - 2.5} 52a3.5 4 0 0 0 7 0z`) + line(`M${x - 5} 52h10`, 2.6)).join(""),
    brows: "M33 46h11M56 42q6-6 12-1",
    mouth: line("M42 71q12 4 19-5", 3, LIPS),
  },
  glum: {
    eyes: mirrored(line("M34.5 54q4.5 4.5 9 0", 3)),
    brows: "M32 48q7 0 12-5M68 48q-7 0-12-5",
    mouth: line("M42 74q8-7 16 0", 3, LIPS),
  },
};
const SWEAT = shape("M80 22c-9 12-5 17 0 17s9-5 0-17z", "#2f8fe0") + oval(78, 33, 1.3, 2.4, WHITE);

/** @param {string} colour */
const shoulders = (colour) => shape("M10 100c2-14 18-18 40-18s38 4 40 18z", colour);
/** @param {string} skin @param {number} [width] */
const head = (skin, width = 26) => mirrored(dot(50 - width, 57, 5, skin)) + oval(50, 55, width, 29, skin);
/** @param {string} colour */
const cheeks = (colour) => mirrored(oval(32, 63, 5, 3.5, colour));
/** @param {string} colour */
const nose = (colour) => line("M47 61q3 3 6 0", 2.4, colour);

/** `under` is drawn before the features, and `over` after them. @type {Record<string, { wall: string, brows: string, under: string[], over?: string[] }>} */
const HEADS = {
  // A boy with freckles, and a propeller on his cap.
  pip: {
    wall: "#b9dc84",
    brows: "#b4501a",
    under: [
      shoulders("#2f7fd0"),
      line("M22 95h56", 4, WHITE),
      mirrored(dot(22, 58, 7.5, "#f5bf9a") + shape("M30 30l-11 13 6 0-2 8 10-10z", "#dd6b20")),
      oval(50, 57, 26, 26, "#fbd3b2"),
      shape("M23 37c0-27 54-27 54 0z", "#d6303c"),
      shape("M39 37q1-20 11-20t11 20z", "#f7c948"),
      line("M23 36h54", 4, "#9e1f2a"),
      line("M50 17V9", 2.5),
      mirrored(
        oval(40, 8, 9, 3, "#2f7fd0") +
          dot(30, 62, 1.2, "#c9773f") +
          dot(35, 64, 1.2, "#c9773f") +
          dot(31, 67, 1.2, "#c9773f"),
      ),
      nose("#d9946a"),
    ],
  },
  // A sea captain with a black beard.
  bruno: {
    wall: "#86c3f0",
    brows: "#2e2420",
    under: [
      shoulders("#1f3a63"),
      head("#e9ae83", 29),
      shape("M20 52c-5 28 12 42 30 42s35-14 30-42c-4 12-14 11-30 9-16 2-26 3-30-9z", "#3b2d27"),
      oval(50, 72, 14, 8.5, "#e9ae83"),
      shape("M22 30C4 14 30 7 50 7s46 7 28 23z", WHITE),
      box(22, 25, 56, 8, 2, "#1f3a63"),
      shape("M20 32h60q-30 12-60 0z"),
      dot(50, 20, 5, GOLD),
    ],
    over: [oval(50, 60, 6, 5, "#d9795c")],
  },
  // A racer, with her goggles pushed up and her hair in the wind.
  greta: {
    wall: "#f39c9c",
    brows: "#a8741a",
    under: [
      shape("M60 20c14-14 30-8 38-14 2 14-4 18-9 21l8 3c-6 10-18 10-27 6z", "#f2c037"),
      oval(50, 46, 31, 32, "#f7d154"),
      shoulders("#6b4226"),
      head("#fad6bb", 24),
      shape("M24 46C20 14 80 14 76 46 68 34 58 33 50 33s-18 1-26 13z", "#f7d154"),
      line("M22 32q28-12 56 0", 5, "#6b4226"),
      mirrored(dot(39, 26, 9.5, "#6b4226") + dot(39, 26, 6.2, "#aee6f7")),
      shape("M31 80q19 10 38 0l24-7-5 9 9 6-27 2q-20 9-40 0z", "#128a80"),
      cheeks("#f5a999"),
      nose("#d9946a"),
    ],
  },
  // A bald grandfather, with a walrus moustache and a bow tie.
  otto: {
    wall: "#f0b660",
    brows: "#8b8f96",
    under: [
      shoulders("#4c6b35"),
      mirrored(dot(21, 42, 9, WHITE) + dot(17, 50, 7, WHITE) + dot(27, 34, 7, WHITE)),
      head("#f7c9b0", 28),
      oval(50, 42, 24, 24, "#f7c9b0"),
      line("M38 27q6-4 13-3", 3, "#fde6d8"),
      cheeks("#f09a8c"),
      mirrored(shape("M50 91l-14-7v14z", "#c22b36")),
      dot(50, 91, 3.5, "#8e1c25"),
    ],
    over: [mirrored(shape("M50 60c-9-3-15 2-22 9 8 3 18 0 22-4z", WHITE)), oval(50, 59, 5.5, 4.5, "#e88f7c")],
  },
  // A dancer, with a flower in her hair and an ace behind her ear.
  ines: {
    wall: "#e8dc85",
    brows: "#241a20",
    under: [
      shape("M50 13C14 13 14 50 10 68c-3 14 8 24 20 22h40c12 2 23-8 20-22C86 50 86 13 50 13z", "#2b1f29"),
      shoulders("#c9283a"),
      oval(50, 84, 11, 9, "#c48356"),
      head("#d69a6a", 24),
      `<g transform="rotate(20 80 30)">${box(70, 12, 20, 28, 3, WHITE)}${shape("M80 17l6 8-6 8-6-8z", "#d6303c")}</g>`,
      shape("M24 54C18 14 80 12 76 54 73 42 66 35 58 30 48 38 30 36 24 54z", "#2b1f29"),
      dot(20, 26, 7, "#e5384a") + dot(30, 21, 7, "#e5384a") + dot(33, 30, 7, "#e5384a") + dot(23, 35, 7, "#e5384a"),
      dot(26.5, 28, 3.6, GOLD),
      mirrored(line("M24 63a5 5 0 1 0 .1 0", 2.4, GOLD)),
      cheeks("#d67c5c"),
      nose("#a5663c"),
    ],
  },
  // A librarian, with a pencil through her bun and big glasses.
  nora: {
    wall: "#7fdccd",
    brows: "#1e1614",
    under: [
      line("M28 19L74 7", 4, GOLD),
      dot(50, 16, 13, "#2a1f1d"),
      oval(50, 46, 30, 26, "#2a1f1d"),
      shoulders("#6a3fa0"),
      box(38, 78, 24, 13, 5, "#8458bd"),
      head("#b0744a", 25),
      shape("M24 48C22 16 78 16 76 48 70 36 60 35 50 30 40 35 30 36 24 48z", "#2a1f1d"),
      mirrored(dot(38.5, 54, 9, "#ffffff42")),
      line("M47 63q3 2 6 0", 2.4, "#7d4a2a"),
    ],
    over: [mirrored(line("M38.5 45a9 9 0 1 0 .1 0M48 53h2M29 53l-5-2", 2.4, WHITE))],
  },
  // A dandy, with a top hat and a monocle.
  felix: {
    wall: "#c7a9f2",
    brows: "#5a2f17",
    under: [
      shoulders("#27303f"),
      shape("M37 82h26L50 104z", WHITE),
      shape("M45 85h10l-2 15h-6z", "#c22b36"),
      head("#f3cfa8", 23),
      mirrored(shape("M26 34h7l-2 24-5-4z", "#7a4220")),
      shape("M27 3h46l-3 29H30z", "#27303f"),
      box(29.5, 22, 41, 7, 0, "#c22b36"),
      shape("M14 27q36 7 72 0c0 13-72 13-72 0z", "#1a202b"),
      line("M50 55l3 6h-4", 2.2, "#c98f62"),
    ],
    over: [
      mirrored(line("M49 65q-9 3-13-1t1-4", 2.6, "#5a2f17")),
      line("M61 45.5a8 8 0 1 0 .1 0", 2.4, "#b97f0a"),
      line("M68 58q9 14 2 28", 1.4, "#b97f0a"),
    ],
  },
  // A grand old lady, with silver curls, a tiara and pearls.
  vera: {
    wall: "#a8324f",
    brows: "#7c7a8c",
    under: [
      mirrored(dot(21, 56, 10, "#cfd0e0") + dot(21, 41, 12, "#cfd0e0")),
      shoulders("#1d2142"),
      oval(50, 83, 13, 10, "#e6b898"),
      mirrored(dot(34, 85, 3, WHITE) + dot(39, 90, 3, WHITE) + dot(46, 93, 3.3, WHITE)),
      oval(50, 55, 24, 28, "#f4d2b8"),
      mirrored(dot(29, 32, 11, "#e9eaf4") + dot(41, 26, 12, "#e9eaf4") + dot(25, 67, 3.4, GOLD)),
      shape("M33 22L30 7l11 7 9-11 9 11 11-7-3 15q-17-5-34 0z", GOLD),
      dot(50, 14, 2.8, "#1f8f6b"),
      mirrored(oval(39, 50.5, 6, 3.6, "#c9a8d6")),
      cheeks("#eeab9f"),
      nose("#cf9572"),
    ],
  },
};

/** Returns a square picture, with its own background. @param {string} id @param {Mood} [mood] */
export function characterFace(id, mood = "calm") {
  return svgPicture(`character ${id} ${mood}`, "0 0 100 100", "", () => {
    const [{ eyes, brows, mouth }, who] = [MOODS[mood], HEADS[id]];
    if (!who) return "";
    const features = [eyes, line(brows, 2.8, who.brows), mouth];
    const parts = [
      box(0, 0, 100, 100, 0, who.wall),
      who.under,
      features,
      who.over ?? [],
      mood === "worried" ? SWEAT : "",
    ];
    return parts.flat().join("");
  });
}
