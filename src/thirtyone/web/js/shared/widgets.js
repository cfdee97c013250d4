/** Draws the small parts that several screens are made of. */
/** @import { Mood } from "../art/characters.js" */
/** @import { Catalogue, Reaction, TableMember } from "../protocol.js" */
/** @import { Child, Options } from "../types.js" */
import { withCards } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { expression, portrait } from "../art/portraits.js";
import { tr, trc, trn } from "../words.js";
import { h, inputValue } from "./dom.js";

/**
 * @param {Child} label
 * @param {() => void} onclick
 * @param {string} [style]
 * @param {Record<string, unknown>} [attributes]
 */
export const button = (label, onclick, style = "", attributes = {}) =>
  h(`button.button${style && `.${style}`}`, { type: "button", onclick, ...attributes }, label);

/** @param {Parameters<typeof icon>[0]} name @param {string} label @param {() => void} onclick */
export const iconButton = (name, label, onclick) =>
  h("button.icon-button", { type: "button", key: label, "aria-label": label, title: label, onclick }, icon(name));

/** @param {Child} face @param {string} label @param {() => void} onclick */
export const faceButton = (face, label, onclick, attributes = {}) =>
  h("button.face-button", { type: "button", "aria-label": label, title: label, onclick, ...attributes }, face);

/** @param {string} label @param {Child} control @param {string} [help] */
export const field = (label, control, help) =>
  h(
    "label.field",
    { key: label },
    h("span", null, h("b", null, label), help && h("small", null, withCards(help))),
    control,
  );

/**
 * @template {Options[string]} T
 * @param {[T, string][]} choices @param {unknown} value @param {(value: T) => void} change @param {boolean} [disabled]
 */
export function select(choices, value, change, disabled = false) {
  /** @param {Event} event */
  const onchange = (event) => {
    const choice = choices.find(([each]) => String(each) === inputValue(event));
    if (choice) change(choice[0]);
  };
  const options = choices.map(([each, label]) => h("option", { value: each, selected: each === value }, label));
  return h("select", { onchange, disabled }, options);
}

/** @param {number} from @param {number} to @returns {[number, string][]} */
export const numberChoices = (from, to) =>
  Array.from({ length: to - from + 1 }, (_, at) => [from + at, `${from + at}`]);

/** @param {boolean} on @param {(on: boolean) => void} change @param {boolean} [disabled] */
export const toggle = (on, change, disabled = false) =>
  h("input.switch", { type: "checkbox", role: "switch", checked: on, disabled, onchange: () => change(!on) });

/**
 * @param {string} legend
 * @param {{ value: string, title: string, text: string }[]} choices
 * @param {string} chosen @param {(value: string) => void} choose @param {boolean} [disabled]
 */
export function choiceCards(legend, choices, chosen, choose, disabled = false) {
  const cards = choices.map(({ value, title, text }) =>
    h(
      "label.choice",
      { key: value, class: { chosen: value === chosen } },
      h("input", { type: "radio", name: legend, checked: value === chosen, disabled, onchange: () => choose(value) }),
      h("span", null, h("b", null, title), h("small", null, text)),
    ),
  );
  return h("fieldset.choices", null, h("legend.visually-hidden", null, legend), cards);
}

// A flag is two letters, and an emoji or a letter may have more joined to it. Firefox 121 has no `Intl.Segmenter`.
const FIRST_CHARACTER = /^(?:\p{RI}{2}|.(?:\p{M}|\p{Emoji_Modifier}|[\u{E0020}-\u{E007F}]|\u200d.)*)/u;

/** Draws a portrait, or else an initial. @param {string} name @param {number} colour @param {Partial<TableMember>} [who] @param {Mood} [mood] */
export function avatar(name, colour, who = {}, mood) {
  const picture = portrait(who, mood) ?? name.match(FIRST_CHARACTER)?.[0].toUpperCase();
  return h(`span.avatar.tint-${colour % 9}`, { "aria-hidden": true, class: { bot: who.bot } }, picture);
}

