/** Draws a game in play from a state: the seats, the cards and the buttons for moves. */
/** @import { Child, View } from "../types.js" */
/** @import { BoardIntents, BoardState } from "./state.js" */
import { markedCard, withCards } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { button, iconButton, numberedRound, pointsText } from "../shared/widgets.js";
import { timeOf, tr } from "../words.js";
import { knockSwitch, moveButtons, tableAction } from "./actions.js";
import { guideText, isPointedAt, nextPageButton, previousPageButton } from "./guide.js";
import { historyList, latestEvents, tableTalk } from "./history.js";
import { layout } from "./layout.js";
import { centre, hand } from "./places.js";
import { drawSeat, opponents } from "./seats.js";
import { details, headline, onwardButtons } from "./showdown.js";
import { isDiscarding, isMyTurn, maySwapNoMore, mustHide, nextHolder, passIsFinal } from "./state.js";

/**
 * @param {BoardState} state @param {BoardIntents} intents
 * @param {{ bar?: Child, prompt?: Child, actions?: Child }} [parts] These replace those of a game.
 */
export function drawBoard(state, intents, parts = {}) {
  const { view } = state;
  const { showdown } = view;
  const placed = layout(view, state.taking, state.showsKnownCards);
  const myTurn = view.legal_moves.length > 0 && !state.waiting;
  const classes = {
    lesson: view.guide?.lesson,
    many: view.players.length > 5,
    cutting: view.cut,
    dealing: view.event?.kind === "deal",
    "round-over": showdown,
    "my-turn": myTurn,
    "last-turn": myTurn && view.last_turns,
    knocking: state.knocking,
    hinted: state.hint,
    "knock-hinted": isPointedAt(state, "then knock"),
    "handing-over": nextHolder(state) || mustHide(view),
    unsent: state.waiting,
  };
  const middle = showdown ? headline(view, showdown) : centre(state, placed, intents);
  const seating = h(".seating", null, h(".felt"), opponents(state, placed, intents), middle);
  const own = [
    h(".me", { class: { pointed: isPointedAt(state, "lives") } }, drawSeat(state, placed, placed.bottom)),
    hand(state, placed, intents),
    handValue(state),
  ];
  const react = state.mayReact && reactButton(intents);
  const mine = showdown
    ? [
        tableTalk(state),
        details(view, showdown),
        own,
        h(".actions", null, onwardButtons(state, showdown, intents), react),
      ]
    : [commentary(state, intents, react, parts.prompt), own, parts.actions ?? controls(state, intents)];
  return h(
    `main.table.players-${view.players.length}`,
    { key: "table", class: classes },
    parts.bar ?? topBar(view, intents),
    h("section.board", { "aria-label": tr("Table") }, seating),
    // Translators: A screen reader says this of the part of the screen with the player's own cards and buttons.
    h("section.mine", { "aria-label": tr("Your place") }, mine),
    h("aside.log", { "aria-label": tr("History"), tabindex: 0 }, h("h2", null, tr("History")), historyList(state, 60)),
  );
}

/** @param {BoardState} state @param {BoardIntents} intents @param {Child} react @param {Child} prompt */
const commentary = (state, intents, react, prompt) => [
  guideText(state) ?? tableTalk(state) ?? latestEvents(state),
  h(
    ".prompt-row",
    null,
    previousPageButton(state, intents),
    prompt ?? nextPageButton(state, intents) ?? promptBar(state),
    hintButton(state, intents),
    react,
  ),
];

/** @param {BoardState} state @param {BoardIntents} intents */
function controls(state, intents) {
  const { rules, hand, cut } = state.view;
  const buttons = !cut && (tableAction(state, intents) || (hand.length > 0 && moveButtons(state, intents)));
  const hasSwitch = Boolean(rules.knock_after_move) && !passIsFinal(rules);
  return [hasSwitch && knockSwitch(state, intents), h(".actions", null, buttons)];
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
          h("h1", { tabindex: -1 }, numberedRound(view.results.length + 1, view.rules)),
          iconButton("history", tr("History"), () => intents.openDialog("history")),
          iconButton("help", tr("Rules"), () => intents.openDialog("rules")),
        ],
  );

/** @param {BoardState} state */
export const promptBar = (state) =>
  h(
    // As a heading, a screen reader can jump to it, and reads it only once when it takes the focus.
    "h2.prompt",
    { tabindex: -1, "data-home": true },
    h("span", null, withCards(promptText(state)), state.mayHurry && icon("hurry"), state.isSlow && timeLeft(state)),
    state.view.seconds_left !== null && !state.isSlow && h("span.timer", { key: state.view.position }),
  );

/** A deadline stays true however long the page is open, which a countdown would not. @param {BoardState} state */
function timeLeft({ view: { deadline }, taking, chosen }) {
  if (!deadline || taking || chosen) return null;
  const time = h("time", null, timeOf(deadline));
  // Translators: {time} is when the turn's time runs out, such as "Sat 14:30".
  return h("small", null, " · ", tr("until {time}", { time }));
}

/** @param {BoardState} state */
function promptText(state) {
  const { view, taking, chosen, knocking } = state;
  const next = nextHolder(state)?.name;
  // Translators: Each player draws a card, to see who deals first.
  if (view.cut) return tr("Cutting for the deal");
  // Translators: This is shown while a widow of 7, 8 and 9 is replaced.
  if (view.lowWidow) return tr("7, 8, 9: a new widow");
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
  if (!chosen) return turnText(state);
  const card = markedCard(chosen);
  return view.hand.includes(chosen)
    ? // Translators: {card} is drawn as a little card, such as Q♥, and can be of any rank.
      tr("Swap the {card} for which widow card?", { card })
    : tr("Swap the {card} for which of your cards?", { card });
}

/** The room's own prompt lists the moves, which here have buttons. @param {BoardState} state */
function turnText({ view, largePrint }) {
  const name = view.players[view.turn ?? -1];
  if (!isMyTurn(view) && name)
    return view.last_turns ? tr("{name}'s last turn", { name }) : tr("{name}'s turn", { name });
  if (!view.legal_moves.length) return "";
  if (view.picked || view.last_turns) return view.prompt;
  if (maySwapNoMore(view)) return tr("You may swap no more.");
  return view.widow.length && !view.results.length && !largePrint
    ? tr("Your turn: tap a card to swap it")
    : tr("Your turn");
}

/**
 * Everyone has the button while hints are on, so that nobody is helped in secret. Beside a hint it asks why.
 * @param {BoardState} state
 * @param {BoardIntents} intents
 */
const hintButton = ({ view, hintsOn, hint }, intents) =>
  hintsOn &&
  !view.guide?.lesson &&
  button(
    // Translators: "Hint" is a noun. Each is on a button with room for about 6 letters.
    [icon(hint ? "help" : "hint"), h("span", null, hint ? tr("Why?") : tr("Hint"))],
    () => intents.askForHint(),
    "hint",
    {
      key: "hint",
      class: { why: hint },
      "aria-disabled": !isMyTurn(view),
    },
  );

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
