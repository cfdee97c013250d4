/** Makes the two kinds of dialog: a panel to read or fill in, and a question. */
/** @import { Child, Dialog } from "../types.js" */
import { tr } from "../words.js";
import { h } from "./dom.js";
import { button, iconButton } from "./widgets.js";

/**
 * @param {string} key It tells one dialog from another, in any language.
 * @param {string} title
 * @param {() => void} close
 * @param {Child[]} body
 * @returns {Dialog}
 */
export function panelDialog(key, title, close, ...body) {
  const top = h("header", null, h("h2", { id: "dialog-title" }, title), iconButton("close", tr("Close"), close));
  return { key, style: "panel-dialog", close, content: [top, h(".dialog-body", { tabindex: 0 }, body)] };
}

/** @param {string} key @param {Child} title @param {() => void} close @param {Child[]} body @returns {Dialog} */
export function questionDialog(key, title, close, ...body) {
  return { key, style: "question", close, content: [h("h2", { id: "dialog-title" }, title), body] };
}

/**
 * @param {string} key It tells one dialog from another, in any language.
 * @param {Child} title
 * @param {Child} text
 * @param {string} yes
 * @param {() => void} act
 * @param {() => void} close
 * @param {boolean} [destroys] It cannot be undone, so it does not look like the thing to do.
 */
export function confirmDialog(key, title, text, yes, act, close, destroys = false) {
  const answers = [
    // A screen reader may read only what takes the focus.
    button(tr("Not now"), close, "", { autofocus: true, "aria-describedby": "dialog-title question-text" }),
    button(yes, act, destroys ? "destroys" : "primary"),
  ];
  return questionDialog(
    key,
    title,
    close,
    text && h(".question-text", { id: "question-text" }, text),
    h(".buttons", null, answers),
  );
}
