/** Lets a guest who has left a table erase their name from the host's phone. */
/** @import { Connection } from "../connection/types.js" */
/** @import { RemoteProgram } from "../phones/guest.js" */
import { messagePage, titleBlock, waitingPage } from "../screens/brand.js";
import { h } from "../shared/dom.js";
import { toastError } from "../shared/notices.js";
import { reader } from "../shared/reader.js";
import { showScreen } from "../shared/screen.js";
import { savedRoom } from "../shared/storage.js";
import { button } from "../shared/widgets.js";
import { tr } from "../words.js";
import { askForJson } from "./calls.js";

/** @param {Connection} connection @param {RemoteProgram} program @param {() => void} decline */
export function offerErasure(connection, program, decline) {
  const erase = async () => {
    showScreen(() => ({ screen: waitingPage(connection, tr("Erasing…")) }));
    try {
      const request = { type: "erase_guest", secret: savedRoom(program.room).secret };
      const { complete } = await askForJson(program, request, reader());
      const message = complete
        ? tr("Your name has been erased from the host's device.")
        : tr("The host's device will erase your name as soon as it can.");
      showScreen(() => ({ screen: messagePage(connection, message) }));
    } catch (error) {
      offerErasure(connection, program, decline);
      toastError(error);
    }
  };
  const effects = [
    tr("The host's device still has your name, in this table's games and league."),
    tr("If you erase it, it becomes “Player 2” or the like for good. Copies that were saved earlier are not changed."),
  ];
  showScreen(() => ({
    screen: h(
      "main.page.narrow",
      { key: "left" },
      titleBlock(tr("You have left the table.")),
      h(
        ".panel",
        null,
        effects.map((effect) => h("p", null, effect)),
        button(tr("Erase my name"), erase, "danger"),
      ),
      button(tr("Go to the start"), decline, "primary"),
    ),
  }));
}
