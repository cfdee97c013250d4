/** A tap or a key ends whatever is moving, and hurries the bots. */
/** @import { TableSession } from "../session/table.js" */
/** @import { TableController } from "./controller.js" */
import { whilePageLasts } from "../shared/page-life.js";
import { dialogIsOpen } from "../shared/screen.js";
import { noteNewDialog } from "../shared/taps.js";

/** Returns whether a bot is to move, with nobody else watching. @param {TableSession} session */
export function mayHurry(session) {
  const [{ view, table }, mover] = [session, session.memberAt(session.view?.turn ?? -1)];
  const watched = table?.members.some((member) => member.here && !member.bot && !session.isMine(member));
  return Boolean(mover?.bot || mover?.stand_in) && !watched && !view?.guide?.lesson && !session.unread.length;
}

/** @param {TableController} controller */
export function listenToHurry(controller) {
  const options = { ...whilePageLasts(), capture: true };
  /** The tap was made before the board showed what it would act on, so it must not act. */
  let early = false;
  /** @param {boolean} hurries */
  const catchUp = (hurries) => {
    const skipped = controller.scenes.finish();
    // The second tap of a double tap must not dismiss the result that the first one brought.
    if (skipped && controller.scenes.shown?.showdown) noteNewDialog(true);
    if (!hurries || !mayHurry(controller.session)) return skipped;
    controller.session.channel.send({ type: "hurry" });
    controller.scenes.hurried = true;
    return true;
  };
  /** @param {Event} event */
  const drop = (event) => {
    event.stopImmediatePropagation();
    event.preventDefault();
  };
  /** @param {PointerEvent} event */
  const onPointer = ({ target }) => {
    const onBoard = target instanceof Element && target.closest(".board, .mine") ? target : null;
    const isMove = Boolean(onBoard?.closest(".slot, .actions"));
    early = Boolean(onBoard) && catchUp(!onBoard?.closest("button") || Boolean(onBoard.closest(".slot"))) && isMove;
  };
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    if (early && event.detail) drop(event);
    early = false;
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (dialogIsOpen() || event.ctrlKey || event.metaKey || event.altKey || !/^(.|Enter|Escape)$/.test(event.key))
      return;
    if (catchUp(event.key === " " && !(event.target instanceof HTMLButtonElement))) drop(event);
  };
  addEventListener("pointerdown", onPointer, options);
  addEventListener("click", onClick, options);
  addEventListener("keydown", onKey, options);
}
