/** Stores the site for use with no network, and changes to a new version when that interrupts nothing. */
import { toast } from "../shared/notices.js";
import { tr } from "../words.js";

const SCRIPT = new URL("service-worker.js", location.href).href;
const FIRST_RETRY_MS = 2000;

/** Another site on this origin may have a worker whose scope covers this one. @param {ServiceWorker | null} [worker] */
const isOurs = (worker) => worker?.scriptURL === SCRIPT;

export const worksOffline = () => isOurs(navigator.serviceWorker?.controller);

export class Versions {
  /** @param {() => boolean} isIdle Whether the page can be reloaded without interrupting anything. */
  constructor(isIdle) {
    this.isIdle = isIdle;
    /** @type {ServiceWorkerRegistration | undefined} */
    this.registration = undefined;
    /** Another version has taken over, so the next page must be loaded afresh. */
    this.outdated = false;
    this.askedToUpdate = false;
    let stored = worksOffline();
    navigator.serviceWorker?.addEventListener("controllerchange", () => {
      if (!worksOffline()) return;
      if (stored) this.outdated = true;
      else toast(tr("The game now works with no network too."));
      stored = true;
      // Any other tab that reloaded would take the game from the one in use.
      if (this.outdated && this.askedToUpdate && this.isIdle()) location.reload();
    });
  }

  /** Without a service worker, as on plain HTTP, the game still plays while there is a network. */
  async install() {
    // An app on the home screen may stay open for weeks, and browsers look for a new version only when a page loads.
    document.addEventListener("visibilitychange", () => document.hidden || this.lookForUpdate());
    try {
      for (let wait = FIRST_RETRY_MS; !(await this.register(navigator.serviceWorker)); wait *= 2) {
        await new Promise((retry) => {
          setTimeout(retry, wait);
          addEventListener("online", retry, { once: true });
        });
      }
    } catch {
      toast(tr("This browser will not keep the game for use with no network."));
    }
  }

  /** Returns whether the site is stored yet. @param {ServiceWorkerContainer} workers */
  async register(workers) {
    this.registration = await workers.getRegistration();
    const stored = isOurs(this.registration?.active);
    if (!stored) {
      this.registration = await workers.register(SCRIPT).catch((error) => {
        // The network fails with a TypeError, and the browser refuses with a DOMException.
        if (!(error instanceof TypeError)) throw error;
        return undefined;
      });
    }
    this.updateIfIdle();
    return stored;
  }

  lookForUpdate() {
    this.registration?.update().catch(() => {});
  }

  updateIfIdle() {
    const waiting = this.registration?.waiting;
    this.askedToUpdate = isOurs(waiting) && this.isIdle();
    if (this.askedToUpdate) waiting?.postMessage("take over");
  }

  /** For the tab that has the game: all others have stopped, so none needs an earlier version's files any more. */
  dropEarlier() {
    if (worksOffline()) navigator.serviceWorker.controller?.postMessage(import.meta.url);
  }
}
