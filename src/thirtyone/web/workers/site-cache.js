/** The site's service worker. It stores one whole version, and opens only that until the next has taken over. */
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// The build writes the name of the version's folder here.
const VERSION = "unbuilt";
// Other sites may share this origin, as they do on GitHub Pages.
const PREFIX = `thirtyone ${worker.registration.scope} `;

async function storeVersion() {
  const names = Object.keys(await (await fetch(`${VERSION}/files.json`)).json());
  // This stores all of the files, or none.
  await (await caches.open(PREFIX + VERSION)).addAll([...names, "files.json"].map((name) => `${VERSION}/${name}`));
}

async function dropOtherVersions() {
  if (worker.registration.installing || worker.registration.waiting) return;
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function answer(request) {
  const path = request.url.replace(/[?#].*/, "").slice(worker.registration.scope.length);
  const isPage = request.mode === "navigate" && ["", "index.html"].includes(path);
  const stored = await caches.match(isPage ? `${VERSION}/index.html` : request, {
    // A page that is still open may be of an earlier version.
    cacheName: PREFIX + (isPage ? VERSION : path.split("/")[0]),
    ignoreVary: true,
  });
  if (!stored) return fetch(request);
  // Some hosts redirect from index.html, and a browser refuses a page that came by a redirect.
  return isPage ? new Response(stored.body, stored) : stored;
}

worker.addEventListener("install", (event) => event.waitUntil(storeVersion()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => {
  if (event.data === "take over") worker.skipWaiting();
  // The tab that has the game sends the URL of one of its scripts.
  else if (String(event.data).includes(`/${VERSION}/`)) event.waitUntil(dropOtherVersions());
});
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
