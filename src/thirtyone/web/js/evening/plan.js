/** Draws what the organiser chooses: the tables, the rounds, the prizes and the rules. */
/** @import { Plan } from "../protocol.js" */
/** @import { Options } from "../types.js" */
/** @import { EveningController } from "./controller.js" */
import { rulesForm, ruleWarnings, withOptions, withPreset } from "../screens/house-rules.js";
import { h, inputValue } from "../shared/dom.js";
import { toast } from "../shared/notices.js";
import { field, numberChoices, select } from "../shared/widgets.js";
import { tr, trc, trn } from "../words.js";
import { money } from "./standings.js";
import { centsIn, sharesIn } from "./typed.js";

const ROUND_LIMITS = [0, 5, 8, 10, 12, 15, 20];

/** @param {string} value @param {(text: string) => void} change @param {object} [attributes] */
const textInput = (value, change, attributes) =>
  h("input", {
    type: "text",
    value,
    onchange: (/** @type {Event} */ event) => change(inputValue(event)),
    ...attributes,
  });

/** @param {EveningController} controller */
export function planForm(controller) {
  const { evening, catalogue } = controller;
  const plan = { ...evening.plan, ...controller.plan };
  const rules = withOptions(evening.rules, plan.rules);
  const limit = Number(rules.options.round_limit);
  /** @param {string} text */
  const setFee = (text) => {
    const fee = centsIn(text);
    if (fee === null) toast(tr("Type the fee as an amount, such as {amount}.", { amount: money(250) }));
    else controller.setPlan({ fee });
  };
  /** @param {string} text */
  const setShares = (text) => {
    const shares = sharesIn(text);
    if (shares) controller.setPlan({ shares });
    else toast(tr("Type the shares as whole percentages, the largest first, such as 50, 30, 20."));
  };
  /** Another game keeps the limit, which is what holds the tables in step. @param {Options} chosen */
  const setRules = (chosen) =>
    controller.setPlan({ rules: chosen.preset === rules.preset ? chosen : { ...chosen, round_limit: limit } });
  /** @type {[Plan["finalists"], string][]} */
  const finals = /** @type {const} */ ([0, 2, 3, 4, 5, 6, 7]).map((count) => [
    count,
    count ? trn("The best", "The best {count}", count) : trc("no final", "None"),
  ]);
  /** @type {[number, string][]} */
  const limits = [...new Set([...ROUND_LIMITS, limit])].map((count) => [count, count ? `${count}` : tr("No limit")]);
  const named = (/** @type {string} */ title) => controller.make({ type: "title", title });
  return [
    field(tr("Tournament's name"), textInput(evening.title ?? "", named, { maxlength: catalogue.max_name })),
    field(
      tr("Players at a table"),
      select(numberChoices(3, 7), plan.table_size, (table_size) => controller.setPlan({ table_size })),
    ),
    field(
      tr("Tournament rounds"),
      select(numberChoices(1, 12), plan.rounds, (rounds) => controller.setPlan({ rounds })),
      tr("Each is one game at new tables."),
    ),
    field(
      tr("Rounds in a game"),
      select(limits, limit, (round_limit) => controller.setPlan({ rules: { ...withPreset(rules), round_limit } })),
      tr("Then the most lives win, so that the tables finish together."),
    ),
    field(
      trc("tournament", "Final"),
      select(finals, plan.finalists, (finalists) => controller.setPlan({ finalists })),
    ),
    field(tr("Entry fee"), textInput(plan.fee ? money(plan.fee) : "", setFee, { inputmode: "decimal" })),
    field(tr("Prizes in %"), textInput(plan.shares.join(", "), setShares)),
    h("details", null, h("summary", null, rules.title), h(".stack", null, rulesForm(catalogue, rules, setRules))),
    ruleWarnings(rules),
  ];
}
