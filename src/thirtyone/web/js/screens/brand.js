/** @import { Child } from "../types.js" */
import { card } from "../art/cards.js";
import { h } from "../shared/dom.js";

/** The three cards that make 31, over the game's name. @param {Child} line */
export function brand(line) {
  const fan = h(".fan", { "aria-hidden": true }, card("AH"), card("KH"), card("QH"));
  return h("header.brand", null, fan, h("h1", { tabindex: -1 }, "Thirty-one"), h("p", null, line));
}

/** A page that has only something to say. @param {string} message */
export const messagePage = (message) =>
  h("main.page.narrow", { key: "message" }, brand(message), h("a.button.primary", { href: "/" }, "Go to the start"));

/** It fades in late, so that a quick connection never shows it. */
export const waitingPage = () => h("main.page.narrow.loading", { key: "waiting" }, brand("Finding your table…"));
