/** Draws a game in play from a state: the seats, the cards and the buttons for moves. */
/** @import { Child, View } from "../types.js" */
/** @import { BoardIntents, BoardState } from "./state.js" */
import { card, cardName, markedCard, withCards } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { button, iconButton, pointsText } from "../shared/widgets.js";
import { tr, trc, trn } from "../words.js";
import { guideText, isPointedAt, nextPageButton } from "./guide.js";
import { historyList, latestEvents } from "./history.js";
import { drawSeat, opponents } from "./seats.js";
import { canPlay, handInOrder, isDiscarding, isMyTurn, mayKnockAfter, valueAfterTap, withKnock } from "./state.js";

/** @param {BoardState} state @param {BoardIntents} intents */
export function drawBoard(state, intents) {
  const { view } = state;
  const myTurn = isMyTurn(view);
  const lastTurn = myTurn && view.knocker !== null;
  const lesson = view.guide?.lesson;
  const centre = view.rules.exchange === "pile" ? piles(state, intents) : widow(state, intents);
  return h(
    `main.table.players-${view.players.length}`,
    { key: "table", class: { lesson, "my-turn": myTurn, "last-turn": lastTurn, knocking: state.knocking } },
    topBar(view, intents),
    h("section.board", { "aria-label": tr("Table") }, h(".seating", null, h(".felt"), opponents(state), centre)),
    h(
      "section.mine",
      // Translators: A screen reader says this of the part of the screen with the player's own cards and buttons.
      { "aria-label": tr("Your place") },
      guideText(state) ?? latestEvents(view),
      h(".prompt-row", null, nextPageButton(state, intents) ?? promptBar(state), hintButton(state, intents)),
      h(".me", { class: { pointed: isPointedAt(state, "lives") } }, drawSeat(state, view.seat ?? 0)),
      hand(state, intents),
      handValue(state),
      Boolean(view.rules.knock_after_move) && knockSwitch(state, intents),
      h(".actions", null, tableAction(state, intents) || (view.hand.length > 0 && moveButtons(state, intents))),
    ),
    h("aside.log", { "aria-label": tr("History"), tabindex: 0 }, h("h2", null, tr("History")), historyList(view, 60)),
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

/**
 * Draws a place for a card, as a button. A pile's label says what its caption does, so only a card's is read out.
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
    h("span.caption", { "aria-hidden": code ? null : true }, caption),
  );
}

/** @param {number} worth @param {boolean} [discarding] */
function valueCaption(worth, discarding) {
  const value = pointsText(worth);
  // Translators: Discarding this card leaves a hand worth {value}. There is room for about 10 letters in all.
  if (discarding) return tr("leaves {value}", { value });
  // Translators: This swap makes a hand worth {value}. There is room for about 9 letters in all.
  return tr("makes {value}", { value });
}

/** @param {"hand" | "widow"} place @param {string} code @param {boolean} counts @param {boolean} chosen */
function cardLabel(place, code, counts, chosen) {
  const card = cardName(code);
  if (place === "widow") return chosen ? tr("Widow: {card}, chosen", { card }) : tr("Widow: {card}", { card });
  // Translators: A screen reader says this of a card that counts towards the hand's value. {card} is its name.
  if (counts) return chosen ? tr("{card}, counts, chosen", { card }) : tr("{card}, counts", { card });
  return chosen ? tr("{card}, chosen", { card }) : card;
}

/** @param {string | undefined} top @param {boolean} canTake */
function pileLabel(top, canTake) {
  if (!top) return tr("Nothing on top of the discards");
  const card = cardName(top);
  return canTake
    ? tr("Take the {card} on top of the discards", { card })
    : tr("The {card} on top of the discards", { card });
}

/** @param {BoardState} state @param {BoardIntents} intents @param {"hand" | "widow"} place @param {string} code */
function cardSlot(state, intents, place, code) {
  const { view } = state;
  const [value, chosen, discarding] = [valueAfterTap(state, code), state.chosen === code, isDiscarding(state)];
  const counts = !discarding && Boolean(view.score?.cards.includes(code));
  const playable = discarding ? value !== undefined : view.widow.length > 0 && view.turn === view.seat;
  const caption = value === undefined ? "" : valueCaption(value, discarding);
  const label = discarding
    ? // Translators: A screen reader says this. {card} is the name of any card, with no article.
      tr("Discard the {card}", { card: cardName(code) })
    : cardLabel(place, code, counts, chosen);
  const picked = discarding && handInOrder(state).at(-1) === code;
  const classes = { counts, chosen, picked, pointed: isPointedAt(state, code) };
  return slot({ place, code, label, playable, classes, caption, tap: () => intents.tapCard(code) }, card(code));
}

/** Draws the stock and the discards. @param {BoardState} state @param {BoardIntents} intents */
function piles(state, intents) {
  const { view, taking } = state;
  const [canDraw, canTake] = [canPlay(state, "draw"), canPlay(state, "take")];
  const pile = view.discards.slice(0, taking ? -1 : undefined);
  return h(
    ".centre",
    null,
    slot(
      {
        place: "stock",
        label: canDraw
          ? trn("Draw from the stock, {count} left", "Draw from the stock, {count} left", view.stock_size)
          : trn("Stock, {count} left", "Stock, {count} left", view.stock_size),
        playable: canDraw,
        tap: () => intents.move("draw"),
        // Translators: This counts the cards in the stock. There is room for about 10 letters in all.
        caption: trn("{count} left", "{count} left", view.stock_size),
        classes: { thick: view.stock_size > 1, pointed: isPointedAt(state, "stock") },
      },
      view.stock_size > 0 && card(null),
    ),
    slot(
      {
        place: "pile",
        label: taking ? tr("Put the card back on the discards") : pileLabel(pile.at(-1), canTake),
        playable: canTake || taking,
        tap: () => intents.tapPile(),
        // Translators: This is a noun, under the discard pile. There is room for about 10 letters.
        caption: tr("Discards"),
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
  return h(".centre.widow", { role: "img", "aria-label": tr("The widow, face down") }, backs);
}

/** @param {BoardState} state @param {BoardIntents} intents */
function hand(state, intents) {
  const { view, me } = state;
  if (view.hand.length) {
    const cards = handInOrder(state).map((code) => cardSlot(state, intents, "hand", code));
    return h(".hand", { role: "group", "aria-label": tr("Your hand") }, cards);
  }
  const watching = me?.seated
    ? tr("You are watching. You have a seat in the next game.")
    : tr("You are watching. Under Players you can take a free seat for the next game.");
  return h(".hand", null, h("p.aside", null, view.seat === null ? watching : tr("You are out of this game.")));
}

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

/**
 * Draws the switch that ends this turn's move with a knock. It always has its place, so that nothing shifts.
 * @param {BoardState} state
 * @param {BoardIntents} intents
 */
function knockSwitch({ view, knocking }, intents) {
  // Translators: This labels a switch, which is set before the move. There is room for about 28 letters.
  const label = view.rules.exchange === "pile" ? tr("Knock after discarding") : tr("Knock after swapping");
  return h(
    "button.then-knock",
    {
      type: "button",
      key: "then knock",
      role: "switch",
      class: { unused: !view.hand.length || view.knocker !== null },
      "aria-checked": knocking,
      "aria-disabled": !mayKnockAfter(view),
      onclick: () => intents.toggleKnocking(),
    },
    label,
    h("span.switch"),
  );
}

/**
 * Gives the button that keeps the game going, if one should replace the moves.
 * @param {BoardState} state
 * @param {BoardIntents} intents
 */
function tableAction({ view, members, me, isHost }, intents) {
  if (me?.stand_in) return button(tr("Take my seat back"), () => intents.setStandIn(me.id, false), "primary");
  const mover = view.turn === null ? undefined : members[view.turn];
  if (isHost && mover && !mover.bot && !mover.here && !mover.stand_in && !mover.gone)
    return button(tr("Let a bot play for {name}", { name: mover.name }), () => intents.setStandIn(mover.id, true));
  const peopleAreIn = members.some((member, seat) => !view.out.includes(seat) && !member?.bot && !member?.gone);
  const maySkip = !view.hand.length && !peopleAreIn && (view.seat !== null || isHost);
  return maySkip && button(tr("Skip to the result"), () => intents.skipToResult());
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
  const last =
    view.knocker === null
      ? // Translators: Each move is a verb, on one of three buttons in a row, with room for about 12 letters.
        moveButton("knock", trc("move", "Knock"), "knock")
      : moveButton("pass", trc("move", "Pass"));
  if (view.rules.exchange === "pile") {
    const first = state.taking
      ? button(tr("Put back"), () => intents.cancel(), "", { key: "back" })
      : moveButton("draw", trc("move", "Draw"));
    const top = canPlay(state, "take") && view.discards.at(-1);
    const card = top && markedCard(top);
    // Translators: {card} is the top discard, drawn as a little card.
    const take = card ? withCards(trc("move", "Take {card}", { card })) : trc("move", "Take");
    return [first, moveButton("take", h("span", null, take)), last];
  }
  if (view.phase === "opening" && view.turn === view.seat)
    return [moveButton("pass", tr("Keep my hand")), moveButton("swap all", tr("Take the widow"))];
  const whole = view.outcomes[withKnock(state, "swap all")];
  const swapAll = moveButton("swap all", [
    trc("move", "Swap all"),
    whole && h("small", null, " ", valueCaption(whole.value)),
  ]);
  return view.knocker === null ? [swapAll, moveButton("pass", trc("move", "Pass")), last] : [swapAll, last];
}
