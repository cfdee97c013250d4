/** Starts the page against the server that it came from. */
import { startApp } from "./app.js";
import { serverConnection } from "./connection/server.js";
import { prepareOfflinePage } from "./offline-page.js";
import { enableNotifications } from "./shared/notifications.js";

const showPage = await startApp(serverConnection);
enableNotifications(async () => new (await import("./push/device.js")).PushDevice(serverConnection));
await showPage();
await prepareOfflinePage();
