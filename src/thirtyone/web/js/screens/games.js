/** Offers three of the presets, and the rest at a tap. */
/** @import { Catalogue } from "../protocol.js" */
import { icon } from "../art/icons.js";
import { focusOn, redraw } from "../shared/screen.js";
import { usualGame } from "../shared/storage.js";
import { button } from "../shared/widgets.js";
import { tr } from "../words.js";

/** They change only to let in the chosen game or the language's own, so that none moves under a finger. @type {string[]} */
let featured = [];
let allAreShown = false;

/** @param {Catalogue} catalogue @param {string} chosen */
export function presetChoices({ presets }, chosen) {
  const needed = [chosen, usualGame()].filter((name) => name in presets);
  if (!needed.every((name) => featured.includes(name)))
    featured = [...new Set([...needed, ...Object.keys(presets)])].slice(0, 3);
  return Object.entries(presets)
    .filter(([name]) => allAreShown || featured.includes(name))
    .map(([value, { title, summary }]) => ({ value, title, text: summary }));
}

export function moreGamesButton() {
  const showAll = () => {
    allAreShown = true;
    redraw();
    focusOn("dialog[open] .chosen input", ".chosen input");
  };
  // Translators: This shows the other forms of 31.
  return !allAreShown && button([icon("plus"), tr("More games")], showAll, "quiet.more-games");
}
