/** Shows how far Python has got with starting, or why it has stopped. */
/** @import { Stop } from "../../workers/messages.js" */
/** @import { Program } from "./program.js" */
import { titleBlock } from "../screens/brand.js";
import { serverAdvice } from "../screens/invitation.js";
import { find, h, patch } from "../shared/dom.js";
import { showScreen } from "../shared/screen.js";
import { button } from "../shared/widgets.js";
import { tr } from "../words.js";

/** @param {Program} program */
export function showProgress({ progress, offline, stop }) {
  const text = offline ? tr("Waiting for the network…") : tr("Getting the game ready…");
  patch(find("#starting"), progress < 1 && !stop && h("label", null, text, h("progress", { value: progress })));
}

/** @param {Stop} why */
function explanation(why) {
  switch (why) {
    case "download":
      return tr("The game could not be downloaded. It needs the network once, for about 9 MB.");
    case "storage":
      return tr("This browser does not let the site store games. Allow site data for it, or leave private mode.");
    case "disconnected":
      return tr(
        "The browser has cut the game off from its storage. If trying again does not help, close the app or the browser and open it again.",
      );
    case "newer":
      return tr("Your games were saved by a newer version. Go online, so that this one can update.");
    case "damaged":
      return tr(
        "The stored games are damaged. Clear this site's data in the browser, then load a saved file if you have one.",
      );
    case "elsewhere":
      return tr("The game is now open in another tab. Nothing is lost.");
    default:
      return tr("This browser cannot run the game by itself. A newer version of it, or another browser, may.");
  }
}

/** @param {Stop} why */
export function showStop(why) {
  const again = button(why === "elsewhere" ? tr("Play here") : tr("Try again"), () => location.reload(), "primary");
  showScreen(() => ({
    screen: h(
      "main.page.narrow",
      { key: "stopped" },
      titleBlock(explanation(why)),
      again,
      why === "unable" && [h("p.note", null, tr("With a server, it runs in any browser.")), serverAdvice()],
    ),
  }));
}
