/** Tells the player what has happened by sound, in the tab's title and through a screen reader. */
/** @import { DescribedEvent, Page } from "../protocol.js" */
/** @import { UnreadShowdown, View } from "../types.js" */
import { cardName } from "../art/cards.js";
import { isMyTurn } from "../board/state.js";
import { find } from "../shared/dom.js";
import { speak } from "../shared/notices.js";
import { playSound } from "../shared/sound.js";
import { pointsText } from "../shared/widgets.js";

/** @param {boolean} myTurn */
export function showTurnInTab(myTurn) {
  document.title = myTurn ? "● Your turn · Thirty-one" : "Thirty-one";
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
  if (!isMyTurn(view) || !events.length) return;
  if (view.picked) speak(`You picked up the ${cardName(view.picked)}. ${view.prompt}`);
  else {
    playSound("turn");
    const top = view.discards.at(-1);
    const pile = top ? ` The top discard is the ${cardName(top)}.` : "";
    const offer = view.widow.length ? ` The widow is ${view.widow.map(cardName).join(", ")}.` : pile;
    speak(
      `You hold ${view.hand.map(cardName).join(", ")}, worth ${pointsText(view.score?.value ?? 0)}.${offer} ${view.prompt}`,
    );
    if (view.seconds_left !== null) speak(`You have ${Math.round(view.seconds_left)} seconds.`);
  }
}

/** @param {UnreadShowdown} unread */
export function announceShowdown({ result, view }) {
  playSound(result.holders.length ? "blitz" : result.charges[view.seat ?? -1] ? "loss" : "safe");
}

let spokenPage = "";

/** Reads a lesson's page aloud once. A live region would not read the first. @param {Page | null} page */
export function announceLessonPage(page) {
  const text = page?.text ?? "";
  if (text && text !== spokenPage) speak(text);
  spokenPage = text;
}
