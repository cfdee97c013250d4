/** Starts the page against the server that it came from. */
import { startApp } from "./app.js";
import { serverConnection } from "./connection/server.js";

await startApp(serverConnection);
