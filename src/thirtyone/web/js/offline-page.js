/** Leaves a page in the reader's language, for the service worker to show when the server cannot be reached. */
import { h } from "./shared/dom.js";
import { tr } from "./words.js";

const RETRY_SECONDS = 5;
// The page has to stand without the server's style sheets.
const STYLE = "body{margin:25vh 1.5rem;background:#0b2a21;color:#fbf6e9;font:1.1rem/1.5 system-ui;text-align:center}";

/** Browsers allow this only over HTTPS or on the server's own computer, and not with site data blocked. */
export async function prepareOfflinePage() {
  const { lang } = document.documentElement;
  const page = h(
    "html",
    { lang },
    h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    h("meta", { "http-equiv": "refresh", content: RETRY_SECONDS }),
    h("title", null, tr("Thirty-one")),
    h("style", null, STYLE),
    h("h1", null, tr("You are offline")),
    h(
      "p",
      null,
      tr("This game needs its server. Your games are safe there, and it opens as soon as it can be reached."),
    ),
  );
  const headers = { "content-type": "text/html; charset=utf-8" };
  try {
    await (await caches.open("offline")).put("/offline", new Response(`<!doctype html>${page.outerHTML}`, { headers }));
    await navigator.serviceWorker.register("/static/workers/offline.js", { scope: "/" });
  } catch {
    // The browser's own offline page has to do.
  }
}
