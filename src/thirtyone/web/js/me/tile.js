/** Draws one of the large buttons on the player's page. */
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { button } from "../shared/widgets.js";

/** @param {Parameters<typeof icon>[0]} picture @param {string} title @param {string} text @param {() => void} open */
export const tile = (picture, title, text, open) =>
  button([icon(picture), h("b", null, title), " ", h("small", null, text)], open, "page-tile", { key: picture });