/** Draws a character's words beside their face. @param {Partial<TableMember> & { name: string }} who @param {Mood} mood @param {string | undefined} words @param {Child} [more] */
export function quote(who, mood, words, more) {
  const spoken = tr("{name}: {reaction}", { name: who.name, reaction: words ?? "" });
  const said = words && h("span.words", { role: "img", "aria-label": spoken }, words);
  return h("span.quote", null, avatar(who.name, 0, who, mood), h("span", null, said, more));
}

/** Draws what someone has just sent. A screen reader is told of it separately. @param {Reaction | undefined} sent */
export const reactionBubble = (sent) =>
  sent && h("span.reaction", { key: sent.reaction, "aria-hidden": true }, expression(sent.reaction) ?? sent.text);

/** Draws a reaction with its sender's name, for where they have no seat. @param {string} name @param {Reaction} sent */
export function reactionLine(name, { reaction, text }) {
  // Translators: {reaction} is a face, or a phrase such as "Nice one".
  return tr("{name}: {reaction}", { name: h("bdi", null, name), reaction: expression(reaction) ?? text });
}

/** @param {Options} rules */
export const hasTokens = (rules) => rules.exchange === "pile";

/** @param {Options} rules */
export const lifePicture = (rules) => (hasTokens(rules) ? "token" : "heart");

/** @param {Options} rules @param {number} left @param {boolean} out @param {boolean} [brief] Only the number. */
export function drawLives(rules, left, out, brief = false) {
  // Translators: This player is out of the game. There is room for about 10 letters.
  if (out) return h("span.lives.is-out", null, trc("player", "Out"));
  // Translators: This player has no lives left, and is out at the next loss. There is room for about 10 letters.
  if (!left) return h("span.lives.on-bus", null, lastChanceIcon(), h("span", null, trc("player", "On the bus")));
  const start = Number(rules.lives);
  const picture = lifePicture(rules);
  const pips = brief
    ? left
    : start > 4
      ? [h("i", null, icon(picture)), `× ${left}`]
      : Array.from({ length: start }, (_, at) => h("i", { class: { lost: at >= left } }, icon(picture)));
  const label = hasTokens(rules)
    ? trn("{count} token", "{count} tokens", left)
    : trn("{count} life", "{count} lives", left);
  return h(`span.lives.${picture}s`, { role: "img", "aria-label": label }, pips);
}

export function dealerTag() {
  // Translators: This marks who deals. There is room for about 10 letters.
  return h("span.dealer", null, tr("Dealer"));
}

/** @param {number} wins */
export function winsText(wins) {
  // Translators: This counts the games that one player has won.
  return trn("{count} won", "{count} won", wins);
}

/** @param {number} wins */
export const winsBadge = (wins) =>
  wins > 0 && h("span.wins", { role: "img", "aria-label": winsText(wins) }, icon("crown"), wins);

/** Formats a hand's value, such as 30½. @param {number} value */
export const pointsText = (value) => String(value).replace(".5", "½");

/** @param {string[]} heads @param {[label: Child, ...figures: Child[]][]} rows */
export function countsTable(heads, rows) {
  const head = heads.map((text) => h("th", { scope: "col" }, text));
  const lines = rows.map(([label, ...figures]) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, label),
      figures.map((figure, at) => h("td", { "data-head": heads[at + 1] }, figure)),
    ),
  );
  return h("table.counts", null, h("thead", null, h("tr", null, head)), h("tbody", null, lines));
}

/** @param {Catalogue} catalogue @param {string} value @param {(event: Event) => void} oninput */
export function nameInput(catalogue, value, oninput) {
  const hints = { autocomplete: "given-name", autocapitalize: "words", enterkeyhint: "go", spellcheck: "false" };
  return h("input", { type: "text", name: "name", value, maxlength: catalogue.max_name, oninput, ...hints });
}

export function lastChanceIcon() {
  // Translators: Write waves where a player with no lives left is said to swim, and otherwise bus.
  return icon(trc("the picture beside a player with no lives left: bus or waves", "bus") === "waves" ? "waves" : "bus");
}

/** @param {number} number @param {Options} rules */
export function numberedRound(number, { round_limit }) {
  const limit = Number(round_limit);
  if (!limit) return tr("Round {number}", { number });
  return number > limit ? tr("Extra round") : tr("Round {number} of {limit}", { number, limit });
}
