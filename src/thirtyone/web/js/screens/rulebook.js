/** Shows the rules of a game in words. */
/** @import { Rulebook } from "../protocol.js" */
import { withCards } from "../art/cards.js";
import { panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { tr } from "../words.js";

/** @param {Rulebook} rules */
function heading({ title }) {
  // Translators: {title} names the rules, such as "Draw with house rules".
  return tr("Rules: {title}", { title });
}

/** @param {Rulebook} rules */
const sections = ({ explained, headings }) =>
  Object.entries(explained).map(([topic, sentences]) => [
    h("h3", null, headings[topic]),
    h("p", null, withCards(sentences.join(" "))),
  ]);

/** @param {Rulebook} rules @param {() => void} close */
export const rulesDialog = (rules, close) => panelDialog("rules", heading(rules), close, sections(rules));
