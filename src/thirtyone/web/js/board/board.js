/** Draws a game in play from a state: the seats, the cards and the buttons for moves. */
/** @import { View } from "../types.js" */
/** @import { BoardIntents, BoardState } from "./state.js" */
import { markedCard, withCards } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { button, iconButton, pointsText } from "../shared/widgets.js";
import { tr } from "../words.js";
import { knockSwitch, moveButtons, tableAction } from "./actions.js";
import { guideText, isPointedAt, nextPageButton, previousPageButton } from "./guide.js";
import { historyList, latestEvents, tableTalk } from "./history.js";
import { hand, piles, widow } from "./places.js";
import { drawSeat, opponents } from "./seats.js";
import { isDiscarding, isMyTurn, mustHide, nextHolder, ownSeat } from "./state.js";

/** @param {BoardState} state @param {BoardIntents} intents */
export function drawBoard(state, intents) {
  const { view } = state;
  const myTurn = isMyTurn(view) && !state.waiting;
  const lastTurn = myTurn && view.knocker !== null;
  const lesson = view.guide?.lesson;
  const centre = view.rules.exchange === "pile" ? piles(state, intents) : widow(state, intents);
  return h(
    `main.table.players-${view.players.length}`,
    {
      key: "table",
      class: {
        lesson,
        "my-turn": myTurn,
        "last-turn": lastTurn,
        knocking: state.knocking,
        "handing-over": nextHolder(state) || mustHide(view),
        unsent: state.waiting,
      },
    },
    topBar(view, intents),
    h("section.board", { "aria-label": tr("Table") }, h(".seating", null, h(".felt"), opponents(state), centre)),
    h(
      "section.mine",
      // Translators: A screen reader says this of the part of the screen with the player's own cards and buttons.
      { "aria-label": tr("Your place") },
      guideText(state) ?? tableTalk(state) ?? latestEvents(state),
      h(
        ".prompt-row",
        null,
        previousPageButton(state, intents),
        nextPageButton(state, intents) ?? promptBar(state),
        hintButton(state, intents),
        state.hasCompany && reactButton(intents),
      ),
      h(".me", { class: { pointed: isPointedAt(state, "lives") } }, drawSeat(state, ownSeat(view))),
      hand(state, intents),
      handValue(state),
      Boolean(view.rules.knock_after_move) && knockSwitch(state, intents),
      h(".actions", null, tableAction(state, intents) || (view.hand.length > 0 && moveButtons(state, intents))),
    ),
    h("aside.log", { "aria-label": tr("History"), tabindex: 0 }, h("h2", null, tr("History")), historyList(state, 60)),
  );
}

/** @param {View} view @param {BoardIntents} intents */
const topBar = (view, intents) =>
  h(
    "header.bar",
    null,
    iconButton("menu", tr("Menu"), () => intents.openDialog("menu")),
    view.guide?.lesson
      ? [
          h("h1", { tabindex: -1 }, tr("Learn to play")),
          button(tr("Skip lesson"), () => intents.skipLesson(), "quiet", { key: "skip" }),
        ]
      : [
          iconButton("people", tr("Players"), () => intents.openDialog("players")),
          h("h1", { tabindex: -1 }, tr("Round {number}", { number: view.results.length + 1 })),
          iconButton("history", tr("History"), () => intents.openDialog("history")),
          iconButton("help", tr("Rules"), () => intents.openDialog("rules")),
        ],
  );

/** @param {BoardState} state */
const promptBar = (state) =>
  h(
    "p.prompt",
    { tabindex: -1, "data-home": true },
    h("span", null, withCards(promptText(state))),
    state.view.seconds_left !== null && h("span.timer", { key: state.view.position }),
  );

/** @param {BoardState} state */
function promptText(state) {
  const { view, taking, chosen, knocking } = state;
  const next = nextHolder(state)?.name;
  if (state.waiting) return tr("Your move is waiting to be sent…");
  if (next) return tr("Pass this device to {name}", { name: next });
  if (mustHide(view))
    return tr("Hide your cards, then pass this device to {name}", { name: view.players[view.turn ?? 0] ?? "" });
  // The guide has the place of the last moves, so a learner reads them here.
  const last = view.events.at(-1);
  if (view.guide?.lesson && !isMyTurn(view) && last && last.seat !== view.seat) return last.text;
  if (knocking && isDiscarding(state)) return tr("Choose a card to discard, and you knock");
  if (knocking && view.rules.exchange === "pile") return tr("Draw or take: you knock after your discard");
  if (knocking && !chosen) return tr("Swap one card or all, and you knock");
  if (taking) return tr("Choose a card to discard");
  if (!chosen) return view.prompt;
  const card = markedCard(chosen);
  return view.hand.includes(chosen)
    ? // Translators: {card} is drawn as a little card, such as Q♥, and can be of any rank.
      tr("Swap the {card} for which widow card?", { card })
    : tr("Swap the {card} for which of your cards?", { card });
}

/**
 * Everyone has the button while hints are on, so that nobody is helped in secret.
 * @param {BoardState} state
 * @param {BoardIntents} intents
 */
const hintButton = ({ view, hintsOn }, intents) =>
  hintsOn &&
  !view.guide?.lesson &&
  // Translators: This is a noun, on a button with room for about 6 letters.
  button([icon("hint"), tr("Hint")], () => intents.askForHint(), "hint", {
    key: "hint",
    "aria-disabled": !isMyTurn(view),
  });

/** @param {Pick<BoardIntents, "openDialog">} intents */
export const reactButton = (intents) =>
  // Translators: This is a verb: it opens the faces and phrases that can be sent to the table.
  button(icon("smile"), () => intents.openDialog("react"), "round", { key: "react", "aria-label": tr("React") });

/** @param {BoardState} state */
function handValue(state) {
  const { view } = state;
  const score = view.score ?? view.outcomes[`discard ${view.picked}`];
  const classes = { pointed: isPointedAt(state, "worth") };
  return h(
    "p.worth",
    { class: classes },
    score && [h("span", null, tr("Your hand")), " ", h("b", null, pointsText(score.value))],
  );
}
