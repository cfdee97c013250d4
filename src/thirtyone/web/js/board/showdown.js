/** Draws the parts of the board that only a showdown has: the headline, the pot, and who pays and why. */
/** @import { Scene } from "./scenes.js" */
/** @import { BoardIntents, BoardState } from "./state.js" */
import { cardName, spokenCards, withCards } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { button, lifePicture, pointsText } from "../shared/widgets.js";
import { asSentence, listOf, tr, trc } from "../words.js";
import { unsettled } from "./scenes.js";

/** @typedef {NonNullable<Scene["showdown"]>} Reveal */

/** @param {Scene} view @param {Reveal} showdown */
export function headline(view, { result, settled }) {
  const before = unsettled(view).lives;
  const paid = settled ? before.reduce((sum, lives, seat) => sum + lives - (result.lives[seat] ?? 0), 0) : 0;
  const picture = lifePicture(view.rules);
  const pot = Array.from({ length: paid }, () => h("i", null, icon(picture)));
  const text = (settled && result.verdict) || result.headline;
  return h(
    ".centre.headline",
    { key: "headline", class: { lost: settled && result.charges[view.seat ?? -1] } },
    h("h2", { key: settled }, text),
    h(`.pot.${picture}s`, { "aria-hidden": true }, pot),
  );
}

/** Its room is kept from the start, so that the table does not move when it appears. @param {Scene} view @param {Reveal} showdown */
export function details(view, showdown) {
  const tips = view.guide?.tips.filter((tip) => tip.round === showdown.result.number) ?? [];
  return h(
    ".details",
    { key: "details", class: { pending: !showdown.settled } },
    h("p.verdict", null, withCards(explanation(view, showdown).join(" "))),
    tips.map(({ text }) => h("p.tip", null, icon("hint"), h("span", null, withCards(text)))),
  );
}

/** @param {Scene} view @param {Reveal} showdown */
function explanation({ events }, { result }) {
  // Translators: The round ended before anyone moved, because someone was dealt 31.
  const dealt = events.at(-2)?.kind === "deal" ? [tr("Straight from the deal.")] : [];
  // The headline gives way to the verdict, and an ending with no knock would then go unexplained.
  const cause = result.ending !== "knock" && result.verdict !== result.headline ? [asSentence(result.headline)] : [];
  return [...cause, ...dealt, ...result.lines];
}

/** Returns the whole result in words, for a reader who does not watch the hands turn. @param {Scene} view @param {Reveal} showdown */
export function spokenResult(view, showdown) {
  const { verdict, headline, scores, hands } = showdown.result;
  const shown = scores.flatMap((score, seat) => {
    if (!score || seat === view.seat) return [];
    const [name, cards] = [view.players[seat] ?? "", listOf((hands[seat] ?? []).map(cardName))];
    // Translators: A screen reader says this of each hand at a showdown.
    return tr("{name} has {value}: {cards}.", { name, value: pointsText(score.value), cards });
  });
  return spokenCards(
    [...new Set([asSentence(verdict ?? headline), ...explanation(view, showdown), ...shown])].join(" "),
  );
}

/** @param {BoardState} state @param {Reveal} showdown @param {BoardIntents} intents */
export function onwardButtons({ view, mayDealAgain, isAwaited }, { settled }, intents) {
  const over = view.winner !== null;
  const offer = settled && mayDealAgain && !over;
  // Until the hands have turned, the label must not give away that the game is over.
  const label = offer ? tr("Watch the rest") : over && settled ? tr("See who won") : tr("Next round");
  const call = isAwaited && settled && [tr("Next round: your turn"), h("span.timer")];
  const attributes = { key: "onward", "data-home": true, class: { pending: !settled } };
  return [
    button(call || label, () => intents.finishReading(), offer ? "" : "primary", attributes),
    offer && dealAgainButton(intents),
  ];
}

/** @param {BoardIntents} intents */
export const dealAgainButton = (intents) =>
  // Translators: This starts a new game against the same bots, for a player who is out.
  button(trc("a new game", "Deal again"), () => intents.dealAgain(), "primary", { key: "again" });
