/** Draws the pages of a lesson and hints, and says what they point at. */
/** @import { Page } from "../protocol.js" */
/** @import { BoardIntents, BoardState } from "./state.js" */
import { withCards } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { button } from "../shared/widgets.js";
import { tr } from "../words.js";

/**
 * Returns the open page, and how many follow it.
 * @param {BoardState} state
 * @returns {(Page & { more: number }) | null}
 */
export function lessonPage({ view, taking, page, objection }) {
  const { pages = [], earlier = [], after_take } = (!view.showdown && view.guide) || {};
  const all = [...earlier.map((text) => ({ text, points: [] })), ...pages];
  const left = taking && after_take ? [after_take] : all.slice(Math.min(page, all.length - 1));
  const [open] = left;
  return open ? { text: objection || open.text, points: open.points, more: left.length - 1 } : null;
}

/** @param {BoardState} state @param {string} name It is a card, a move or a place. */
export const isPointedAt = (state, name) => Boolean((state.hint ?? lessonPage(state))?.points.includes(name));

/** @param {BoardState} state */
export function guideText(state) {
  if (state.hint) return h("p.hint-text", { key: "hint" }, h("span", null, withCards(state.hint.text)));
  const open = lessonPage(state);
  if (!open) return null;
  // A new key animates the page, which should not happen when only its language changes.
  const key = `${state.page} ${open.points} ${state.objection}`;
  return h("p.guide", { key, class: { objection: state.objection } }, h("span", null, withCards(open.text)));
}

/** Takes the prompt's place until the pages have been read. @param {BoardState} state @param {BoardIntents} intents */
export function nextPageButton(state, intents) {
  if (!lessonPage(state)?.more && !state.view.guide?.waits) return null;
  const attributes = { key: "next", "data-home": true };
  // Translators: This button turns a lesson's page.
  return button([tr("Next"), icon("next")], () => intents.turnLessonPage(1), "primary.next", attributes);
}

/** @param {BoardState} state @param {BoardIntents} intents */
export function previousPageButton({ view, page, taking }, intents) {
  if (!view.guide?.lesson) return null;
  const attributes = { key: "previous", "aria-label": tr("Previous page"), "aria-disabled": !page || taking };
  return button(icon("back"), () => intents.turnLessonPage(-1), "round", attributes);
}
