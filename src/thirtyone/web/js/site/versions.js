/** Stores the site for use with no network, and changes to a new version when no game is on the screen. */
import { toast } from "../shared/notices.js";
import { tr } from "../words.js";

export class Versions {
  /** @param {() => boolean} isIdle It says whether the page can be loaded again without interrupting anything. */
  constructor(isIdle) {
    this.isIdle = isIdle;
    /** @type {ServiceWorkerRegistration | null} */
    this.registration = null;
    /** Another version has taken over, so the next page must be loaded afresh. */
    this.outdated = false;
    this.installing = false;
  }

  /** Without a service worker, as on plain HTTP, the game still plays while there is a network. */
  async install() {
    if (this.installing) return;
    this.installing = true;
    try {
      await this.register(navigator.serviceWorker);
    } catch {
      toast(tr("This browser will not keep the game for use with no network."));
    }
  }

  /** @param {ServiceWorkerContainer} workers */
  async register(workers) {
    let controlled = Boolean(workers.controller);
    workers.addEventListener("controllerchange", () => {
      if (controlled) this.outdated = true;
      else toast(tr("The game now works with no network too."));
      controlled = true;
      if (this.outdated && this.isIdle()) location.reload();
    });
    // Registering again may need the network.
    const registration =
      (controlled && (await workers.getRegistration())) || (await workers.register("service-worker.js"));
    this.registration = registration;
    // An app on the home screen may stay open for weeks, and browsers look for a new version only when a page loads.
    document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
    this.updateIfIdle();
  }

  /** It is called when a page has just been shown, so that a reload takes nothing from under a finger. */
  updateIfIdle() {
    if (this.isIdle()) this.registration?.waiting?.postMessage("take over");
  }
}
