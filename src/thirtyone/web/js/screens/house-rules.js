/** Draws the form for choosing rules. It is made from the catalogue, so it knows no rule itself. */
/** @import { Catalogue, HouseRule, Rulebook } from "../protocol.js" */
/** @import { Options, RulesName } from "../types.js" */

import { withCards } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h, inputValue } from "../shared/dom.js";
import { redraw } from "../shared/screen.js";
import { preferences, setPreferences } from "../shared/storage.js";
import { button, choiceCards, field, numberChoices, select, toggle } from "../shared/widgets.js";
import { tr, trc, trn } from "../words.js";
import { moreGamesButton, presetChoices } from "./games.js";

/**
 * Names rules that were stored on this device, as a rulebook would.
 * @param {Catalogue} catalogue @param {RulesName} rules
 */
export function rulesTitle(catalogue, { preset, changed }) {
  const title = catalogue.presets[preset]?.title ?? preset;
  return changed ? tr("{game} with house rules", { game: title }) : title;
}

/** @param {Rulebook} rules */
export function rememberRules({ changed, options, preset }) {
  setPreferences(changed.length ? { game: "house", house: { preset, options } } : { game: preset });
}

/** Returns a rulebook's options as they are sent, with the preset that they started from. @param {Rulebook} rules */
export const withPreset = ({ preset, options }) => ({ ...options, preset });

/** Returns a rulebook with options that the server has yet to see. @param {Rulebook} rulebook @param {Options} chosen */
export const withOptions = (rulebook, { preset, ...options }) => ({
  ...rulebook,
  preset: `${preset ?? rulebook.preset}`,
  options: { ...rulebook.options, ...options },
});

/** @param {Catalogue} catalogue @param {Options} options */
const rulesOfForm = (catalogue, options) =>
  catalogue.options.filter(
    ({ name, exchange }) => name !== "exchange" && (exchange ?? options.exchange) === options.exchange,
  );

/** @param {Catalogue} catalogue @param {string} preset @param {Options} options */
function changesText(catalogue, preset, options) {
  const plain = catalogue.presets[preset]?.rules ?? {};
  const changed = rulesOfForm(catalogue, options).filter(
    ({ name }) => name in options && options[name] !== plain[name],
  );
  const texts = changed.map(({ name, label: rule, choices, range }) => {
    const switched = options[name] ? trc("house rule", "on") : trc("house rule", "off");
    const value = choices?.find(([each]) => each === options[name])?.[1] ?? (range ? `${options[name]}` : switched);
    // Translators: This is one house rule in a list, such as "Lives: 5".
    return tr("{rule}: {value}", { rule, value });
  });
  return texts.join(" · ");
}

/** An earlier version stored house rules without their preset. @param {ReturnType<typeof preferences>["house"]} house */
const presetOf = (house) => house?.preset ?? (house?.options.exchange === "widow" ? "widow" : "draw");

/** Describes the house rules that this browser remembers, or returns "". @param {Catalogue} catalogue */
export function ownRulesText(catalogue) {
  const { house } = preferences();
  if (!house) return "";
  const preset = presetOf(house);
  const parts = [rulesTitle(catalogue, { preset, changed: false }), changesText(catalogue, preset, house.options)];
  return parts.filter(Boolean).join(" · ");
}

/** This preset has been tapped, and would drop the changes to the form that is on the screen. */
let presetInQuestion = "";

/** A question that was left unanswered must not greet whoever opens a form next. */
export function forgetPresetQuestion() {
  presetInQuestion = "";
}

/** @param {Catalogue} catalogue @param {Rulebook} rules @param {string[]} kept @param {(preset: string) => void} usePreset */
function dropQuestion(catalogue, rules, kept, usePreset) {
  const game = rulesTitle(catalogue, { preset: presetInQuestion, changed: false });
  const dropped = Object.entries(rules.options).filter(([name]) => !kept.includes(name));
  const changes = changesText(catalogue, rules.preset, Object.fromEntries(dropped));
  const keep = () => {
    presetInQuestion = "";
    redraw();
  };
  return h(
    ".warning.drop-question",
    { role: "alert" },
    h("p", null, tr("Changing to {game} drops your changes ({changes}).", { game, changes })),
    h(
      ".buttons",
      null,
      button(tr("Keep them"), keep, "small"),
      button(tr("Drop them"), () => usePreset(presetInQuestion), "small"),
    ),
  );
}

