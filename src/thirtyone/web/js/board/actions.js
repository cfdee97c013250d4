/** Draws the buttons for moves, and those that keep a game going. */
/** @import { Child, Options } from "../types.js" */
/** @import { BoardIntents, BoardState } from "./state.js" */
import { markedCard, withCards } from "../art/cards.js";
import { h } from "../shared/dom.js";
import { button } from "../shared/widgets.js";
import { tr, trc } from "../words.js";
import { isPointedAt } from "./guide.js";
import { valueCaption } from "./places.js";
import { dealAgainButton } from "./showdown.js";
import { canPlay, isMyTurn, mayKnockAfter, mustHide, nextHolder, ownSeat, passIsFinal, withKnock } from "./state.js";

/**
 * Draws the switch that ends this turn's move with a knock. It always has its place, so that nothing shifts.
 * @param {BoardState} state
 * @param {BoardIntents} intents
 */
export function knockSwitch({ view, knocking }, intents) {
  // Translators: This labels a switch, which is set before the move. There is room for about 28 letters.
  const label = view.rules.exchange === "pile" ? tr("Knock after discarding") : tr("Knock after swapping");
  return h(
    "button.then-knock",
    {
      type: "button",
      key: "then knock",
      role: "switch",
      class: { unused: !view.hand.length || view.last_turns },
      "aria-checked": knocking,
      "aria-disabled": !mayKnockAfter(view),
      onclick: () => intents.toggleKnocking(),
    },
    label,
    h("span.switch"),
  );
}

/**
 * Returns the button that keeps the game going, if one should replace the moves.
 * @param {BoardState} state
 * @param {BoardIntents} intents
 */
export function tableAction({ view, members, me, isHost, waiting, mayDealAgain, isSlow }, intents) {
  const next = nextHolder({ view, members });
  const stillIn = view.shared.filter((seat) => !view.out.includes(seat));
  if (stillIn.length > 1 && view.hand.length && !isMyTurn(view))
    return button(tr("Hide my cards"), () => intents.look(null), mustHide(view) ? "primary" : "", { key: "hide" });
  // On a device that is passed round, a stand-in must not keep the others from their turns.
  const own = view.shared.length ? members[ownSeat(view)] : me;
  if (own?.stand_in) {
    const label = view.shared.length
      ? tr("I am {name}: take my seat back", { name: own.name })
      : tr("Take my seat back");
    return button(label, () => intents.setStandIn(own.id, false), "primary");
  }
  const mover = view.turn === null ? undefined : members[view.turn];
  const isAway = mover && !mover.bot && !mover.here && !mover.stand_in && !mover.gone;
  // Translators: This opens the phone's share sheet with a reminder for that player.
  if (isAway && isSlow) return button(tr("Nudge {name}", { name: mover.name }), () => intents.nudge?.(mover.name));
  if (isAway && isHost)
    return button(tr("Let a bot play for {name}", { name: mover.name }), () => intents.setStandIn(mover.id, true));
  // Until the last move has been sent, nobody knows whose cards are due.
  if (next && !waiting) {
    // Translators: {name} taps this once the device is in their hands.
    const label = tr("I am {name}: show my cards", { name: next.name });
    return button(label, () => intents.look(ownSeat(view)), "primary.show-cards", { key: `look ${next.id}` });
  }
  const peopleAreIn = members.some((member, seat) => !view.out.includes(seat) && !member?.bot && !member?.gone);
  const maySkip = !view.hand.length && !peopleAreIn && (view.seat !== null || view.shared.length > 0 || isHost);
  const skip = button(tr("Skip to the result"), () => intents.skipToResult());
  return maySkip && [skip, mayDealAgain && dealAgainButton(intents)];
}

/** @param {BoardState} state @param {BoardIntents} intents */
export function moveButtons(state, intents) {
  const { view } = state;
  /** @param {string} move @param {Child} label @param {string} [style] */
  const moveButton = (move, label, style = "") =>
    button(label, () => intents.move(move), style, {
      key: move,
      class: { pointed: isPointedAt(state, move) },
      "aria-disabled": !canPlay(state, move),
    });
  const { rules, last_turns } = view;
  // Translators: Each move is a verb, on one of three buttons in a row, with room for about 12 letters.
  const knock = !last_turns && !passIsFinal(rules) && moveButton("knock", trc("move", "Knock"), "knock");
  const pass = moveButton("pass", passLabel(rules), passIsFinal(rules) && !last_turns ? "knock" : "");
  if (rules.exchange === "pile") {
    const last = knock || pass;
    if (state.largePrint) return last;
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
    whole && h("small", null, " ", valueCaption(state, whole.value)),
  ]);
  const mayPass = rules.passing !== "never" || last_turns || view.legal_moves.includes("pass");
  return [rules.swap_all !== "never" && swapAll, mayPass && pass, knock];
}

/** @param {Options} rules */
export function passLabel(rules) {
  // Translators: To stand is to pass for the rest of the round, as in the Dutch game.
  return passIsFinal(rules) ? trc("move", "Stand") : trc("move", "Pass");
}
