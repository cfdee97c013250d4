/** Draws the form for choosing rules. It is made from the catalogue, so it knows no rule itself. */
/** @import { Catalogue, HouseRule, Rulebook } from "../protocol.js" */
/** @import { Options, RulesName } from "../types.js" */

import { withCards } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h, inputValue } from "../shared/dom.js";
import { preferences, setPreferences } from "../shared/storage.js";
import { button, choiceCards, field, numberChoices, select, toggle } from "../shared/widgets.js";
import { tr, trc, trn } from "../words.js";

/** @param {Catalogue} catalogue */
export const presetChoices = (catalogue) =>
  Object.entries(catalogue.presets).map(([value, { title, summary }]) => ({ value, title, text: summary }));

/**
 * Names rules that were stored on this device, as a rulebook would.
 * @param {Catalogue} catalogue @param {RulesName} rules
 */
export function rulesTitle(catalogue, { preset, changed }) {
  const title = catalogue.presets[preset]?.title ?? preset;
  return changed ? tr("{game} with house rules", { game: title }) : title;
}

/** Keeps these rules as the choice for this browser's next table or sheet. @param {Rulebook} rules */
export function rememberRules({ changed, options, preset }) {
  setPreferences(changed.length ? { game: "house", house: { preset, options } } : { game: preset });
}

/**
 * @param {Catalogue} catalogue @param {Rulebook} rules
 * @param {((options: Options) => void) | null} change It is null for someone who may only look.
 */
export function rulesForm(catalogue, rules, change) {
  /** @param {string} name */
  const usePreset = (name) => change?.({ ...catalogue.presets[name]?.rules });
  const fields = catalogue.options
    .filter(
      ({ name, exchange }) => name !== "exchange" && (exchange ?? rules.options.exchange) === rules.options.exchange,
    )
    .map((option) => {
      /** @param {Options[string]} value */
      const set = (value) => change?.({ ...rules.options, [option.name]: value });
      return field(option.label, ruleControl(option, rules.options[option.name], set, !change), option.help);
    });
  const [count, preset] = [rules.changed.length, rulesTitle(catalogue, { preset: rules.preset, changed: false })];
  return [
    choiceCards(trc("which form of 31", "Game"), presetChoices(catalogue), rules.preset, usePreset, !change),
    h(
      "details.house-rules",
      null,
      h(
        "summary",
        null,
        tr("House rules"),
        // Translators: {count} is the number of house rules that differ from the preset.
        count > 0 && h("span.tag", null, trn("{count} changed", "{count} changed", count)),
      ),
      fields,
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

/** Gives the rules that were last chosen in this browser. */
export function chosenRules() {
  const { game, house } = preferences();
  return game === "house" ? (house?.options ?? {}) : { preset: game };
}
