/** The game in play: the table, the hand and the moves. */
/** @import { Child, View } from "../types.js" */
/** @import { Controls } from "./controls.js" */
import { card, cardFace, cardName, withCards } from "../art/cards.js";
import { hintButton } from "../coach/hint.js";
import { h } from "../shared/dom.js";
import { button, iconButton, points } from "../shared/widgets.js";
import { bubble, isPointedAt, nextButton, skipButton } from "./guide.js";
import { historyList, latest } from "./history.js";
import { opponents, seatPlate } from "./seats.js";

/** @param {Controls} controls @param {View} view */
export function board(controls, view) {
  const { session } = controls;
  const myTurn = view.seat !== null && view.turn === view.seat;
  const lesson = view.guide?.lesson;
  const centre = view.rules.exchange === "pile" ? piles(controls, view) : widow(controls, view);
  return h(
    `main.table.players-${view.players.length}`,
    { key: "table", class: { lesson, "my-turn": myTurn, "last-turn": myTurn && view.knocker !== null } },
    h(
      "header.bar",
      null,
      iconButton("menu", "Menu", () => controls.open("menu")),
      lesson
        ? [h("h1", { tabindex: -1 }, "Learn to play"), skipButton(controls)]
        : [
            iconButton("people", "Players", () => controls.open("players")),
            h("h1", { tabindex: -1 }, `Round ${view.results.length + 1}`),
            iconButton("history", "History", () => controls.open("history")),
            iconButton("help", "Rules", () => controls.open("rules")),
          ],
    ),
    h("section.board", { "aria-label": "Table" }, h(".ring", null, h(".felt"), opponents(session, view), centre)),
    h(
      "section.mine",
      { "aria-label": "Your place" },
      bubble(controls) ?? latest(view),
      h(".cue", null, nextButton(controls) ?? promptBar(controls, view), hintButton(controls, view)),
      h(".me", { class: { pointed: isPointedAt(controls, "lives") } }, seatPlate(session, view, view.seat ?? 0)),
      hand(controls, view),
      worth(controls, view),
      h(".actions", null, actions(controls, view)),
    ),
    h("aside.log", { "aria-label": "History", tabindex: 0 }, h("h2", null, "History"), historyList(view, 60)),
  );
}

/** @param {Controls} controls @param {View} view */
const promptBar = (controls, view) =>
  h(
    "p.prompt",
    { tabindex: -1, "data-home": true },
    h("span", null, withCards(prompt(controls, view))),
    view.seconds_left !== null && h("span.timer", { key: view.position }),
  );

/** @param {Controls} controls @param {View} view */
function prompt({ taking, chosen }, view) {
  if (taking) return "Choose a card to discard";
  if (!chosen) return view.prompt;
  return `Swap the ${cardFace(chosen)} for which ${view.hand.includes(chosen) ? "widow card" : "of your cards"}?`;
}

/**
 * A place for a card, which is a button.
 * @param {{ place: string, label: string, live: boolean, tap: () => void, code?: string, caption?: Child, marks?: object }} slot
 * @param {Child[]} cards
 */
function slot({ place, label, live, tap, code, caption, marks }, ...cards) {
  const attributes = { key: code ?? place, "data-place": place, "data-code": code, class: { live, ...marks } };
  return h(
    "button.slot",
    { type: "button", ...attributes, "aria-disabled": !live, onclick: tap },
    h("span.well", null, cards),
    h("span.unseen", null, `${label} `),
    h("span.caption", null, caption),
  );
}

/** @param {Controls} controls @param {View} view @param {string} place @param {string} code */
function cardSlot(controls, view, place, code) {
  const [outcome, chosen] = [controls.outcome(code), controls.chosen === code];
  const counts = !controls.discarding && Boolean(view.score?.cards.includes(code));
  const live = controls.discarding ? outcome !== undefined : view.widow.length > 0 && view.turn === view.seat;
  const caption = outcome === undefined ? "" : `${controls.discarding ? "leaves" : "makes"} ${points(outcome)}`;
  const verb = controls.discarding ? "Discard the " : place === "widow" ? "Widow: " : "";
  const label = [verb + cardName(code), counts && "counts", chosen && "chosen"].filter(Boolean).join(", ");
  const fresh = controls.discarding && controls.hand.at(-1) === code;
  const marks = { counts, chosen, fresh, pointed: isPointedAt(controls, code) };
  return slot({ place, code, label, live, marks, caption, tap: () => controls.tapCard(code) }, card(code));
}

