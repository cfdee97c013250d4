/** Introduces the characters: all of them to choose from, or one at a time. */
/** @import { Catalogue } from "../protocol.js" */
/** @import { Child } from "../types.js" */
import { panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { avatar, button } from "../shared/widgets.js";
import { tr } from "../words.js";

/** @typedef {(id: string, name: string) => string} ScoreText */

/** @param {Catalogue} catalogue @param {string} id @param {ScoreText} scoreText @param {Child} [title] */
function introduction({ characters, level_names }, id, scoreText, title) {
  const { name = "", level = "", line = "" } = characters[id] ?? {};
  const score = scoreText(id, name);
  return h(
    "span.introduction",
    null,
    h("span", null, title, title && " ", h("small", null, level_names[level])),
    h("span", null, line),
    score && h("span.rivalry", null, score),
  );
}

/**
 * @param {Catalogue} catalogue @param {ScoreText} scoreText
 * @param {{ chosen: string[], locked: (id: string) => boolean, choose: (id: string, on: boolean) => void }} choice
 * @param {() => void} close
 */
export function castDialog(catalogue, scoreText, { chosen, locked, choose }, close) {
  const rows = Object.entries(catalogue.characters).map(([id, { name, level }]) => {
    const on = chosen.includes(id);
    return h(
      "label",
      { key: id, class: { chosen: on } },
      avatar(name, 0, { bot: level, character: id }, on ? "pleased" : "calm"),
      introduction(catalogue, id, scoreText, h("b", null, name)),
      h("input", { type: "checkbox", checked: on, disabled: locked(id), onchange: () => choose(id, !on) }),
    );
  });
  const done = h(".bottom-bar", null, button(tr("Done"), close, "primary"));
  return panelDialog("cast", tr("Opponents"), close, h(".cast", null, rows), done);
}

/** @param {Catalogue} catalogue @param {string} id @param {ScoreText} scoreText @param {() => void} close @param {Child} more */
export function characterDialog(catalogue, id, scoreText, close, more) {
  const { name = "", level } = catalogue.characters[id] ?? {};
  const card = h(
    ".character",
    null,
    avatar(name, 0, { bot: level, character: id }),
    introduction(catalogue, id, scoreText),
  );
  return panelDialog("character", name, close, card, more);
}
