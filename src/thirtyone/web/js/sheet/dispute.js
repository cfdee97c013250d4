/** Picking the cards of the hands in doubt, for the server to value and compare. */
/** @import { Dialog } from "../types.js" */
/** @import { Keeper } from "./keeper.js" */
/** @import { Sheet } from "./types.js" */
import { card, cardFace, cardName, namedCard, SUIT_ORDER, sorted } from "../art/cards.js";
import { capital, h } from "../shared/dom.js";
import { speak, toast } from "../shared/notices.js";
import { button, field, points, select, sheet as sheetDialog } from "../shared/widgets.js";
import { handsDialog } from "../table/showdown.js";

export class Dispute {
  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.playing = sheet.players.flatMap((_, seat) => (sheet.out.includes(seat) ? [] : [seat]));
    /** @type {string[][]} */
    this.hands = sheet.players.map(() => []);
    /** Whose hand the next card goes to. */
    this.seat = this.playing[0] ?? 0;
    this.suit = SUIT_ORDER.charAt(0);
    this.knocker = -1;
  }

  /** @param {string} code @returns {number} The seat, or -1. */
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

  get change() {
    const hands = this.hands.map((hand, seat) => (this.isFull(seat) ? hand.join(" ") : ""));
    return { type: "round", outcome: { kind: "cards", hands, knocker: this.knocker < 0 ? null : this.knocker } };
  }
}

/** @param {Keeper} keeper @param {() => void} change */
const acting = (keeper, change) => () => {
  change();
  keeper.open("cards");
  document.querySelector(".doubted .filling")?.scrollIntoView({ block: "nearest" });
};

/** @param {Keeper} keeper @param {number} seat */
function handLine(keeper, seat) {
  const { dispute, sheet, session } = keeper;
  const [name, hand, filling] = [sheet.players[seat], dispute.hands[seat] ?? [], seat === dispute.seat];
  const score = dispute.isFull(seat) ? session.preview?.scores[seat] : null;
  const choose = acting(keeper, () => Object.assign(dispute, { seat }));
  const cards = hand.map((code) => {
    const [label, onclick] = [`Put back the ${cardName(code)}`, acting(keeper, () => dispute.remove(code))];
    const face = namedCard(code, score?.cards.includes(code));
    return h("button", { type: "button", key: code, "aria-label": label, onclick }, face);
  });
  return h(
    "li",
    { key: seat, class: { filling } },
    h("button.whose", { type: "button", "aria-pressed": filling, onclick: choose }, h("bdi.name", null, name)),
    cards,
    Array.from({ length: 3 - hand.length }, () => h("span.well")),
    h("b.worth-so-far", null, score && points(score.value)),
  );
}

/** @param {Keeper} keeper */
function picker(keeper) {
  const { dispute, sheet } = keeper;
  const suits = [...SUIT_ORDER].map((suit) => {
    const [symbol, name] = [cardFace(`A${suit}`).slice(1), cardName(`A${suit}`).split(" ").at(-1) ?? ""];
    const attributes = { type: "button", "aria-label": capital(name), "aria-pressed": suit === dispute.suit };
    const onclick = acting(keeper, () => Object.assign(dispute, { suit }));
    return h(`button.suit-${suit}`, { ...attributes, onclick }, `${symbol}\ufe0e`);
  });
  const cards = sorted(sheet.deck.filter((code) => code.endsWith(dispute.suit))).map((code) => {
    const holder = sheet.players[dispute.holder(code)];
    const onclick = acting(keeper, () => {
      const name = sheet.players[dispute.seat];
      if (holder) toast(`${holder} already has the ${cardName(code)}`);
      else if (dispute.isFull(dispute.seat)) toast(`${name} has three cards. Tap one to put it back`);
      else {
        speak(`${name} has the ${cardName(code)}.`);
        dispute.add(code);
      }
    });
    const attributes = { type: "button", key: code, "aria-label": cardName(code), class: { taken: holder } };
    return h("button", { ...attributes, onclick }, card(code));
  });
  return [h(".suits", null, suits), h(`.ranks.of-${cards.length}`, null, cards)];
}

/** @param {Keeper} keeper @returns {Dialog} */
export function cardsDialog(keeper) {
  const { dispute, sheet, session } = keeper;
  const short = dispute.hands.findIndex((hand) => hand.length % 3);
  const lack = short < 0 ? session.preview?.question : `${sheet.players[short]} needs three cards, or none`;
  /** @type {[number, string][]} */
  const players = dispute.playing.map((seat) => [seat, sheet.players[seat] ?? ""]);
  const knocker = select([[-1, "Nobody"], ...players], dispute.knocker, (seat) => {
    dispute.knocker = seat;
    keeper.open("cards");
  });
  const dialog = sheetDialog(
    "Check the cards",
    () => keeper.switchTo(""),
    h("p.note", null, "Tap a name, then their cards. Leave out anyone who is clearly safe."),
    h(
      "ul.doubted",
      null,
      dispute.playing.map((seat) => handLine(keeper, seat)),
    ),
    picker(keeper),
    h(
      ".settling",
      null,
      field("Knocker", knocker),
      button("Compare", () => (lack ? toast(lack) : keeper.open("verdict")), "primary", { "aria-disabled": !!lack }),
    ),
  );
  return { ...dialog, style: "sheet dispute" };
}

/** The showdown that the cards come to, to be entered or not. @param {Keeper} keeper @returns {Dialog} */
export function verdictDialog(keeper) {
  const { dispute, sheet, session } = keeper;
  const result = session.answer?.result;
  if (!result) return cardsDialog(keeper);
  const back = () => keeper.open("cards");
  const buttons = [
    button("Back", back),
    button("Confirm", () => keeper.make(dispute.change), "primary", { autofocus: true, "aria-describedby": "verdict" }),
  ];
  const game = { players: sheet.players, rules: sheet.rules.options };
  return handsDialog(result, game, `Round ${result.number}, as the cards have it`, buttons, back);
}
