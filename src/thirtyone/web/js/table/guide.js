/** What a learner is told at the table: the pages of the lesson, and tips. */
/** @import { Page, View } from "../types.js" */
/** @import { Controls } from "./controls.js" */
import { withCards } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { speak } from "../shared/notices.js";
import { focusOn, redraw } from "../shared/page.js";
import { button } from "../shared/widgets.js";

/** The page that is open, and how many follow. @param {Controls} controls @returns {(Page & { more: number }) | null} */
export function openPage({ session, taking, page }) {
  const { pages = [], after_take } = session.view?.guide ?? {};
  const left = taking && after_take ? [after_take] : pages.slice(page);
  const [open] = left;
  return open ? { text: session.objection || open.text, points: open.points, more: left.length - 1 } : null;
}

/** @param {Controls} controls @param {string} name A card, a move or a place. */
export const isPointedAt = (controls, name) => Boolean(openPage(controls)?.points.includes(name));

/** @param {Controls} controls */
export function bubble(controls) {
  const open = openPage(controls);
  const marks = { objection: controls.session.objection };
  return open && h("p.guide", { key: open.text, class: marks }, h("span", null, withCards(open.text)));
}

/** It takes the prompt's place until the pages have been read. @param {Controls} controls */
export function nextButton(controls) {
  const turn = () => {
    controls.page++;
    redraw();
    focusOn("[data-home]");
  };
  const more = openPage(controls)?.more;
  return more ? button(["Next", icon("next")], turn, "primary.next", { key: "next", "data-home": true }) : null;
}

/** @param {Controls} controls */
export const skipButton = ({ session }) =>
  button("Skip lesson", () => session.ask({ type: "end_lesson" }), "quiet", { key: "skip" });

/** @param {View} view @param {number} round */
export const tipsFor = (view, round) =>
  view.guide?.tips.filter((tip) => tip.round === round).map(({ text }) => h("p.tip", null, icon("hint"), text));

let spoken = "";

/** A live region would not read its first page. @param {Controls} controls */
export function readAloud(controls) {
  const text = openPage(controls)?.text ?? "";
  if (text && text !== spoken) speak(text);
  spoken = text;
}
