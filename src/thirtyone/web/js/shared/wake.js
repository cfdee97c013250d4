/** Keeps the screen on, for pages that are watched more than they are touched. */

/** Browsers offer this only over HTTPS or on the server's own computer, and end it whenever the page is hidden. */
export function keepScreenAwake() {
  const request = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  request();
  document.addEventListener("visibilitychange", request);
  // Safari grants it only after a tap.
  addEventListener("click", request, { once: true });
}
