/** A tap or a key ends whatever is moving, and hurries the bots. */
/** @import { TableSession } from "../session/table.js" */
/** @import { TableController } from "./controller.js" */
import { whilePageLasts } from "../shared/page-life.js";
import { dialogIsOpen } from "../shared/screen.js";

/** A tap this soon after the board has caught up was made before the player could see it. */
const REACTION_MS = 450;
/** Someone who taps impatiently goes on in a rhythm, for a while. */
const [BEAT_MS, IMPATIENCE_MS] = [750, 1600];

/** Returns whether a bot is to move, with nobody else watching. @param {TableSession} session */
export function mayHurry(session) {
  const [{ view, table }, mover] = [session, session.memberAt(session.view?.turn ?? -1)];
  const watched = table?.members.some((member) => member.here && !member.bot && !session.isMine(member));
  return Boolean(mover?.bot || mover?.stand_in) && !watched && !view?.guide?.lesson && !session.unread.length;
}

/** @param {TableController} controller */
export function listenToHurry({ scenes, session }) {
  const options = { ...whilePageLasts(), capture: true };
  /** The tap under way was not aimed at what is now under it, so it must not act. */
  let early = false;
  let lastImpatientTap = -Infinity;

  /** Returns whether there was anything to end or to hurry. @param {boolean} hurries */
  const catchUp = (hurries) => {
    const skipped = scenes.skip();
    if (!hurries || !mayHurry(session)) return skipped;
    session.channel.send({ type: "hurry" });
    scenes.hurried = true;
    return true;
  };
  /** @param {PointerEvent} event */
  const onPointer = ({ target }) => {
    early = false;
    if (!(target instanceof Element) || !target.closest(".board, .mine")) return;
    const [now, revealing] = [performance.now(), scenes.shown?.showdown?.settled === false];
    const since = now - scenes.caughtUpAt;
    const impatient = since < REACTION_MS || (since < IMPATIENCE_MS && now - lastImpatientTap < BEAT_MS);
    if (impatient || revealing) lastImpatientTap = now;
    const used = impatient || catchUp(!target.closest("button:not(.slot)"));
    early = used && Boolean(target.closest(".slot, .actions, .face-button"));
  };
  /** @param {Event} event */
  const drop = (event) => {
    event.stopImmediatePropagation();
    event.preventDefault();
  };
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    if (early && event.detail) drop(event);
    early = false;
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (dialogIsOpen() || modified || !/^(.|Enter|Escape)$/.test(event.key)) return;
    if (catchUp(event.key === " " && !(event.target instanceof HTMLButtonElement))) drop(event);
  };
  addEventListener("pointerdown", onPointer, options);
  addEventListener("click", onClick, options);
  addEventListener("keydown", onKey, options);
}
