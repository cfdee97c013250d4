/** The questions that come before a knock and, for a player who has asked for that, before every move. */
/** @import { View } from "../types.js" */
/** @import { TableController } from "./controller.js" */
import { markedCard, withCards } from "../art/cards.js";
import { confirmDialog } from "../shared/dialogs.js";
import { preferences } from "../shared/storage.js";
import { pointsText } from "../shared/widgets.js";
import { tr, trc } from "../words.js";

const KNOCKS_EXPLAINED = 3;

/** @param {TableController} controller @param {View} view */
export function knockDialog(controller, { score, rules }) {
  // Translators: {value} is what the player's hand is worth.
  const title = tr("Knock with {value}?", { value: pointsText(score?.value ?? 0) });
  const stake = rules.knock_penalty === 2 && tr("If you are lowest, you pay double.");
  const explanation = [tr("Everyone else gets one last turn, then all hands are shown."), " ", stake];
  const text = preferences().knocks < KNOCKS_EXPLAINED && explanation;
  const [knock, close] = [() => controller.confirmKnock(), () => controller.closeDialog()];
  return confirmDialog("knock", title, text, trc("move", "Knock"), knock, close);
}

/** @param {TableController} controller @param {View} view @param {{ move: string, discard?: string | undefined }} proposal */
export function moveDialog(controller, view, { move, discard }) {
  const knocks = (discard ?? move).endsWith(" knock") && tr("You will knock after this move.");
  const [play, close] = [() => controller.confirmMove(), () => controller.closeDialog()];
  return confirmDialog("confirm", withCards(question(view, move, discard)), knocks, tr("Yes"), play, close);
}

/** @param {View} view @param {string} move @param {string} [discard] */
function question({ discards, phase }, move, discard) {
  const [action, given = "", taken = ""] = move.split(" ");
  if (action === "draw") return tr("Draw from the stock?");
  if (action === "discard") return tr("Discard the {card}?", { card: markedCard(given) });
  if (action === "take") {
    const cards = { taken: markedCard(discards.at(-1) ?? ""), given: markedCard(discard?.slice(0, 2) ?? "") };
    return tr("Take the {taken} and discard the {given}?", cards);
  }
  if (action === "pass") return phase === "opening" ? tr("Keep your hand?") : tr("Pass?");
  if (given === "all") return phase === "opening" ? tr("Take the widow unseen?") : tr("Swap all three cards?");
  return tr("Swap the {given} for the {taken}?", { given: markedCard(given), taken: markedCard(taken) });
}