/**
 * @param {Catalogue} catalogue @param {Rulebook} rules
 * @param {((options: Options) => void) | null} change It is null for someone who may only look.
 * @param {boolean} [open] The house rules are shown from the start.
 * @param {string[]} [kept] `change` carries these rules over to another preset.
 */
export function rulesForm(catalogue, rules, change, open = false, kept = []) {
  const [count, preset] = [rules.changed.length, rulesTitle(catalogue, { preset: rules.preset, changed: false })];
  const dropsChanges = rules.changed.some((name) => !kept.includes(name));
  /** @param {string} name */
  const usePreset = (name) => {
    presetInQuestion = "";
    change?.({ ...catalogue.presets[name]?.rules, preset: name });
  };
  /** @param {string} name */
  const choosePreset = (name) => {
    if (!dropsChanges) return usePreset(name);
    presetInQuestion = name;
    redraw();
    document.querySelector(".drop-question")?.scrollIntoView({ block: "center" });
  };
  /** @param {HouseRule} option */
  const ruleField = (option) => {
    /** @param {Options[string]} value */
    const set = (value) => change?.({ ...withPreset(rules), [option.name]: value });
    return field(option.label, ruleControl(option, rules.options[option.name], set, !change), option.help);
  };
  const all = rulesOfForm(catalogue, rules.options).filter(({ name }) => !rules.unused.includes(name));
  const rare = all.filter((option) => option.rare);
  const games = presetChoices(catalogue, rules.preset);
  const own = change && !count && ownRulesText(catalogue);
  return [
    choiceCards(trc("which form of 31", "Game"), games, rules.preset, choosePreset, !change),
    change && moreGamesButton(),
    change && dropsChanges && presetInQuestion && dropQuestion(catalogue, rules, kept, usePreset),
    h(
      "details.house-rules",
      { open },
      h(
        "summary",
        null,
        tr("House rules"),
        // Translators: {count} is the number of house rules that differ from the preset.
        count > 0 && h("span.tag", null, trn("{count} changed", "{count} changed", count)),
      ),
      own && h("p.note", null, tr("A change here replaces your house rules: {rules}", { rules: own })),
      all.filter((option) => !option.rare).map(ruleField),
      h(
        "details.rare-rules",
        { open: rare.some(({ name }) => rules.changed.includes(name)) },
        // Translators: This unfolds what few people need, such as rare house rules.
        h("summary", null, tr("More")),
        rare.map(ruleField),
      ),
      change && count > 0 && button(tr("Back to plain {preset}", { preset }), () => usePreset(rules.preset), "quiet"),
    ),
  ];
}

/** Draws the warnings apart from the form, which is too long for its end to be seen. @param {Rulebook} rules */
export const ruleWarnings = ({ warnings }) =>
  h(
    ".warnings",
    { role: "status" },
    warnings.map((text) => h("p.warning", null, icon("warning"), h("span", null, withCards(text)))),
  );

/**
 * @param {HouseRule} option
 * @param {unknown} value
 * @param {(value: Options[string]) => void} set
 * @param {boolean} disabled
 */
function ruleControl({ choices, range }, value, set, disabled) {
  if (choices) return select(choices, value, set, disabled);
  if (!range) return toggle(Boolean(value), set, disabled);
  const [min, max] = range;
  if (max - min <= 30) return select(numberChoices(min, max), value, set, disabled);
  /** @param {Event} event */
  const onchange = (event) => set(inputValue(event));
  return h("input", { type: "number", inputmode: "numeric", min, max, value, disabled, onchange });
}

/** @returns {Options} */
export function chosenRules() {
  const { game, house } = preferences();
  return game === "house" ? { ...house?.options, ...(house?.preset && { preset: house.preset }) } : { preset: game };
}

/** Returns the preset that the player has chosen, or that their house rules began as. */
export function chosenPreset() {
  const { game, house } = preferences();
  return game === "house" ? presetOf(house) : game;
}
