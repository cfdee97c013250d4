/** Handles the board's keyboard shortcuts. A key only does what a tap could. */
/** @import { BoardIntents } from "../board/state.js" */
/** @import { Options } from "../types.js" */
/** @import { MoveInput } from "./moves.js" */
import { handInOrder } from "../board/state.js";
import { whilePageLasts } from "../shared/page-life.js";
import { preferences } from "../shared/storage.js";
import { tr } from "../words.js";

/** @type {Record<string, string>} */
const MOVE_KEYS = { d: "draw", t: "take", k: "knock", p: "pass", a: "swap all" };
/** @type {Record<string, string>} */
const DIALOG_KEYS = { "?": "rules", h: "history" };

/** @param {Options} rules */
export function keysHelp(rules) {
  // Translators: The keys are the same in every language, so keep each letter.
  const keys = tr(
    "D draw, T take, K knock, P pass, A swap all, 1 to 4 your cards, 4 to 6 the widow, I hint, H history, ? rules",
  );
  // Translators: {keys} is the list of the other keys. Keep the letter N.
  return rules.knock_after_move ? tr("{keys}, N knock after this move", { keys }) : keys;
}

/**
 * Returns the letter or digit of a key. On a keyboard with another alphabet, or whose digits need Shift, that goes by
 * the key's position.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  if (key === "?" || key === "؟") return "?";
  const byPlace = code.match(/^[ -~]+$/.test(key) ? /^Digit(\d)$/ : /^(?:Digit|Key)(.)$/)?.[1];
  return (/^\d$/.test(key) ? key : (byPlace ?? key)).toLowerCase();
}

/** @param {MoveInput & BoardIntents} controller @param {() => boolean} isBehind Something else has the keys. */
export function listenToKeys(controller, isBehind, until = whilePageLasts()) {
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const state = controller.boardState;
    if (!state || isBehind()) return;
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const key = keyOf(event);
    if (key === "escape" && state.view.showdown) controller.finishReading();
    else if (key === "escape") controller.cancel();
    if (!preferences().shortcuts) return;
    const code = [...handInOrder(state), ...state.view.widow][Number(key) - 1];
    if (MOVE_KEYS[key]) controller.move(MOVE_KEYS[key]);
    else if (DIALOG_KEYS[key]) controller.openDialog(DIALOG_KEYS[key]);
    else if (key === "i") controller.askForHint();
    else if (key === "n" && state.view.rules.knock_after_move) controller.toggleKnocking();
    else if (code) controller.tapCard(code);
    else return;
    event.preventDefault();
  };
  addEventListener("keydown", press, until);
}
