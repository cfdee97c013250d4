/** Draws the game's title, the pages that hold little else, and the way back to the start. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Child } from "../types.js" */
import { card } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { asSentence, tr } from "../words.js";

/** Draws three cards that make 31, the game's name and a line of text. @param {Child} line */
export function titleBlock(line) {
  const fan = h(".fan", { "aria-hidden": true }, card("AH"), card("KH"), card("QH"));
  // Translators: This is the name of the game.
  return h("header.brand", null, fan, h("h1", { tabindex: -1 }, tr("Thirty-one")), h("p", null, line));
}

/** @param {Connection} connection @param {string} message */
export function messagePage(connection, message) {
  return h("main.page.narrow", { key: "message" }, titleBlock(asSentence(message)), homeButton(connection, "primary"));
}

/** Draws a page that fades in late, so that a quick connection never shows it. @param {Connection} connection @param {string} message */
export const waitingPage = (connection, message) =>
  h("main.page.narrow.loading", { key: "waiting" }, titleBlock(message), homeButton(connection, "quiet"));

/** @param {Connection} connection */
export const homeArrow = (connection) =>
  h("a.icon-button", { href: connection.pageUrl({ kind: "home" }), "aria-label": tr("Start screen") }, icon("back"));

/** @param {Connection} connection @param {string} style */
export const homeButton = (connection, style) =>
  h(`a.button.${style}`, { href: connection.pageUrl({ kind: "home" }) }, tr("Go to the start"));
