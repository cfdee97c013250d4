/** The way back to this browser's tables and score sheets. It takes one row, so that the first screen fits a phone. */
/** @import { Child } from "../types.js" */
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { seats } from "../shared/memory.js";
import { iconButton, sheet } from "../shared/widgets.js";

const MOST = 12;

const newestFirst = () =>
  Object.entries(seats())
    .filter(([, seat]) => seat.label)
    .map(([path, { label = "", seen = 0 }]) => ({ path, label, seen }))
    .sort((a, b) => b.seen - a.seen)
    .slice(0, MOST);

/** @param {{ path: string, label: string }} place @param {Child} note */
const link = ({ path, label }, note) => h("a.recent", { href: path }, h("span", null, label), " ", note, icon("next"));

/** @param {() => void} showAll */
export function latestPlace(showAll) {
  const [latest, another] = newestFirst();
  if (!latest) return null;
  return h(
    "nav.recents",
    { "aria-label": "Your latest game" },
    link(latest, h("b", null, "Resume")),
    another && iconButton("history", "Earlier games", showAll),
  );
}

/** @param {() => void} close */
export function placesDialog(close) {
  /** @param {number} seen */
  const day = (seen) => new Date(seen).toLocaleDateString(undefined, { day: "numeric", month: "short" });
  const links = newestFirst().map((place) => link(place, h("small", null, day(place.seen))));
  return sheet("Your games", close, links);
}
