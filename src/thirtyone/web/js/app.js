/** Chooses the page to show, and hands it the connection. */
/** @import { Connection } from "./connection/types.js" */
import { messagePage } from "./screens/brand.js";
import { showHome } from "./screens/home.js";
import { handleDownloads } from "./shared/files.js";
import { startLargePrint } from "./shared/large-print.js";
import { showOffline } from "./shared/notices.js";
import { loadReader } from "./shared/reader.js";
import { showScreen } from "./shared/screen.js";
import { applyPreferences } from "./shared/storage.js";
import { showTable } from "./table/page.js";
import { tr } from "./words.js";

const CATALOGUE_RETRY_MS = 1500;

/**
 * Loads the catalogue, and returns a function that shows the page at the current address.
 * @param {Connection} connection
 */
export async function startApp(connection) {
  applyPreferences();
  await startLargePrint();
  const catalogue = await loadCatalogue(connection);
  handleDownloads(connection);
  const offline = () => {
    showScreen(() => ({ screen: messagePage(connection, tr("You are offline. Try again in a moment.")) }));
    return null;
  };
  return async () => {
    const address = connection.currentAddress();
    if (address.kind === "home") await showHome(connection, catalogue);
    else if (address.kind === "table") showTable(connection, catalogue, address);
    // Most visits need none of the other pages, so their code is fetched only when it is needed.
    else if (address.kind === "me")
      await (await import("./me/page.js").catch(offline))?.showMyPage(connection, catalogue);
    else if (address.kind === "evening" || address.kind === "projector")
      await (await import("./evening/page.js").catch(offline))?.showEvening(connection, catalogue, address);
    else await (await import("./sheet/page.js").catch(offline))?.showScorekeeper(connection, catalogue, address);
  };
}

/**
 * Retries until the words and the catalogue arrive, because nothing can be drawn without them.
 * @param {Connection} connection
 */
async function loadCatalogue(connection) {
  for (;;) {
    try {
      const catalogue = await loadReader(connection);
      showOffline(false);
      return catalogue;
    } catch {
      showOffline(true);
      await new Promise((resolve) => setTimeout(resolve, CATALOGUE_RETRY_MS));
    }
  }
}
