/** Asks before a link is used, because mail scanners and previews open links too, and says why one gave nothing. */
/** @import { Child } from "../types.js" */
import { h } from "../shared/dom.js";
import { redraw } from "../shared/screen.js";
import { button } from "../shared/widgets.js";
import { asSentence, tr } from "../words.js";
import { titleBlock } from "./brand.js";

/**
 * @param {string} title @param {(string | false | undefined)[]} effects @param {string} yes
 * @param {() => void} accept @param {() => void} decline The screen is drawn again after it.
 * @returns {Child}
 */
export const offerPage = (title, effects, yes, accept, decline) =>
  h(
    "main.page.narrow",
    { key: "offer" },
    titleBlock(title),
    h(
      ".panel",
      null,
      effects.map((effect) => effect && h("p", null, effect)),
      button(yes, accept, "primary"),
      button(tr("Not now"), () => {
        decline();
        redraw();
      }),
    ),
  );

/**
 * Offers what the link that opened a room's page would give.
 * @param {{ acceptOffer(): void, dropLink(): void }} session
 * @param {string} title @param {Parameters<typeof offerPage>[1]} effects @param {string} yes
 */
export const roomOfferPage = (session, title, effects, yes) =>
  offerPage(
    title,
    effects,
    yes,
    () => session.acceptOffer(),
    () => session.dropLink(),
  );

/** Says why this device has no seat or role in the room that it shows. @param {string} reason */
export const noPlaceWarning = (reason) => reason && h("p.warning", { role: "alert" }, asSentence(reason));
