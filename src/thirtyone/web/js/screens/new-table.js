/** Opens a new table under the player's name, and goes to it. */
/** @import { Connection } from "../connection/types.js" */
/** @import { NewTable } from "../protocol.js" */
import { toastError } from "../shared/notices.js";
import { listenOnPage, onPageEnd } from "../shared/page-life.js";
import { reader } from "../shared/reader.js";
import { keepNewRoom, preferences, randomToken, setPreferences } from "../shared/storage.js";
import { tr } from "../words.js";
import { ownFace } from "./faces.js";
import { chosenRules } from "./house-rules.js";
import { sharesAtOnce } from "./invitation.js";

/** A table has been asked for, so a second tap must not ask for another. */
let creating = false;

function allowAnother() {
  creating = false;
}

/** @param {Connection} connection @param {Pick<NewTable, "bots" | "start" | "lesson" | "rules">} choices */
export async function createTable(connection, choices) {
  if (creating) return;
  creating = true;
  onPageEnd(allowAnother);
  // The back button can bring this page back as it was left.
  listenOnPage("pageshow", allowAnother);
  try {
    // Translators: This is the name of someone who has typed none.
    const [secret, name] = [randomToken(), preferences().name.trim() || tr("Player")];
    const own = { name, secret, face: ownFace(), rules: chosenRules(), settings: { pace: preferences().pace } };
    const { id } = await connection.call({ type: "new_table", ...own, ...choices }, reader());
    setPreferences({ returning: true });
    const forOthers = !choices.start && !choices.lesson;
    if (forOthers && sharesAtOnce(connection)) await connection.phones?.hosting?.share([{ kind: "table", id }]);
    connection.go({ kind: "table", id }, false, keepNewRoom({ kind: "table", id }, secret));
  } catch (error) {
    allowAnother();
    toastError(error);
  }
}
