/** Runs the page that a personal link opens, which asks before it makes this device that player's. */
/** @import { Connection } from "../connection/types.js" */
/** @import { LinkOwner } from "../protocol.js" */
import { messagePage } from "../screens/brand.js";
import { offerPage } from "../screens/offer.js";
import { loadMyRooms } from "../shared/my-rooms.js";
import { toastError } from "../shared/notices.js";
import { reader } from "../shared/reader.js";
import { showScreen } from "../shared/screen.js";
import { becomePlayer, setPreferences } from "../shared/storage.js";
import { listOf, tr } from "../words.js";

/** @param {Connection} connection @param {string} key */
export async function showLinkPage(connection, key) {
  const home = connection.pageUrl({ kind: "home" });
  const accept = async () => {
    const { name } = await connection.call({ type: "use_link", key, confirm: true }, reader());
    becomePlayer(name ?? "");
    setPreferences({ linked: true });
    // Replacing the page takes the key out of the tab's history.
    location.replace(home);
  };
  try {
    await loadMyRooms(connection);
    const owner = await connection.call({ type: "use_link", key }, reader());
    if (owner.mine) location.replace(home);
    else
      showScreen(() => ({
        screen: question(
          owner,
          () => accept().catch(toastError),
          () => location.replace(home),
        ),
      }));
  } catch (error) {
    showScreen(() => ({ screen: messagePage(connection, error instanceof Error ? error.message : "") }));
  }
}

/** @param {LinkOwner} owner @param {() => void} accept @param {() => void} decline */
function question({ name, brings, twins, leaves }, accept, decline) {
  const effects = [
    tr("If it is your own, this device can open all your games, score sheets and progress."),
    brings && tr("The games on this device will then belong to the link's owner too."),
    leaves && tr("This device then loses the games that it has now. They stay on the other devices that have them."),
    ...twins.flatMap(({ given_up, kept, sharers }) => [
      tr("At a table where both sit, this device gives up {given_up}'s seat and plays as {kept}.", { given_up, kept }),
      sharers.length > 0 && tr("Those who share this device keep their seats: {names}.", { names: listOf(sharers) }),
    ]),
  ];
  const title = name ? tr("This is {name}'s personal link.", { name }) : tr("This is a personal link.");
  return offerPage(title, effects, tr("It is mine: add this device"), accept, decline);
}
