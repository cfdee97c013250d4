/** Tells the player what has happened: by sound, in the tab's title, through a screen reader, and aloud. */
/** @import { SceneMoment } from "../board/moments.js" */
/** @import { Scene } from "../board/scenes.js" */
/** @import { DescribedEvent, Page } from "../protocol.js" */
/** @import { View } from "../types.js" */
import { cardName } from "../art/cards.js";
import { isMyTurn } from "../board/state.js";
import { find } from "../shared/dom.js";
import { speak } from "../shared/notices.js";
import { playSound } from "../shared/sound.js";
import { sayAloud } from "../shared/speech.js";
import { pointsText } from "../shared/widgets.js";
import { listOf, tr, trn } from "../words.js";

/** A slow table shows its deadline in the prompt. */
const MOST_SECONDS_SAID = 300;

/** @param {boolean} myTurn */
export function showTurnInTab(myTurn) {
  document.title = myTurn ? tr("● Your turn · Thirty-one") : tr("Thirty-one");
  const link = /** @type {HTMLLinkElement} */ (find("link[rel=icon]"));
  const { href } = new URL(`../../icon${myTurn ? "-turn" : ""}.svg`, import.meta.url);
  if (link.href !== href) link.href = href;
}

/** Plays the sounds of a scene as it begins. @param {Scene} scene @param {SceneMoment[]} moments */
export function soundScene(scene, moments) {
  const own = [scene.seat ?? -1, ...scene.shared];
  const loud = moments.find(
    ({ kind, seat }) =>
      kind === "knock" || kind === "blitz" || (own.includes(seat) && (kind === "bus" || kind === "out")),
  );
  if (loud && loud.kind !== "pass" && loud.kind !== "turned") playSound(loud.kind);
  else if (scene.showdown?.settled)
    playSound(own.some((seat) => scene.showdown?.result.charges[seat]) ? "loss" : "safe");
  else if (scene.event || moments.length) playSound("card");
  if (scene.event && scene.legal_moves.length && !scene.picked && !scene.shared.length) playSound("turn");
}

/** @param {string} sentence It must be one that everyone may hear. */
export function announce(sentence) {
  speak(sentence);
  sayAloud(sentence);
}

/** @param {DescribedEvent[]} events @param {View} view @param {boolean} alone */
export function announceEvents(events, view, alone) {
  // A draw or a take is told with its discard.
  for (const { kind, text } of events) if (!["draw", "take", "cut", "round_end"].includes(kind)) announce(text);
  if (events.length) announceTurn(view, alone);
}

/** @param {string} name */
export function announceHandOver(name) {
  playSound("turn");
  announce(tr("Pass this device to {name}", { name }));
}

/** @param {View} view @param {boolean} alone No other person is at the table, so the hand may be read out. */
export function announceTurn(view, alone) {
  if (!isMyTurn(view)) return;
  const sentence = [...cardsInWords(view), view.prompt].join(" ");
  speak(sentence);
  // Even the list of moves would give away whether the hand is good enough to knock.
  sayAloud(alone ? sentence : view.picked ? view.prompt : tr("Your turn"));
  if (view.picked || view.seconds_left === null || view.seconds_left > MOST_SECONDS_SAID) return;
  announce(trn("You have {count} second.", "You have {count} seconds.", Math.round(view.seconds_left)));
}

/** @param {View} view */
function cardsInWords({ picked, hand, score, widow, discards }) {
  if (picked) return [tr("You picked up the {card}.", { card: cardName(picked) })];
  const [cards, value, top] = [listOf(hand.map(cardName)), pointsText(score?.value ?? 0), discards.at(-1)];
  const held = tr("You hold {cards}, worth {value}.", { cards, value });
  if (widow.length) return [held, tr("The widow is {cards}.", { cards: listOf(widow.map(cardName)) })];
  return top ? [held, tr("The top discard is the {card}.", { card: cardName(top) })] : [held];
}

let spokenPage = "";

/** Reads a lesson's page aloud once. A live region would not read the first. @param {Page | null} page */
export function announceLessonPage(page) {
  const text = page?.text ?? "";
  if (text && text !== spokenPage) announce(text);
  spokenPage = text;
}
