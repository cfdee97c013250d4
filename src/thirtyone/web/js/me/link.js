/** Runs the page that a personal link opens, which asks before it makes this device that player's. */
/** @import { Connection } from "../connection/types.js" */
/** @import { LinkOwner } from "../protocol.js" */
import { messagePage, titleBlock } from "../screens/brand.js";
import { h } from "../shared/dom.js";
import { loadMyRooms } from "../shared/my-rooms.js";
import { toastError } from "../shared/notices.js";
import { reader } from "../shared/reader.js";
import { showScreen } from "../shared/screen.js";
import { becomePlayer } from "../shared/storage.js";
import { button } from "../shared/widgets.js";
import { tr } from "../words.js";

/** @param {Connection} connection @param {string} key */
export async function showLinkPage(connection, key) {
  const home = connection.pageUrl({ kind: "home" });
  const accept = async () => {
    const { name } = await connection.askAboutMe({ type: "use_link", key, confirm: true }, reader());
    // A secret that stayed here would win over the seat that the player holds at the same table.
    becomePlayer(name ?? "");
    // Replacing the page takes the key out of the tab's history.
    location.replace(home);
  };
  try {
    await loadMyRooms(connection);
    const owner = await connection.askAboutMe({ type: "use_link", key }, reader());
    if (owner.mine) location.replace(home);
    else showScreen(() => ({ screen: question(owner, () => accept().catch(toastError), home) }));
  } catch (error) {
    showScreen(() => ({ screen: messagePage(connection, error instanceof Error ? error.message : "") }));
  }
}

/** @param {LinkOwner} owner @param {() => void} accept @param {string} home */
const question = ({ name, brings }, accept, home) =>
  h(
    "main.page.narrow",
    null,
    titleBlock(name ? tr("This is {name}'s personal link.", { name }) : tr("This is a personal link.")),
    h(
      ".panel",
      null,
      h("p", null, tr("If it is your own, this device can open all your games, score sheets and progress.")),
      brings && h("p", null, tr("The games on this device will then belong to the link's owner too.")),
      button(tr("It is mine: add this device"), accept, "primary"),
      h("a.button", { href: home }, tr("Not now")),
    ),
  );
