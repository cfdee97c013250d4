/** Getting the player's attention: sounds, the tab's title, and what a screen reader says. */
/** @import { Told, View } from "../types.js" */
/** @import { Unread } from "./session.js" */
import { cardName } from "../art/cards.js";
import { find } from "../shared/dom.js";
import { speak } from "../shared/notices.js";
import { sound } from "../shared/sound.js";
import { points } from "../shared/widgets.js";

/** @param {boolean} myTurn */
export function markTab(myTurn) {
  document.title = myTurn ? "● Your turn · Thirty-one" : "Thirty-one";
  const [link, href] = [find("link[rel=icon]"), `/static/icon${myTurn ? "-turn" : ""}.svg`];
  if (link.getAttribute("href") !== href) link.setAttribute("href", href);
}

/** @param {Told[]} events @param {View} view */
export function announce(events, view) {
  for (const { kind, text } of events) if (kind !== "draw" && kind !== "take") speak(text);
  if (events.some((event) => event.kind === "knock")) {
    sound("knock");
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([40, 110, 40]);
  } else if (events.length) sound("card");
  if (view.seat === null || view.turn !== view.seat || !events.length) return;
  if (view.picked) speak(`You picked up the ${cardName(view.picked)}. ${view.prompt}`);
  else {
    sound("turn");
    const top = view.discards.at(-1);
    const pile = top ? ` The top discard is the ${cardName(top)}.` : "";
    const offer = view.widow.length ? ` The widow is ${view.widow.map(cardName).join(", ")}.` : pile;
    speak(
      `You hold ${view.hand.map(cardName).join(", ")}, worth ${points(view.score?.value ?? 0)}.${offer} ${view.prompt}`,
    );
    if (view.seconds_left !== null) speak(`You have ${Math.round(view.seconds_left)} seconds.`);
  }
}

/** @param {Unread} unread */
export function announceShowdown({ result, view }) {
  sound(result.holders.length ? "blitz" : result.charges[view.seat ?? -1] ? "loss" : "safe");
}
