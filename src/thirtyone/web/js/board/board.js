/** Draws a game in play from a state: the seats, the cards and the buttons for moves. */
/** @import { Child, View } from "../types.js" */
/** @import { BoardIntents, BoardState } from "./state.js" */
import { card, cardFace, cardName, withCards } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { button, iconButton, pointsText } from "../shared/widgets.js";
import { guideText, isPointedAt, nextPageButton } from "./guide.js";
import { historyList, latestEvents } from "./history.js";
import { drawSeat, opponents } from "./seats.js";
import { canPlay, handInOrder, isDiscarding, isMyTurn, valueAfterTap } from "./state.js";

/** @param {BoardState} state @param {BoardIntents} intents */
export function drawBoard(state, intents) {
  const { view } = state;
  const myTurn = isMyTurn(view);
  const lesson = view.guide?.lesson;
  const centre = view.rules.exchange === "pile" ? piles(state, intents) : widow(state, intents);
  return h(
    `main.table.players-${view.players.length}`,
    { key: "table", class: { lesson, "my-turn": myTurn, "last-turn": myTurn && view.knocker !== null } },
    topBar(view, intents),
    h("section.board", { "aria-label": "Table" }, h(".seating", null, h(".felt"), opponents(state), centre)),
    h(
      "section.mine",
      { "aria-label": "Your place" },
      guideText(state) ?? latestEvents(view),
      h(".prompt-row", null, nextPageButton(state, intents) ?? promptBar(state), hintButton(state, intents)),
      h(".me", { class: { pointed: isPointedAt(state, "lives") } }, drawSeat(state, view.seat ?? 0)),
      hand(state, intents),
      handValue(state),
      h(".actions", null, tableAction(state, intents) || (view.hand.length > 0 && moveButtons(state, intents))),
    ),
    h("aside.log", { "aria-label": "History", tabindex: 0 }, h("h2", null, "History"), historyList(view, 60)),
  );
}

