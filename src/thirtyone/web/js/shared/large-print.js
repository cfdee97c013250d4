/** Large print, which comes by itself with large text or zoom, and otherwise by choice. */
import { useBigIndexes } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { tr } from "../words.js";
import { h, loadStyles } from "./dom.js";
import { redraw } from "./screen.js";
import { preferences, setPreferences } from "./storage.js";
import { field, toggle } from "./widgets.js";

// In a media query an em is the browser's own font size, whatever the page sets.
const CRAMPED = matchMedia("(max-width: 18.5em), (max-width: 28em) and (max-height: 15em)");
const LARGE_FONT_PX = 20;
const browsersFontPx = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

/** Returns whether the browser's own settings leave no room for the usual layouts. */
function textIsLarge() {
  return CRAMPED.matches || browsersFontPx >= LARGE_FONT_PX;
}

export const isLargePrint = () => document.documentElement.classList.contains("large-print");

/** @type {Promise<unknown> | undefined} */
let styles;

async function apply() {
  const [forced, { largePrint }] = [textIsLarge(), preferences()];
  const on = forced || largePrint;
  if (on) styles ??= Promise.all(["large", "large-table", "large-showdown"].map((name) => loadStyles(name, true)));
  await styles;
  document.documentElement.classList.toggle("large-print", on);
  document.documentElement.classList.toggle("enlarged", on && !forced);
  useBigIndexes(on);
}

export async function startLargePrint() {
  await apply();
  CRAMPED.addEventListener("change", () => apply().then(redraw));
}

/** @param {boolean} largePrint */
export async function chooseLargePrint(largePrint) {
  setPreferences({ largePrint });
  await apply();
  redraw();
}

/** Draws the switch for a menu. There is nothing to choose while the browser's own text is large. */
export const largePrintField = () =>
  !textIsLarge() && field(tr("Large print"), toggle(isLargePrint(), chooseLargePrint));

/** Draws the same choice as a small button. */
export function largePrintButton() {
  const [label, on] = [tr("Large print"), isLargePrint()];
  const attributes = { type: "button", "aria-label": label, title: label, "aria-pressed": on };
  return (
    !textIsLarge() && h("button.icon-button", { ...attributes, onclick: () => chooseLargePrint(!on) }, icon("letters"))
  );
}
