/** Starts the page against the server that it came from. */
import { startApp } from "./app.js";
import { serverConnection } from "./connection/server.js";
import { prepareOfflinePage } from "./offline-page.js";

const showPage = await startApp(serverConnection);
await showPage();
await prepareOfflinePage();
