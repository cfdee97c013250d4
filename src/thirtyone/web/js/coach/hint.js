/** A hint: the button that asks for one, and the coach's answer. */
/** @import { Controls } from "../table/controls.js" */
/** @import { View } from "../types.js" */
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { button, lifeWord, sheet } from "../shared/widgets.js";
import { bestMove, odds, position } from "./advice.js";

/** Everyone has it while hints are on, so that nobody is helped in secret. @param {Controls} controls @param {View} view */
export const hintButton = (controls, view) =>
  controls.session.table?.hints &&
  !view.guide?.lesson &&
  button([icon("hint"), "Hint"], () => controls.askForHint(), "hint", {
    key: "hint",
    "aria-disabled": view.seat === null || view.turn !== view.seat,
  });

/** Null until the answer for this position has come. @param {Controls} controls @param {View} view */
export function hintDialog(controls, view) {
  const { hint } = controls.session;
  const best = hint?.advice.choices[0];
  if (!best || hint.game !== view.game || hint.position !== view.position) return null;
  const faceUp = view.picked ? [] : view.rules.exchange === "pile" ? view.discards.slice(-1) : view.widow;
  const dialog = sheet(
    "Hint",
    () => controls.open(""),
    position(view.hand, faceUp),
    bestMove(hint.advice),
    h(
      ".buttons",
      null,
      button("Make this move", () => controls.follow(best), "primary"),
    ),
    odds(hint.advice, lifeWord(view.rules, 1)),
  );
  return { ...dialog, style: "sheet advice" };
}
