/** This browser's push subscription: the controls that turn it on and off, and the badge on the icon. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Notifications } from "../protocol.js" */
import { h } from "../shared/dom.js";
import { toast, toastError } from "../shared/notices.js";
import { reader } from "../shared/reader.js";
import { redraw } from "../shared/screen.js";
import { preferences, setPreferences } from "../shared/storage.js";
import { button, field, toggle } from "../shared/widgets.js";
import { tr } from "../words.js";

const isSupported = () => "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

/** With site data blocked, this fails. */
const registration = async () => navigator.serviceWorker?.getRegistration().catch(() => undefined);

const ownSubscription = async () => (await (await registration())?.pushManager?.getSubscription()) ?? null;

/**
 * Ends the browser's subscription and closes what it shows. The next person on the device then reads no names, and
 * nothing arrives that the push service still holds or that a restored backup would send.
 */
async function forgetInBrowser() {
  for (const shown of (await (await registration())?.getNotifications?.()) ?? []) shown.close();
  (await ownSubscription())?.unsubscribe().catch(() => {});
}

/** Returns why this browser cannot be notified, and what to do about it, or "". */
function browsersObstacle() {
  if (!isSecureContext) return tr("Notifications need this site's https address. Open the game there.");
  if (isSupported()) {
    const denied = Notification.permission === "denied";
    return denied ? tr("This browser blocks notifications from this site. Allow them in its settings.") : "";
  }
  // Only Apple's browsers have this property.
  return "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0
    ? tr("For notifications, tap Share, then Add to Home Screen, and open the game from there.")
    : tr("This browser has no notifications. Update it, or use another one.");
}

export class PushDevice {
  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
    /** @type {Notifications | null} */
    this.state = null;
    /** What the player has just chosen, until it is done. @type {boolean | null} */
    this.turning = null;
    this.myTurn = false;
    this.lang = reader().lang;
    /** Requests are made one at a time, so that an older answer cannot replace a newer one. */
    this.queue = Promise.resolve();
    // The player may have moved on another device, or come back from the browser's settings.
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
    addEventListener("online", () => this.refresh());
    this.refresh();
  }

  get obstacle() {
    return this.state?.obstacle ?? browsersObstacle();
  }

  offer() {
    if (!this.state || this.state.subscribed) return null;
    const { obstacle } = this;
    const decline = () => {
      setPreferences({ notify: "off" });
      redraw();
    };
    return h(
      ".stack.notify-offer",
      { key: "notify" },
      obstacle ? h("p.note", null, obstacle) : button(tr("Notify me when it is my turn"), () => this.turn(true)),
      button(obstacle ? tr("Hide this note") : tr("No, thanks"), decline, "quiet"),
    );
  }

  field() {
    this.followLanguage();
    const on = this.turning ?? Boolean(this.state?.subscribed);
    const control = toggle(on, (wanted) => this.turn(wanted), !this.state || (!on && Boolean(this.obstacle)));
    const help = tr("When it is your turn, and when a game starts or ends. None between 22:00 and 8:00.");
    return field(tr("Notifications"), control, (this.state && this.obstacle) || help);
  }

  /** @param {boolean} myTurn */
  followTurn(myTurn) {
    if (myTurn !== this.myTurn && this.state?.subscribed) this.refresh();
    this.myTurn = myTurn;
    this.followLanguage();
  }

  followLanguage() {
    if (this.lang !== reader().lang) this.refresh();
    this.lang = reader().lang;
  }

  /** @param {() => Promise<Notifications>} request @param {(error: unknown) => void} failed */
  update(request, failed) {
    this.queue = this.queue
      .then(request)
      .then((state) => this.show(state))
      .catch(failed)
      .then(redraw);
    return this.queue;
  }

  /** Sends the server this device's language and time zone. It never renews a subscription that the server ended. */
  refresh() {
    const request = async () => {
      const state = await this.connection.call({ type: "notifications" }, reader());
      if (!state.subscribed) return state;
      const subscription = await ownSubscription();
      return subscription ? this.send(subscription) : this.connection.call({ type: "unsubscribe" }, reader());
    };
    this.update(request, () => {});
  }

  /** @param {boolean} on */
  async turn(on) {
    if (this.turning !== null) return redraw();
    this.turning = on;
    // Safari and Firefox ask only during the tap.
    const allowed = on && (await Notification.requestPermission()) === "granted";
    if (allowed || !on) await this.update(() => (on ? this.subscribe() : this.unsubscribe()), toastError);
    this.turning = null;
    if (on && this.state?.subscribed) toast(tr("Notifications are on for this device."));
    redraw();
  }

  async subscribe() {
    const options = { userVisibleOnly: true, applicationServerKey: this.state?.key ?? null };
    /** @type {PushSubscription} */
    let subscription;
    try {
      if (!(await registration())) throw new Error("no service worker");
      // An earlier one may be for another key, or have been another player's.
      await (await ownSubscription())?.unsubscribe();
      subscription = await (await navigator.serviceWorker.ready).pushManager.subscribe(options);
    } catch {
      throw new Error(tr("This browser could not set up notifications. Leave private browsing, or try again later."));
    }
    return this.send(subscription);
  }

  async unsubscribe() {
    const state = await this.connection.call({ type: "unsubscribe" }, reader());
    setPreferences({ notify: "off" });
    return state;
  }

  /** @param {PushSubscription} subscription */
  send(subscription) {
    const { endpoint = "", keys: { p256dh = "", auth = "" } = {} } = subscription.toJSON();
    const [zone, utc_offset] = [
      Intl.DateTimeFormat().resolvedOptions().timeZone || "?",
      -new Date().getTimezoneOffset(),
    ];
    return this.connection.call({ type: "subscribe", endpoint, p256dh, auth, zone, utc_offset }, reader());
  }

  /** @param {Notifications} state */
  async show(state) {
    this.state = state;
    // A subscription that has ended by itself is offered again.
    if (state.subscribed || preferences().notify === "on") setPreferences({ notify: state.subscribed ? "on" : "" });
    navigator.setAppBadge?.(state.subscribed ? state.waiting : 0).catch(() => {});
    if (!state.subscribed && !state.obstacle) return forgetInBrowser();
    const address = this.connection.currentAddress();
    if (!state.subscribed || address.kind !== "table" || document.hidden) return;
    for (const shown of (await (await registration())?.getNotifications({ tag: address.id })) ?? []) shown.close();
  }
}
