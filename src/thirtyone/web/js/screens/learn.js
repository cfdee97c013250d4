/** The way into "Learn to play": choosing which form to learn. */
import { h } from "../shared/dom.js";
import { button, sheet } from "../shared/widgets.js";

const FORMS = [
  ["draw", "Draw", "Pick up a card and throw one away. If you are not sure, start here."],
  ["widow", "Widow", "Swap cards with three on the table. Schwimmen is played this way too."],
];

/** @param {(form: string) => void} begin @param {() => void} close */
export const learnDialog = (begin, close) =>
  sheet(
    "Learn to play",
    close,
    h("p", null, "One guided round, in about two minutes. Which way do you want to play?"),
    FORMS.map(([form = "", title, text]) =>
      button([h("b", null, title), " ", h("small", null, text)], () => begin(form), "form-to-learn"),
    ),
  );