/** @param {View} view @param {BoardIntents} intents */
const topBar = (view, intents) =>
  h(
    "header.bar",
    null,
    iconButton("menu", "Menu", () => intents.openDialog("menu")),
    view.guide?.lesson
      ? [
          h("h1", { tabindex: -1 }, "Learn to play"),
          button("Skip lesson", () => intents.skipLesson(), "quiet", { key: "skip" }),
        ]
      : [
          iconButton("people", "Players", () => intents.openDialog("players")),
          h("h1", { tabindex: -1 }, `Round ${view.results.length + 1}`),
          iconButton("history", "History", () => intents.openDialog("history")),
          iconButton("help", "Rules", () => intents.openDialog("rules")),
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
function promptText({ view, taking, chosen }) {
  if (taking) return "Choose a card to discard";
  if (!chosen) return view.prompt;
  return `Swap the ${cardFace(chosen)} for which ${view.hand.includes(chosen) ? "widow card" : "of your cards"}?`;
}

/**
 * Everyone has the button while hints are on, so that nobody is helped in secret.
 * @param {BoardState} state
 * @param {BoardIntents} intents
 */
const hintButton = ({ view, hintsOn }, intents) =>
  hintsOn &&
  !view.guide?.lesson &&
  button([icon("hint"), "Hint"], () => intents.askForHint(), "hint", { key: "hint", "aria-disabled": !isMyTurn(view) });

/**
 * Draws a place for a card, as a button.
 * @param {{ place: string, label: string, playable: boolean, tap: () => void, code?: string, caption?: Child,
 *   classes?: Record<string, boolean> }} slot
 * @param {Child[]} cards
 */
function slot({ place, label, playable, tap, code, caption, classes }, ...cards) {
  const attributes = { key: code ?? place, "data-place": place, "data-code": code, class: { playable, ...classes } };
  return h(
    "button.slot",
    { type: "button", ...attributes, "aria-disabled": !playable, onclick: tap },
    h("span.card-place", null, cards),
    h("span.visually-hidden", null, `${label} `),
    h("span.caption", null, caption),
  );
}

/** @param {BoardState} state @param {BoardIntents} intents @param {"hand" | "widow"} place @param {string} code */
function cardSlot(state, intents, place, code) {
  const { view } = state;
  const [value, chosen, discarding] = [valueAfterTap(state, code), state.chosen === code, isDiscarding(state)];
  const counts = !discarding && Boolean(view.score?.cards.includes(code));
  const playable = discarding ? value !== undefined : view.widow.length > 0 && view.turn === view.seat;
  const caption = value === undefined ? "" : `${discarding ? "leaves" : "makes"} ${pointsText(value)}`;
  const verb = discarding ? "Discard the " : place === "widow" ? "Widow: " : "";
  const label = [verb + cardName(code), counts && "counts", chosen && "chosen"].filter(Boolean).join(", ");
  const picked = discarding && handInOrder(state).at(-1) === code;
  const classes = { counts, chosen, picked, pointed: isPointedAt(state, code) };
  return slot({ place, code, label, playable, classes, caption, tap: () => intents.tapCard(code) }, card(code));
}

/** Draws the stock and the discards. @param {BoardState} state @param {BoardIntents} intents */
function piles(state, intents) {
  const { view, taking } = state;
  const [canDraw, canTake] = [canPlay(state, "draw"), canPlay(state, "take")];
  const pile = view.discards.slice(0, taking ? -1 : undefined);
  const top = pile.at(-1);
  const topLabel = `${canTake ? "Take " : ""}${top ? `the ${cardName(top)}` : "Nothing"} on top of the`;
  return h(
    ".centre",
    null,
    slot(
      {
        place: "stock",
        label: canDraw ? "Draw from the stock," : "Stock,",
        playable: canDraw,
        tap: () => intents.move("draw"),
        caption: `${view.stock_size} left`,
        classes: { thick: view.stock_size > 1, pointed: isPointedAt(state, "stock") },
      },
      view.stock_size > 0 && card(null),
    ),
    slot(
      {
        place: "pile",
        label: taking ? "Put the card back on the" : topLabel,
        playable: canTake || taking,
        tap: () => intents.tapPile(),
        caption: "Discards",
        classes: { pointed: isPointedAt(state, "pile") },
      },
      pile.slice(-2).map((code) => card(code)),
    ),
  );
}

/** @param {BoardState} state @param {BoardIntents} intents */
function widow(state, intents) {
  const faceUp = state.view.widow.map((code) => cardSlot(state, intents, "widow", code));
  if (faceUp.length) return h(".centre.widow", null, faceUp);
  const backs = [0, 1, 2].map(() => h("span.slot", null, h("span.card-place", null, card(null)), h("span.caption")));
  return h(".centre.widow", { role: "img", "aria-label": "The widow, face down" }, backs);
}

/** @param {BoardState} state @param {BoardIntents} intents */
function hand(state, intents) {
  const { view, me } = state;
  if (view.hand.length) {
    const cards = handInOrder(state).map((code) => cardSlot(state, intents, "hand", code));
    return h(".hand", { role: "group", "aria-label": "Your hand" }, cards);
  }
  const next = me?.seated
    ? "You have a seat in the next game."
    : "Under Players you can take a free seat for the next game.";
  return h(
    ".hand",
    null,
    h("p.aside", null, view.seat === null ? `You are watching. ${next}` : "You are out of this game."),
  );
}

/** @param {BoardState} state */
function handValue(state) {
  const { view } = state;
  const score = view.score ?? view.outcomes[`discard ${view.picked}`];
  const classes = { pointed: isPointedAt(state, "worth") };
  return h(
    "p.worth",
    { class: classes },
    score && [h("span", null, "Your hand "), h("b", null, pointsText(score.value))],
  );
}

/**
 * Gives the button that keeps the game going, if one should replace the moves.
 * @param {BoardState} state
 * @param {BoardIntents} intents
 */
function tableAction({ view, members, me, isHost }, intents) {
  if (me?.stand_in) return button("Take my seat back", () => intents.setStandIn(me.id, false), "primary");
  const mover = view.turn === null ? undefined : members[view.turn];
  if (isHost && mover && !mover.bot && !mover.here && !mover.stand_in && !mover.gone)
    return button(`Let a bot play for ${mover.name}`, () => intents.setStandIn(mover.id, true));
  const peopleAreIn = members.some((member, seat) => !view.out.includes(seat) && !member?.bot && !member?.gone);
  const maySkip = !view.hand.length && !peopleAreIn && (view.seat !== null || isHost);
  return maySkip && button("Skip to the result", () => intents.skipToResult());
}

/** @param {BoardState} state @param {BoardIntents} intents */
function moveButtons(state, intents) {
  const { view } = state;
  /** @param {string} move @param {Child} label @param {string} [style] */
  const moveButton = (move, label, style = "") =>
    button(label, () => intents.move(move), style, {
      key: move,
      class: { pointed: isPointedAt(state, move) },
      "aria-disabled": !canPlay(state, move),
    });
  const last = view.knocker === null ? moveButton("knock", "Knock", "knock") : moveButton("pass", "Pass");
  if (view.rules.exchange === "pile") {
    const first = state.taking
      ? button("Put back", () => intents.cancel(), "", { key: "back" })
      : moveButton("draw", "Draw");
    const top = canPlay(state, "take") && view.discards.at(-1);
    return [first, moveButton("take", top ? withCards(`Take ${cardFace(top)}`) : "Take"), last];
  }
  if (view.phase === "opening" && view.turn === view.seat)
    return [moveButton("pass", "Keep my hand"), moveButton("swap all", "Take the widow")];
  const whole = view.outcomes["swap all"];
  const swapAll = moveButton("swap all", ["Swap all", whole && h("small", null, ` makes ${pointsText(whole.value)}`)]);
  return view.knocker === null ? [swapAll, moveButton("pass", "Pass"), last] : [swapAll, last];
}
