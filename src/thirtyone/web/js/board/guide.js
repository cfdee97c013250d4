/** Draws the pages of a lesson, and says what they point at. */
/** @import { Page } from "../protocol.js" */
/** @import { BoardIntents, BoardState } from "./state.js" */
import { withCards } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { button } from "../shared/widgets.js";
import { tr } from "../words.js";

/**
 * Gives the open page, and how many follow it.
 * @param {BoardState} state
 * @returns {(Page & { more: number }) | null}
 */
export function lessonPage({ view, taking, pagesRead, objection }) {
  const { pages = [], after_take } = view.guide ?? {};
  const left = taking && after_take ? [after_take] : pages.slice(pagesRead);
  const [open] = left;
  return open ? { text: objection || open.text, points: open.points, more: left.length - 1 } : null;
}

/** @param {BoardState} state @param {string} name It is a card, a move or a place. */
export const isPointedAt = (state, name) => Boolean(lessonPage(state)?.points.includes(name));

/** @param {BoardState} state */
export function guideText(state) {
  const open = lessonPage(state);
  if (!open) return null;
  // A new key animates the page, which should not happen when only its language changes.
  const key = `${open.more} ${open.points} ${state.objection}`;
  return h("p.guide", { key, class: { objection: state.objection } }, h("span", null, withCards(open.text)));
}

/** Takes the prompt's place until the pages have been read. @param {BoardState} state @param {BoardIntents} intents */
export function nextPageButton(state, intents) {
  if (!lessonPage(state)?.more) return null;
  const attributes = { key: "next", "data-home": true };
  // Translators: This button turns a lesson's page.
  return button([tr("Next"), icon("next")], () => intents.nextLessonPage(), "primary.next", attributes);
}
