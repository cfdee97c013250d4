/** Keeps the screen on, for pages that are watched more than they are touched. */
import { whilePageLasts } from "./page-life.js";

/** Browsers offer this only over HTTPS or on the server's own computer, and end it whenever the page is hidden. */
export function keepScreenAwake() {
  const { signal } = whilePageLasts();
  const request = async () => {
    const lock = document.hidden ? null : await navigator.wakeLock?.request("screen").catch(() => null);
    signal.addEventListener("abort", () => lock?.release());
  };
  request();
  document.addEventListener("visibilitychange", request, { signal });
  // Safari grants it only after a tap.
  addEventListener("click", request, { once: true, signal });
}
