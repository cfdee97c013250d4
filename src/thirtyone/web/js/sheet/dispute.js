/** Lets the keeper pick the cards of the hands in doubt, for the server to value and compare. */
/** @import { SheetFrame } from "../protocol.js" */
/** @import { SheetEdit } from "../session/sheet.js" */
/** @import { Dialog } from "../types.js" */
/** @import { SheetController } from "./controller.js" */
import { card, cardName, namedCard, SUIT_ORDER, sortedCards, suitName, suitSymbol } from "../art/cards.js";
import { showdownDialog } from "../screens/showdown.js";
import { panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { speak, toast } from "../shared/notices.js";
import { button, field, pointsText, select } from "../shared/widgets.js";
import { tr } from "../words.js";
import { decidingHand } from "./round-draft.js";

export class Dispute {
  /** @param {SheetFrame} sheet */
  constructor(sheet) {
    this.playing = sheet.players.flatMap((_, seat) => (sheet.out.includes(seat) ? [] : [seat]));
    /** @type {string[][]} */
    this.hands = sheet.players.map(() => []);
    /** The next card goes to this seat's hand. */
    this.seat = this.playing[0] ?? 0;
    this.suit = SUIT_ORDER.charAt(0);
    this.knocker = -1;
  }

  /** Returns the seat that has this card, or -1. @param {string} code */
  holder(code) {
    return this.hands.findIndex((hand) => hand.includes(code));
  }

  /** @param {number} seat */
  isFull(seat) {
    return this.hands[seat]?.length === 3;
  }

  /** @param {string} code */
  add(code) {
    this.hands[this.seat]?.push(code);
    const open = this.playing.filter((seat) => !this.isFull(seat));
    this.seat = open.find((seat) => seat >= this.seat) ?? open[0] ?? this.seat;
  }

  /** @param {string} code */
  remove(code) {
    this.seat = this.holder(code);
    this.hands = this.hands.map((hand) => hand.filter((each) => each !== code));
  }

  /** @returns {SheetEdit} */
  get change() {
    const hands = this.hands.map((hand, seat) => (this.isFull(seat) ? hand.join(" ") : ""));
    return { type: "round", outcome: { kind: "cards", hands, knocker: this.knocker < 0 ? null : this.knocker } };
  }
}

/**
 * Makes a tap handler that changes the dispute, and then shows the hand being filled.
 * @param {SheetController} controller
 * @param {() => void} change
 */
const changeHandler = (controller, change) => () => {
  change();
  controller.openDialog("cards");
  document.querySelector(".disputed-hands .current-hand")?.scrollIntoView({ block: "nearest" });
};

/** @param {SheetController} controller @param {number} seat */
function handLine(controller, seat) {
  const { dispute, sheet, session } = controller;
  const [name, hand, isCurrent] = [sheet.players[seat], dispute.hands[seat] ?? [], seat === dispute.seat];
  const score = dispute.isFull(seat) ? session.preview?.scores[seat] : null;
  const choose = changeHandler(controller, () => Object.assign(dispute, { seat }));
  const cards = hand.map((code) => {
    const [label, onclick] = [
      tr("Put back the {card}", { card: cardName(code) }),
      changeHandler(controller, () => dispute.remove(code)),
    ];
    const face = namedCard(code, score?.cards.includes(code));
    return h("button", { type: "button", key: code, "aria-label": label, onclick }, face);
  });
  return h(
    "li",
    { key: seat, class: { "current-hand": isCurrent } },
    h("button.hand-owner", { type: "button", "aria-pressed": isCurrent, onclick: choose }, h("bdi.name", null, name)),
    cards,
    Array.from({ length: 3 - hand.length }, () => h("span.card-place")),
    h("b.worth-so-far", null, score && pointsText(score.value)),
  );
}

/** @param {SheetController} controller */
function cardPicker(controller) {
  const { dispute, sheet } = controller;
  const suits = [...SUIT_ORDER].map((suit) => {
    const attributes = { type: "button", "aria-label": suitName(suit), "aria-pressed": suit === dispute.suit };
    const onclick = changeHandler(controller, () => Object.assign(dispute, { suit }));
    return h(`button.suit-${suit}`, { ...attributes, onclick }, suitSymbol(suit));
  });
  const cards = sortedCards(sheet.deck.filter((code) => code.endsWith(dispute.suit))).map((code) => {
    const holder = sheet.players[dispute.holder(code)];
    const onclick = changeHandler(controller, () => {
      const [name, card] = [holder ?? sheet.players[dispute.seat] ?? "", cardName(code)];
      if (holder) toast(tr("{name} already has the {card}.", { name, card }));
      else if (dispute.isFull(dispute.seat)) toast(tr("{name} has three cards. Tap one to put it back.", { name }));
      else {
        speak(tr("{name} has the {card}.", { name, card }));
        dispute.add(code);
      }
    });
    const attributes = { type: "button", key: code, "aria-label": cardName(code), class: { taken: holder } };
    return h("button", { ...attributes, onclick }, card(code));
  });
  return [h(".suits", null, suits), h(`.ranks.of-${cards.length}`, null, cards)];
}

/** @param {SheetController} controller @returns {Dialog} */
export function cardsDialog(controller) {
  const { dispute, sheet, session } = controller;
  const unfinished = dispute.hands.findIndex((hand) => hand.length % 3);
  const problem =
    unfinished < 0
      ? session.preview?.question
      : tr("{name} needs three cards, or none.", { name: sheet.players[unfinished] ?? "" });
  /** @type {[number, string][]} */
  const players = dispute.playing.map((seat) => [seat, sheet.players[seat] ?? ""]);
  const knocker = select([[-1, tr("Nobody")], ...players], dispute.knocker, (seat) => {
    dispute.knocker = seat;
    controller.openDialog("cards");
  });
  const advice =
    decidingHand(sheet) === "highest"
      ? tr("Tap a name, then their cards. Leave out anyone who is clearly not highest.")
      : tr("Tap a name, then their cards. Leave out anyone who is clearly safe.");
  const dialog = panelDialog(
    "cards",
    tr("Check the cards"),
    () => controller.switchDialog(""),
    h("p.note", null, advice),
    h(
      "ul.disputed-hands",
      null,
      dispute.playing.map((seat) => handLine(controller, seat)),
    ),
    cardPicker(controller),
    h(
      ".dispute-actions",
      null,
      // Translators: This short label is for the choice of who knocked.
      sheet.kinds.cards?.includes("knocker") && field(tr("Knocker"), knocker),
      // Translators: This is a verb: it compares the hands that have been entered.
      button(tr("Compare"), () => (problem ? toast(problem) : controller.openDialog("verdict")), "primary", {
        "aria-disabled": !!problem,
      }),
    ),
  );
  return { ...dialog, style: "panel-dialog dispute" };
}

/** @param {SheetController} controller @returns {Dialog} */
export function verdictDialog(controller) {
  const { dispute, sheet, session } = controller;
  const result = session.currentPreview?.result;
  if (!result) return cardsDialog(controller);
  const back = () => controller.openDialog("cards");
  const buttons = [
    button(tr("Back"), back),
    button(tr("Confirm"), () => controller.make(dispute.change), "primary", {
      autofocus: true,
      "aria-describedby": "verdict",
    }),
  ];
  const game = { players: sheet.players, rules: sheet.rules.options };
  return showdownDialog(
    result,
    game,
    tr("Round {number}, as the cards have it", { number: result.number }),
    buttons,
    back,
  );
}
