/** The questions that come before a final move and, for a player who has asked for that, before every move. */
/** @import { View } from "../types.js" */
/** @import { MoveInput } from "./moves.js" */
import { markedCard, withCards } from "../art/cards.js";
import { passLabel } from "../board/actions.js";
import { passIsFinal } from "../board/state.js";
import { confirmDialog } from "../shared/dialogs.js";
import { preferences } from "../shared/storage.js";
import { pointsText } from "../shared/widgets.js";
import { tr, trc } from "../words.js";

const KNOCKS_EXPLAINED = 3;

/** @param {MoveInput} controller @param {View} view @param {{ move: string, discard?: string | undefined }} proposal */
export function moveDialog(controller, view, { move, discard }) {
  const [play, close] = [() => controller.confirmMove(), () => controller.closeDialog()];
  const follows = view.final_moves[move];
  if (follows) {
    const [title, yes] = finalQuestion(view, move);
    const isKnown = move === "knock" && preferences().knocks >= KNOCKS_EXPLAINED;
    return confirmDialog("confirm", title, !isKnown && follows, yes, play, close);
  }
  const knocks = (discard ?? move).endsWith(" knock") && tr("You will knock after this move.");
  return confirmDialog("confirm", withCards(question(view, move, discard)), knocks, tr("Yes"), play, close);
}

/** @param {View} view @param {string} move @returns {[question: string, yes: string]} */
function finalQuestion({ score, outcomes, rules }, move) {
  const value = pointsText((outcomes[move] ?? score)?.value ?? 0);
  // Translators: {value} is what the player's hand is worth.
  if (move === "knock") return [tr("Knock with {value}?", { value }), trc("move", "Knock")];
  if (move === "pass") return [tr("Stand with {value}?", { value }), passLabel(rules)];
  return [tr("Swap all and stay at {value}?", { value }), trc("move", "Swap all")];
}

/** @param {View} view @param {string} move @param {string} [discard] */
function question({ discards, phase, rules }, move, discard) {
  const [action, given = "", taken = ""] = move.split(" ");
  if (action === "draw") return tr("Draw from the stock?");
  if (action === "discard") return tr("Discard the {card}?", { card: markedCard(given) });
  if (action === "take") {
    const cards = { taken: markedCard(discards.at(-1) ?? ""), given: markedCard(discard?.slice(0, 2) ?? "") };
    return tr("Take the {taken} and discard the {given}?", cards);
  }
  if (action === "pass") return phase === "opening" || passIsFinal(rules) ? tr("Keep your hand?") : tr("Pass?");
  if (given === "all") return phase === "opening" ? tr("Take the widow unseen?") : tr("Swap all three cards?");
  return tr("Swap the {given} for the {taken}?", { given: markedCard(given), taken: markedCard(taken) });
}
