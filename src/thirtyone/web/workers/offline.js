/** The served page's service worker. It shows notifications, and the offline page when no other comes. */
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode !== "navigate" || new URL(request.url).pathname.startsWith("/api/")) return;
  event.respondWith(fetch(request).catch(async () => (await caches.match("/offline")) ?? Response.error()));
});

/** Safari ends a subscription whose pushes show nothing, so even one that cannot be read is shown. @param {PushEvent} event */
function messageOf(event) {
  try {
    return { title: "31", ...event.data?.json() };
  } catch {
    return { title: "31" };
  }
}

worker.addEventListener("push", (event) => {
  const { title, body, lang, table, waiting } = messageOf(event);
  // Each table has one notification, which rings again when it is replaced.
  const options = { body, lang, tag: table, renotify: Boolean(table), icon: "/static/icon-192.png" };
  const badge = waiting === undefined ? null : worker.navigator.setAppBadge?.(waiting);
  event.waitUntil(Promise.allSettled([worker.registration.showNotification(title, options), badge]));
});

/** @param {string} path */
async function showPage(path) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find(({ url }) => new URL(url).pathname === path);
  await (open ? open.focus() : worker.clients.openWindow(path));
}

worker.addEventListener("notificationclick", (event) => {
  const { tag } = event.notification;
  event.notification.close();
  event.waitUntil(showPage(tag ? `/t/${tag}` : "/"));
});
