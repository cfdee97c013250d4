/** Draws the form for choosing rules. It is made from the catalogue, so it knows no rule itself. */
/** @import { Catalogue, HouseRule, Rulebook } from "../protocol.js" */
/** @import { Options } from "../types.js" */
import { icon } from "../art/icons.js";
import { capitalised, h, inputValue } from "../shared/dom.js";
import { preferences, setPreferences } from "../shared/storage.js";
import { button, choiceCards, field, numberChoices, select, toggle } from "../shared/widgets.js";

/** @param {Catalogue} catalogue */
export const presetChoices = (catalogue) =>
  Object.entries(catalogue.presets).map(([value, { summary }]) => ({
    value,
    title: capitalised(value),
    text: summary,
  }));

/** Keeps these rules as the choice for this browser's next table or sheet. @param {Rulebook} rules */
export function rememberRules({ changed, title, options, preset }) {
  setPreferences(changed.length ? { game: "house", house: { title, options } } : { game: preset });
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
  const count = rules.changed.length;
  return [
    choiceCards("Game", presetChoices(catalogue), rules.preset, usePreset, !change),
    h(
      "details.house-rules",
      null,
      h("summary", null, "House rules", count > 0 && h("span.tag", null, `${count} changed`)),
      fields,
      change &&
        count > 0 &&
        button(`Back to plain ${capitalised(rules.preset)}`, () => usePreset(rules.preset), "quiet"),
    ),
  ];
}

/** Draws the warnings apart from the form, which is too long for its end to be seen. @param {Rulebook} rules */
export const ruleWarnings = ({ warnings }) =>
  h(
    ".warnings",
    { role: "status" },
    warnings.map((text) => h("p.warning", null, icon("warning"), text)),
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
