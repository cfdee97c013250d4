/** Tells the player what has happened by sound, in the tab's title and through a screen reader. */
/** @import { DescribedEvent, Page } from "../protocol.js" */
/** @import { UnreadShowdown, View } from "../types.js" */
import { cardName } from "../art/cards.js";
import { isMyTurn } from "../board/state.js";
import { find } from "../shared/dom.js";
import { speak } from "../shared/notices.js";
import { playSound } from "../shared/sound.js";
import { pointsText } from "../shared/widgets.js";
import { listOf, tr, trn } from "../words.js";

/** @param {boolean} myTurn */
export function showTurnInTab(myTurn) {
  document.title = myTurn ? tr("● Your turn · Thirty-one") : tr("Thirty-one");
  const link = /** @type {HTMLLinkElement} */ (find("link[rel=icon]"));
  const { href } = new URL(`../../icon${myTurn ? "-turn" : ""}.svg`, import.meta.url);
  if (link.href !== href) link.href = href;
}

/** @param {DescribedEvent[]} events @param {View} view */
export function announceEvents(events, view) {
  for (const { kind, text } of events) if (kind !== "draw" && kind !== "take") speak(text);
  if (events.some((event) => event.kind === "knock")) {
    playSound("knock");
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([40, 110, 40]);
  } else if (events.length) playSound("card");
  if (events.length) announceTurn(view);
}

/** @param {string} name */
export function announceHandOver(name) {
  playSound("turn");
  speak(tr("Pass this device to {name}", { name }));
}

/** @param {View} view */
export function announceTurn(view) {
  if (!isMyTurn(view)) return;
  if (!view.picked && !view.shared.length) playSound("turn");
  speak([...cardsInWords(view), view.prompt].join(" "));
  if (view.picked || view.seconds_left === null) return;
  const seconds = Math.round(view.seconds_left);
  speak(trn("You have {count} second.", "You have {count} seconds.", seconds));
}

/** @param {View} view */
function cardsInWords({ picked, hand, score, widow, discards }) {
  if (picked) return [tr("You picked up the {card}.", { card: cardName(picked) })];
  const [cards, value, top] = [listOf(hand.map(cardName)), pointsText(score?.value ?? 0), discards.at(-1)];
  const held = tr("You hold {cards}, worth {value}.", { cards, value });
  if (widow.length) return [held, tr("The widow is {cards}.", { cards: listOf(widow.map(cardName)) })];
  return top ? [held, tr("The top discard is the {card}.", { card: cardName(top) })] : [held];
}

/** @param {UnreadShowdown} unread */
export function announceShowdown({ result, view }) {
  const pays = [view.seat ?? -1, ...view.shared].some((seat) => result.charges[seat]);
  playSound(result.holders.length ? "blitz" : pays ? "loss" : "safe");
}

let spokenPage = "";

/** Reads a lesson's page aloud once. A live region would not read the first. @param {Page | null} page */
export function announceLessonPage(page) {
  const text = page?.text ?? "";
  if (text && text !== spokenPage) speak(text);
  spokenPage = text;
}
