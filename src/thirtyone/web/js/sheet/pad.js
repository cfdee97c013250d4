/** The keeper's screens: the pad on which rounds are entered, and the end of a game. */
/** @import { Keeper } from "./keeper.js" */
import { withCards } from "../art/cards.js";
import { h } from "../shared/dom.js";
import { button, iconButton } from "../shared/widgets.js";
import { winnersPage } from "../table/finale.js";
import { ways } from "./draft.js";
import { plate, roundLine, roundTitle, standing } from "./players.js";

const DOUBLE_TAP = 350;
let lastTap = { seat: -1, at: 0 };

/** @param {Keeper} keeper @param {number} seat */
function playerButton(keeper, seat) {
  const { sheet, draft, session } = keeper;
  const [mark, charge] = [draft.mark(seat), keeper.dialog ? 0 : session.preview?.result?.charges[seat]];
  /** A double tap would pick a player and drop them again. @param {MouseEvent} event */
  const onclick = ({ detail, timeStamp: at }) => {
    if (session.pending || (detail && seat === lastTap.seat && at - lastTap.at < DOUBLE_TAP)) return;
    lastTap = { seat, at };
    draft.tap(seat);
    keeper.open();
  };
  const look = { pays: charge || draft.losers.includes(seat), holds: draft.holders.includes(seat) };
  return h(
    "button.plate",
    { type: "button", onclick, disabled: sheet.out.includes(seat), "aria-pressed": Boolean(mark), class: look },
    plate(sheet, seat),
    (mark || Boolean(charge)) && h("span.mark", null, mark, charge ? ` −${charge}` : ""),
  );
}

/** @param {Keeper} keeper */
function wayChooser(keeper) {
  const { sheet, draft } = keeper;
  const choices = ways(sheet).map(([way, label]) => {
    const onchange = () => {
      draft.choose(way);
      keeper.open();
    };
    const radio = h("input", { type: "radio", name: "way", checked: way === draft.way, onchange });
    return h("label", { key: way, class: { chosen: way === draft.way } }, radio, label);
  });
  return h("fieldset.ways", null, h("legend.unseen", null, "How the round ended"), choices);
}

/** What the round being entered would do, or else what the last one did. @param {Keeper} keeper */
function account(keeper) {
  const { sheet, draft, session } = keeper;
  const last = sheet.rounds.at(-1);
  if (draft.change) {
    const another = () => {
      draft.anotherHolder = true;
      keeper.open();
    };
    const lines = keeper.dialog ? [] : (session.preview?.lines ?? []);
    return [
      h("p.proposed", null, withCards(lines.join(" "))),
      draft.has("holders") && draft.has("losers") && button("Another 31", another, "small"),
    ];
  }
  if (last) return [roundLine(last), button("Undo", () => keeper.askToUndo(last.number), "small")];
  return [
    h("p", null, `${sheet.players[sheet.dealer]} deals first.`),
    button("Change", () => keeper.open("dealer"), "small", { "aria-label": "Change who deals" }),
  ];
}

/** @param {Keeper} keeper */
function prompt({ draft, session, dialog }) {
  if (session.pending) return "Saving…";
  const question = dialog ? "" : session.preview?.question;
  return draft.need || question || (draft.losers.length ? "Confirm, or tap anyone who tied" : "Confirm the round");
}

/** @param {Keeper} keeper */
export function pad(keeper) {
  const { sheet, draft, session } = keeper;
  const ready = draft.change && !session.preview?.question;
  return h(
    "main.pad",
    { key: "pad" },
    h(
      "header.bar",
      null,
      iconButton("menu", "Menu", () => keeper.open("menu")),
      iconButton("screen", "Scoreboard", () => keeper.open("scoreboard")),
      h("h1", { tabindex: -1 }, roundTitle(sheet)),
      iconButton("history", "Rounds", () => keeper.open("rounds")),
      iconButton("help", "Rules", () => keeper.open("rules")),
    ),
    h("p.asking", { role: "status" }, prompt(keeper)),
    standing(sheet, (seat) => playerButton(keeper, seat)),
    h(
      ".entry",
      null,
      wayChooser(keeper),
      h(".account", null, account(keeper)),
      h(
        ".buttons",
        null,
        button("Check the cards", () => keeper.switchTo("cards")),
        button("Confirm", () => keeper.make(draft.change), "primary", { "aria-disabled": !ready }),
      ),
    ),
  );
}

/** @param {Keeper} keeper @param {number} winner */
export function gameOver(keeper, winner) {
  const { sheet } = keeper;
  const last = sheet.rounds.at(-1);
  return winnersPage(
    sheet.announcement,
    { id: winner, name: sheet.players[winner] ?? "" },
    sheet.tally.map((entry, id) => ({ id, ...entry })),
    last &&
      h(
        ".account",
        null,
        roundLine(last),
        button("Undo", () => keeper.askToUndo(last.number), "small"),
      ),
    button("Rematch", () => keeper.make({ type: "game", setup: keeper.setup }), "primary"),
    h(
      ".buttons",
      null,
      button("Players and rules", () => keeper.chooseNextGame(), "quiet"),
      button("Rounds", () => keeper.open("rounds"), "quiet"),
      button("Menu", () => keeper.open("menu"), "quiet"),
    ),
  );
}