/** @param {Controls} controls @param {View} view */
function piles(controls, view) {
  const pile = view.discards.slice(0, controls.taking ? -1 : undefined);
  const top = pile.at(-1);
  const taking = `${controls.can("take") ? "Take " : ""}${top ? `the ${cardName(top)}` : "Nothing"} on top of the`;
  return h(
    ".centre",
    null,
    slot(
      {
        place: "stock",
        label: controls.can("draw") ? "Draw from the stock," : "Stock,",
        live: controls.can("draw"),
        tap: () => controls.move("draw"),
        caption: `${view.stock_size} left`,
        marks: { thick: view.stock_size > 1, pointed: isPointedAt(controls, "stock") },
      },
      view.stock_size > 0 && card(null),
    ),
    slot(
      {
        place: "pile",
        label: controls.taking ? "Put the card back on the" : taking,
        live: controls.can("take") || controls.taking,
        tap: () => controls.tapPile(),
        caption: "Discards",
        marks: { pointed: isPointedAt(controls, "pile") },
      },
      pile.slice(-2).map((code) => card(code)),
    ),
  );
}

/** @param {Controls} controls @param {View} view */
function widow(controls, view) {
  if (view.widow.length)
    return h(
      ".centre.widow",
      null,
      view.widow.map((code) => cardSlot(controls, view, "widow", code)),
    );
  const backs = [0, 1, 2].map(() => h("span.slot", null, h("span.well", null, card(null)), h("span.caption")));
  return h(".centre.widow", { role: "img", "aria-label": "The widow, face down" }, backs);
}

/** @param {Controls} controls @param {View} view */
function hand(controls, view) {
  if (view.hand.length) {
    const cards = controls.hand.map((code) => cardSlot(controls, view, "hand", code));
    return h(".hand", { role: "group", "aria-label": "Your hand" }, cards);
  }
  const next = controls.session.me?.seated
    ? "You have a seat in the next game."
    : "Under Players you can take a free seat for the next game.";
  return h(
    ".hand",
    null,
    h("p.aside", null, view.seat === null ? `You are watching. ${next}` : "You are out of this game."),
  );
}

/** @param {Controls} controls @param {View} view */
function worth(controls, view) {
  const score = view.score ?? view.outcomes[`discard ${view.picked}`];
  const marks = { pointed: isPointedAt(controls, "worth") };
  return h("p.worth", { class: marks }, score && [h("span", null, "Your hand "), h("b", null, points(score.value))]);
}

/** @param {Controls} controls @param {View} view */
function actions(controls, view) {
  const { session } = controls;
  /** @param {string} move @param {Child} label @param {string} [style] */
  const action = (move, label, style = "") =>
    button(label, () => controls.move(move), style, {
      key: move,
      class: { pointed: isPointedAt(controls, move) },
      "aria-disabled": !controls.can(move),
    });
  const away = view.turn === null ? undefined : session.memberAt(view.turn);
  if (session.me?.stand_in) {
    return button(
      "Take my seat back",
      () => session.ask({ type: "stand_in", member: session.me?.id, on: false }),
      "primary",
    );
  }
  if (session.isHost && away && !away.bot && !away.here && !away.stand_in && !away.gone) {
    return button(`Let a bot play for ${away.name}`, () =>
      session.ask({ type: "stand_in", member: away.id, on: true }),
    );
  }
  if (!view.hand.length) {
    const people = view.players.some(
      (_, seat) => !view.out.includes(seat) && !session.memberAt(seat)?.bot && !session.memberAt(seat)?.gone,
    );
    return (
      !people &&
      (view.seat !== null || session.isHost) &&
      button("Skip to the result", () => session.ask({ type: "skip" }))
    );
  }
  const last = view.knocker === null ? action("knock", "Knock", "knock") : action("pass", "Pass");
  if (view.rules.exchange === "pile") {
    const first = controls.taking
      ? button("Put back", () => controls.cancel(), "", { key: "back" })
      : action("draw", "Draw");
    const top = controls.can("take") && view.discards.at(-1);
    return [first, action("take", top ? withCards(`Take ${cardFace(top)}`) : "Take"), last];
  }
  if (view.phase === "opening" && view.turn === view.seat)
    return [action("pass", "Keep my hand"), action("swap all", "Take the widow")];
  const whole = view.outcomes["swap all"];
  const swapAll = action("swap all", ["Swap all", whole && h("small", null, ` makes ${points(whole.value)}`)]);
  return view.knocker === null ? [swapAll, action("pass", "Pass"), last] : [swapAll, last];
}
